package batch

import (
	"context"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"thence"
	"thence/document"
)

var texts = []string{"a", "fail", "é\n", "d", "e"}

// stopAfter runs texts to out.json, stops after n, and returns the journal.
func stopAfter(t *testing.T, n int) string {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	sources := piped(texts...)
	out := outputFor(t, "json", sources)
	out.Observe = func(Result) {
		if n--; n == 0 {
			cancel()
		}
	}
	wantError(t, out.ToFile(ctx, jobFor(t, sources), "out.json"), "repeat the command with --resume")
	equal(t, filesIn(t, "."), []string{"out.json.partial"})
	return read(t, "out.json.partial")
}

// resume checks the output against that of one whole run, and returns how many
// documents were analysed.
func resume(t *testing.T, texts ...string) int {
	t.Helper()
	var analysed atomic.Int64
	sources := piped(texts...)
	job, out := jobFor(t, sources), outputFor(t, "json", sources)
	job.Analyse = func(ctx context.Context, in thence.Input) (*document.Document, error) {
		analysed.Add(1)
		return echo(ctx, in)
	}
	out.Resume = true
	must(t, out.ToFile(t.Context(), job, "out.json"))
	var whole strings.Builder
	must(t, out.ToWriter(t.Context(), jobFor(t, piped(texts...)), &whole))
	equal(t, read(t, "out.json"), whole.String())
	equal(t, filesIn(t, "."), []string{"out.json"})
	return int(analysed.Load())
}

func TestResumeWhereverTheJournalIsCut(t *testing.T) {
	t.Chdir(t.TempDir())
	journal := stopAfter(t, 4)
	for i := range len(journal) + 1 {
		nearLineEnd := strings.Contains(journal[max(0, i-2):min(i+1, len(journal))], "\n")
		if i%50 == 0 || nearLineEnd {
			write(t, "out.json.partial", journal[:i])
			kept := max(0, strings.Count(journal[:i], "\n")-1)
			equal(t, resume(t, texts...), len(texts)-kept)
		}
	}
}

func TestResumeRedoesWhatHasChanged(t *testing.T) {
	t.Chdir(t.TempDir())
	journal := stopAfter(t, 4)
	equal(t, resume(t, "a", "mended", "é\n", "d", "e"), 4)
	write(t, "out.json.partial", journal)
	equal(t, resume(t, texts[:2]...), 0)
	write(t, "out.json.partial", strings.Replace(journal, "é", "è", 1))
	equal(t, resume(t, texts...), 3)
}

func TestJournalInTheWay(t *testing.T) {
	t.Chdir(t.TempDir())
	journal := stopAfter(t, 2)
	for _, c := range []struct {
		content, settings, want string
		resume                  bool
	}{
		{journal, "", "add --resume", false},
		{journal, "--date 2024-09-12", "other settings", true},
		{strings.Replace(journal, "journal 1", "journal 2", 1), "", "has version 2", true},
		{"My own notes", "", "Thence did not write it", true},
	} {
		write(t, "out.json.partial", c.content)
		_, err := openJournal("out.json.partial", c.settings, c.resume)
		wantError(t, err, c.want)
		equal(t, read(t, "out.json.partial"), c.content)
	}
}

func TestJournalOfVersion1StillOpens(t *testing.T) {
	journal := read(t, "testdata/version1.partial")
	t.Chdir(t.TempDir())
	write(t, "out.json.partial", journal)
	equal(t, resume(t, texts...), 1)
}

func TestResumeIntoAFolderRestoresLostFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	journal := stopAfter(t, 4)
	must(t, os.Remove("out.json.partial"))
	write(t, "out/.partial", journal)
	sources := piped(texts...)
	out := outputFor(t, "json", sources)
	out.Resume = true
	must(t, out.ToFolder(t.Context(), jobFor(t, sources), "out"))
	equal(t, filesIn(t, "out"), []string{"out/" + ledgerName, "out/stdin-1.json", "out/stdin-3.json", "out/stdin-4.json", "out/stdin-5.json"})
}
