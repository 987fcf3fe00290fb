package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/testscript"

	"thence/document"
	"thence/internal/files/export"
)

// TestMain puts this test binary on the path as "thence".
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"thence": main})
}

func TestTimelineScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/timeline",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(filepath.Join(env.WorkDir, "samples"), os.DirFS("../../internal/files/ingest/testdata"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "gzip": gzipFile, "sametimeline": sameTimeline,
		},
	})
}

// exits runs "exits STATUS COMMAND ARG..." and checks the exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// gzipFile writes FILE.gz for "gzip FILE".
func gzipFile(ts *testscript.TestScript, _ bool, args []string) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(ts.ReadFile(args[0])))
	ts.Check(errors.Join(err, w.Close()))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]+".gz"), packed.Bytes(), 0o666))
}

// sameTimeline checks, for "sametimeline N FILE", that the file holds N results
// and that they differ only in their names, layout and white space.
func sameTimeline(ts *testscript.TestScript, _ bool, args []string) {
	entries, err := export.ReadJSON(strings.NewReader(ts.ReadFile(args[1])))
	ts.Check(err)
	if strconv.Itoa(len(entries)) != args[0] || len(entries[0].Doc.Events) == 0 {
		ts.Fatalf("got %d results, want %s with events", len(entries), args[0])
	}
	essence := func(entry export.Entry) document.Document {
		ts.Check(entry.Err)
		doc := *entry.Doc
		doc.ID, doc.File, doc.Pages, doc.Blocks = "", "", nil, nil
		doc.Text = strings.Join(strings.Fields(doc.Text), " ")
		return doc
	}
	ignoreSpans := cmp.Comparer(func(_, _ document.Span) bool { return true })
	for _, entry := range entries[1:] {
		if diff := cmp.Diff(essence(entries[0]), essence(entry), ignoreSpans, cmpopts.IgnoreFields(document.Line{}, "Sources")); diff != "" {
			ts.Fatalf("%s differs from %s:\n%s", entry.Doc.ID, entries[0].Doc.ID, diff)
		}
	}
}
