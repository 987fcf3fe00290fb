package batch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"thence"
	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/files/export"
	"thence/internal/files/ingest"
)

// echo stands for the model.
func echo(_ context.Context, in thence.Input) (*document.Document, error) {
	switch in.Text {
	case "fail":
		return nil, errors.New("failed")
	case "panic":
		panic("boom")
	}
	return &document.Document{ID: in.ID, File: in.File, Text: in.Text, Sentences: segment.Split(in.Text)}, nil
}

func records(texts ...string) string {
	var lines strings.Builder
	for _, text := range texts {
		fmt.Fprintf(&lines, "{\"text\": %q}\n", text)
	}
	return lines.String()
}

func jobFor(t *testing.T, sources *ingest.Sources) Job {
	inputs, err := thence.Find(t.Context(), thence.ReadOptions{Stdin: sources.Stdin}, sources.Paths...)
	must(t, err)
	return Job{Inputs: inputs, Analyse: echo, Workers: 3}
}

func piped(texts ...string) *ingest.Sources {
	return &ingest.Sources{Paths: []string{"-"}, Stdin: strings.NewReader(records(texts...))}
}

func outputFor(t *testing.T, format string, sources *ingest.Sources) Output {
	t.Helper()
	f, err := export.Lookup(format)
	must(t, err)
	return Output{Format: f, Options: thence.WriteOptions{Many: true}, Guard: NewGuard(sources), Observe: func(Result) {}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(content), 0o666))
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func filesIn(t *testing.T, dir string) []string {
	t.Helper()
	var paths []string
	must(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, filepath.ToSlash(path))
		}
		return err
	}))
	return paths
}

func TestResultsKeepInputOrderAndFailuresTheirPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		job := jobFor(t, piped("slowest", "panic", "fail", "a"))
		job.Analyse = func(ctx context.Context, in thence.Input) (*document.Document, error) {
			time.Sleep(time.Duration(len(in.Text)) * time.Second)
			return echo(ctx, in)
		}
		var got []string
		must(t, job.Run(t.Context(), func(r Result) error {
			if r.Err != nil {
				got = append(got, r.Err.Error())
			} else {
				got = append(got, r.Doc.Text)
			}
			return nil
		}))
		equal(t, got, []string{"slowest", "stdin:2: internal error, please report it: boom", "stdin:3: failed", "a"})
	})
}

func TestWorkIsParallelAndBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int64
		analyse, emit := make(chan struct{}), make(chan struct{})
		job := jobFor(t, piped(make([]string, 1000)...))
		job.Analyse = func(ctx context.Context, in thence.Input) (*document.Document, error) {
			started.Add(1)
			<-analyse
			return echo(ctx, in)
		}
		done := make(chan error)
		go func() { done <- job.Run(t.Context(), func(Result) error { <-emit; return nil }) }()
		synctest.Wait()
		equal(t, started.Load(), 3)
		close(analyse)
		synctest.Wait()
		equal(t, started.Load(), 3*lookahead+1)
		close(emit)
		must(t, <-done)
		equal(t, started.Load(), 1000)
	})
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestAFailedWriteEndsTheRunAndItsGoroutines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sources := piped(make([]string, 1000)...)
		out := outputFor(t, "jsonl", sources)
		seen := 0
		out.Observe = func(Result) { seen++ }
		if err := out.ToWriter(t.Context(), jobFor(t, sources), failingWriter{syscall.ENOSPC}); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("got %v", err)
		}
		equal(t, seen, 1)
	})
}

func TestFolderOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "in/a.md", "1")
	write(t, "in/a.txt", "2")
	write(t, "in/sub/r.jsonl", `{"id": "../../x", "text": "3"}`+"\n"+`{"id": "NUL", "text": "4"}`+"\n"+records("5", "fail"))
	sources := &ingest.Sources{Paths: []string{"in"}}
	must(t, outputFor(t, "json", sources).ToFolder(t.Context(), jobFor(t, sources), "out"))
	equal(t, filesIn(t, "out"), []string{"out/" + ledgerName, "out/a-2.json", "out/a.json", "out/sub/_.._x.json", "out/sub/_NUL.json", "out/sub/r-3.json"})
}

func TestNoOutputReplacesAnInput(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"a.txt", "b.ann", "b.txt", "far.txt", "in/c.txt"} {
		write(t, path, "kept")
	}
	if err := errors.Join(os.Symlink("a.txt", "link.txt"), os.Symlink("../far.txt", "in/far.txt"), os.Symlink("in", "alias")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	sources := &ingest.Sources{Paths: []string{"a.txt", "b.ann", "in"}}
	out := outputFor(t, "text", sources)
	for _, path := range []string{"a.txt", "in/../a.txt", "link.txt", "b.txt", "far.txt", "in/c.txt", "alias/c.txt"} {
		wantError(t, out.ToFile(t.Context(), jobFor(t, sources), path), "one of the inputs")
		equal(t, read(t, path), "kept")
	}
	wantError(t, out.ToFolder(t.Context(), jobFor(t, sources), "alias/new"), "would be read as inputs")
	must(t, out.ToFolder(t.Context(), jobFor(t, sources), "."))
	equal(t, read(t, "a.txt")+read(t, "b.txt")+read(t, "far.txt"), "keptkeptkept")
}

func TestAFolderOutputReplacesOnlyWhatThenceWrote(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(format, text string) (failure error) {
		write(t, "d/report.md", text)
		sources := &ingest.Sources{Paths: []string{"d/report.md"}}
		out := outputFor(t, format, sources)
		out.Observe = func(r Result) { failure = r.Err }
		must(t, out.ToFolder(t.Context(), jobFor(t, sources), "d"))
		return failure
	}
	write(t, "d/report.txt", "mine")
	for _, format := range []string{"text", "brat"} {
		wantError(t, run(format, "first"), "report.txt: this file is not as Thence wrote it")
	}
	sources := piped("first")
	out := outputFor(t, "brat", sources)
	out.Options.Many = false
	wantError(t, out.ToFile(t.Context(), jobFor(t, sources), "d/report.ann"), "in the way")
	equal(t, read(t, "d/report.txt"), "mine")

	must(t, run("json", "first"))
	must(t, run("json", "second"))
	equal(t, strings.Contains(read(t, "d/report.json"), "second"), true)
	write(t, "d/report.json", "edited")
	wantError(t, run("json", "third"), "not as Thence wrote it")
	equal(t, read(t, "d/report.json"), "edited")
}

func TestOutputNamesHaveNoControlCharacters(t *testing.T) {
	t.Chdir(t.TempDir())
	if os.MkdirAll("in/a\nb", 0o777) != nil {
		t.Skip("this system allows no such name")
	}
	write(t, "in/a\nb/Zoë \x1b[31m\u202e.txt", "1")
	sources := &ingest.Sources{Paths: []string{"in"}}
	must(t, outputFor(t, "json", sources).ToFolder(t.Context(), jobFor(t, sources), "out"))
	equal(t, filesIn(t, "out/a_b"), []string{"out/a_b/Zoë _[31m_.json"})
}

func TestTotalFailureLeavesTheOldOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "out.jsonl", "old")
	sources := piped("fail")
	must(t, outputFor(t, "jsonl", sources).ToFile(t.Context(), jobFor(t, sources), "out.jsonl"))
	equal(t, read(t, "out.jsonl"), "old")
	equal(t, filesIn(t, "."), []string{"out.jsonl"})
}
