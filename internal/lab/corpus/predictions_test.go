package corpus

import (
	"path/filepath"
	"slices"
	"testing"

	"thence/internal/model/relation"
)

func TestPredictionsAsOtherToolsWriteThem(t *testing.T) {
	set := &Set{Scheme: relation.SchemeDense, Labels: relation.Labels(relation.SchemeDense), Documents: []*Document{{Links: []Link{
		{From: "e1", To: "e2", Row: []string{"a", "e1", "e2"}}, {From: "e1", To: "e3", Row: []string{"a", "e1", "e3"}},
	}}}}
	for _, text := range []string{
		"a\te1\te2\tb\na\te1\te3\tii\n",
		"a\te1\te2\tBEFORE\ra\te1\te3\tIS_INCLUDED",
		"a \t e1\te2\t before\r\n\"a\"\t\"e1\"\t\"e3\"\t\"is included\"\r\n",
	} {
		var got []relation.Label
		path := filepath.Join(writeFiles(t, map[string]string{"p.tsv": text}), "p.tsv")
		err := set.ReadPredictions(path, func(_ *Document, _ Link, l relation.Label) { got = append(got, l) })
		if err != nil || !slices.Equal(got, []relation.Label{relation.Before, relation.IsIncluded}) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}
