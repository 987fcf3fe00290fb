package corpus

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWikinews(t *testing.T) {
	const header = "url,date,title,text\r\n"
	load := func(content string) (*Set, error) {
		return Load(writeFiles(t, map[string]string{"wikinews/wikinews_2019.csv": content, "wikinews/wikinews_2020.csv": header}), "wikinews", Train)
	}
	set, err := load(byteOrderMark + header + "\"x/wiki/Fire,_flood\",2019-01-07,Fire,\"It burned.\n\n\"\"Go,\"\" he said.\"\n")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]*Document{{ID: "wikinews/Fire,_flood", Date: "2019-01-07", Text: "It burned.\n\n\"Go,\" he said."}}, set.Documents); diff != "" {
		t.Error(diff)
	}
	for content, want := range map[string]string{
		"":                        "the first line must be",
		"a,b\n":                   "the first line must be",
		header + "u,7 May,t,x\n":  `article 1: the date "7 May"`,
		header + "u,2019-01-07\n": "line 2: wrong number of fields",
	} {
		if _, err := load(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave the error %v, want %q", content, err, want)
		}
	}
}
