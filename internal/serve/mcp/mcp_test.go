package mcp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"thence"
)

type args = map[string]any

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve makes the files, and serves their folder "case". It returns a function
// that calls a tool, whose reply, after any "error: ", must match a pattern.
func serve(t *testing.T, patience time.Duration, files map[string]string) (call func(tool string, in args, pattern string) string) {
	t.Chdir(t.TempDir())
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	must(t, os.CopyFS(".", tree))
	model, err := thence.Load("")
	must(t, err)
	roots, err := newFolders([]string{"case"})
	must(t, err)
	s := &session{life: t.Context(), model: model, folders: roots, patience: patience, known: map[identity]*entry{}}
	near, far := sdk.NewInMemoryTransports()
	_, err = s.server("test").Connect(t.Context(), far, nil)
	must(t, err)
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return func(tool string, in args, pattern string) string {
		t.Helper()
		result, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: in})
		must(t, err)
		text := result.Content[0].(*sdk.TextContent).Text
		if len(text) > maxReply {
			t.Errorf("%s gave %d bytes", tool, len(text))
		}
		if result.IsError {
			text = "error: " + text
		}
		if !regexp.MustCompile("(?s)" + pattern).MatchString(text) {
			t.Fatalf("%s %v does not match %s:\n%s", tool, in, pattern, text)
		}
		return text
	}
}

func TestOnlyTheFoldersAreRead(t *testing.T) {
	const secret = "On 3 May 2020 a spy stole the plans."
	call := serve(t, time.Hour, map[string]string{
		"case/a.txt": "Police arrested Ann Wold on 2 May 2021.", "case/.hidden/b.txt": secret, "case/c.ann": "",
		"secret.txt": secret, "case-2/d.txt": secret,
	})
	if err := errors.Join(os.Symlink("../secret.txt", "case/link.txt"), os.Symlink("../secret.txt", "case/c.txt"), os.Symlink("../case-2", "case/far")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	absolute, _ := filepath.Abs("secret.txt")
	for _, path := range []string{"../secret.txt", "../missing.txt", "..", absolute, "../case-2", "link.txt", "far", "far/d.txt", ".hidden/b.txt", "-"} {
		call("build_chronology", args{"paths": []string{path}}, "^error: .* is not in the folders")
		call("list_files", args{"folder": path}, "^error: .* is not in the folders")
	}
	call("build_chronology", args{"paths": []string{"c.ann"}}, "^error: there are no documents")
	call("list_files", args{}, `^Files 1 to 1 of 1:\n"a.txt"`)
	call("build_chronology", args{}, `^Documents read: 1\..*Skipped.*link.txt`)
}

func TestPinsAreCheckedAndOutlastABuild(t *testing.T) {
	call := serve(t, time.Hour, map[string]string{"case/a.txt": "🔥 A fire destroyed the depot on 3 May 2020. Police arrested the manager."})
	call("get_lines", args{}, "^error: .*call build_chronology")
	call("build_chronology", args{"date": "soon"}, "^error: .*soon")
	call("build_chronology", args{}, "^Documents read: 1")
	call("read_passage", args{"ref": "d1:51-59"}, "Police ⟦arrested⟧ the manager")
	call("read_passage", args{"ref": "d1:51-590"}, "^error: .*not within")
	arrested := args{"start": 51, "end": 59}
	call("correct", args{"document": "d1", "pins": []args{{"event": arrested, "date": "2020-06-09"}}}, `Lines now.*2020-06-09 \|`)
	call("correct", args{"document": "a.txt", "pins": []args{{"event": arrested, "date": "2019"}}}, "^error: nothing was changed: .*cannot all hold")
	call("build_chronology", args{"date": "2021-01-01"}, "^Documents read: 1")
	call("get_lines", args{"from": "June 2020"}, `\n2020-06-09 \| [^\n]*arrested[^\n]* \| a.txt line 1 \[d1:51-59\]`)
	call("ask", args{"question": "When was the manager arrested?"}, `d1:51-59`)
	call("correct", args{"document": "d1", "pins": []args{}, "replace": true}, `Lines before.*2020-06-09.*\[\]$`)
}

func TestABuildTakesAZone(t *testing.T) {
	call := serve(t, time.Hour, map[string]string{"case/a.log": "2024-07-05 16:41 down"})
	call("build_chronology", args{"zone": "Mars"}, "^error: .*Mars")
	call("build_chronology", args{"zone": "Europe/Paris"}, "^Documents read: 1")
	call("get_lines", args{}, `2024-07-05 16:41 \+02:00`)
}

func TestALongBuildGoesOnBetweenCalls(t *testing.T) {
	call := serve(t, time.Millisecond, map[string]string{"case/a.txt": strings.Repeat("Police arrested Ann Wold on 2 May 2021. ", 20)})
	call("build_chronology", args{}, "^Still working")
	for strings.HasPrefix(call("build_chronology", args{}, "^(Still working|Documents read: 1)"), "Still") {
		time.Sleep(20 * time.Millisecond)
	}
	call("get_lines", args{}, "2021-05-02")
}

func TestPagesAreBoundedAndMissNothing(t *testing.T) {
	const total = 300
	seen := 0
	for offset := 0; offset < total; offset = seen {
		text := page("Lines", total, offset, func(i int) string { return fmt.Sprintf("#%d %s", i, strings.Repeat("é", 10*i)) })
		seen += strings.Count(text, "\n#")
		if len(text) > maxReply || !strings.Contains(text, fmt.Sprintf(":\n#%d ", offset)) || seen < total && !strings.HasSuffix(text, fmt.Sprintf("offset %d.", seen)) {
			t.Fatalf("from %d, got %d bytes: %.200s", offset, len(text), text)
		}
	}
}
