package fetch

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"thence/internal/lab/corpus"
	"thence/internal/lab/labels"
)

func upstream() files {
	return files{
		"README": []byte("read me"), "gold/._a.tml": []byte("a fork"), "gold/../../out.tml": []byte("astray"),
		"gold/a.tml": []byte("A"), "gold/b.tml": []byte("B"), "auto-0/c.tml": []byte("C"), "auto-1/d.tml": []byte("D"),
		"data/pairs.conllu": []byte("pairs"),
	}
}

var fetched = map[string]string{
	"news/gold/a.tml": "A", "news/gold/b.tml": "B", "news/auto/c.tml": "C", "news/auto/d.tml": "D", "labels/pairs.conllu": "pairs",
}

func smallSources() []source {
	small := func(name, needs string, p part) source {
		content := files{}
		for file, text := range fetched {
			if path.Dir(file) == p.folder {
				content[file] = []byte(text)
			}
		}
		return source{name, needs, "by " + name, "free", "us/repo", "abc", []part{p}, content.pin(), name == "labels"}
	}
	return []source{
		small("gold", "", part{"gold/*.tml", "news/gold"}),
		small("auto", "", part{"auto-[01]/*.tml", "news/auto"}),
		small("labels", "gold", part{"data/pairs.conllu", "labels"}),
	}
}

func smallHost(t *testing.T) *fakeHost {
	h := newFakeHost(t)
	h.publish(t, "us/repo", "abc", upstream())
	return h
}

func (h *fakeHost) get(t *testing.T, dir string, names ...string) (string, error) {
	t.Helper()
	wanted, err := choose(smallSources(), names)
	must(t, err)
	var out strings.Builder
	err = h.fetch(t.Context(), dir, wanted, &out)
	return out.String(), err
}

func wantTree(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, tree(t, dir)); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func TestFetchesWhatIsNeededAndOnlyOnce(t *testing.T) {
	h, dir := smallHost(t), filepath.Join(t.TempDir(), "new [data]")
	for _, status := range []string{"fetched into", "already in"} {
		out, err := h.get(t, dir, "labels", "auto", "labels")
		must(t, err)
		wantTree(t, dir, fetched)
		for _, want := range []string{"gold\n  credit   by gold\n  licence  free\n", "gold: " + status, "auto: " + status, "labels: " + status} {
			if strings.Count(out, want) != 1 {
				t.Errorf("want %q once in\n%s", want, out)
			}
		}
		if n := h.downloads.Load(); n != 2 {
			t.Errorf("%d downloads, want one archive and one file", n)
		}
	}
}

func TestCompletesAFolderAndAcceptsAGzippedTreebank(t *testing.T) {
	h, dir := smallHost(t), t.TempDir()
	_, err := h.get(t, dir, "labels", "auto")
	must(t, err)
	must(t, os.Remove(filepath.Join(dir, "news/gold/b.tml")))
	_, err = h.get(t, dir, "gold")
	must(t, err)
	wantTree(t, dir, fetched)

	plain := filepath.Join(dir, "labels/pairs.conllu")
	must(t, os.Remove(plain))
	must(t, os.WriteFile(plain+".gz", gzipped(t, []byte("pairs")), 0o666))
	if out, err := h.get(t, dir, "labels"); err != nil || !strings.Contains(out, "labels: already in") {
		t.Errorf("got %v and\n%s", err, out)
	}
}

func TestKeepsTheUsersOwnFiles(t *testing.T) {
	for _, name := range []string{"news/gold/a.tml", "news/gold/mine.tml"} {
		dir := t.TempDir()
		must(t, os.MkdirAll(filepath.Join(dir, "news/gold"), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o666))
		_, err := smallHost(t).get(t, dir, "gold")
		wantError(t, err, "not of this corpus: "+filepath.Join(dir, name))
		wantTree(t, dir, map[string]string{name: "mine"})
	}
}

func TestWritesNothingThroughALinkOutOfTheFolder(t *testing.T) {
	for _, link := range []string{"news", "news/gold"} {
		dir, outside := t.TempDir(), t.TempDir()
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, link)), 0o777))
		if err := os.Symlink(outside, filepath.Join(dir, link)); err != nil {
			t.Skip("no symbolic links:", err)
		}
		_, err := smallHost(t).get(t, dir, "gold")
		wantError(t, err, "cannot write in "+dir)
		wantTree(t, outside, map[string]string{})
	}
}

func TestABadDownloadWritesNothing(t *testing.T) {
	const archive = "/us/repo/archive/abc.tar.gz"
	changed := func(change func(files)) func(*fakeHost) {
		return func(h *fakeHost) {
			repo := upstream()
			change(repo)
			h.publish(t, "us/repo", "abc", repo)
		}
	}
	for want, spoil := range map[string]func(*fakeHost){
		"not the pinned":              changed(func(f files) { f["gold/b.tml"] = []byte("b") }),
		"holds 1 of its files, not 2": changed(func(f files) { delete(f, "gold/b.tml") }),
		"more than the 2 bytes":       changed(func(f files) { f["gold/b.tml"] = []byte("Big") }),
		archive + ": 404 Not Found":   func(h *fakeHost) { delete(h.content, archive) },
		"gzip: invalid header":        func(h *fakeHost) { h.content[archive] = []byte("<html>Please sign in</html>") },
		"unexpected EOF":              func(h *fakeHost) { h.content[archive] = h.content[archive][:2000] },
		"no answer for 50ms": func(h *fakeHost) {
			h.patience = 50 * time.Millisecond
			h.send = func(w http.ResponseWriter, r *http.Request, _ []byte) {
				w.(http.Flusher).Flush()
				<-r.Context().Done()
			}
		},
	} {
		h, dir := smallHost(t), t.TempDir()
		spoil(h)
		_, err := h.get(t, dir, "gold")
		wantError(t, err, want)
		wantTree(t, dir, map[string]string{})
	}
}

func TestOneFailureDoesNotStopTheRest(t *testing.T) {
	h, dir := smallHost(t), t.TempDir()
	delete(h.content, "/us/repo/archive/abc.tar.gz")
	_, err := h.get(t, dir, "labels")
	wantError(t, err, "corpus gold: cannot download")
	wantTree(t, dir, map[string]string{"labels/pairs.conllu": "pairs"})
}

func TestInterruption(t *testing.T) {
	h, dir := smallHost(t), t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	h.send = func(http.ResponseWriter, *http.Request, []byte) { cancel() }
	if err := h.fetch(ctx, dir, smallSources(), io.Discard); err != context.Canceled {
		t.Errorf("got error %v", err)
	}
	wantTree(t, dir, map[string]string{})
}

func TestTheDigestIsThatOfSha256sum(t *testing.T) {
	// printf A >a; printf BB >b; sha256sum a b | sha256sum
	want := pin{2, 3, "03841c21a336ce5deb6638fbe44da57d5c07dc487593b5ed41574c099b326426"}
	if got := (files{"b": []byte("BB"), "a": []byte("A")}).pin(); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryCorpusThatIsNotBuiltInHasASource(t *testing.T) {
	want := slices.DeleteFunc(corpus.Names(), func(name string) bool { return name == "narratives" })
	want = slices.Sorted(slices.Values(append(want, labels.EventsMatter, corpus.ECB, pool)))
	if diff := cmp.Diff(want, Names()); diff != "" {
		t.Error(diff)
	}
}

// The real corpora go back into repositories, from which each is fetched under
// its real pin into a folder of its own, and read.
func TestTheRealCorpora(t *testing.T) {
	data := os.Getenv("THENCE_DATA")
	if data == "" {
		t.Skip("set THENCE_DATA to the folder of corpora")
	}
	h, repos := newFakeHost(t), map[[2]string]files{}
	t.Setenv("THENCE_DATA_MIRROR", h.host.String())
	for _, s := range sources() {
		present, err := s.present(data)
		must(t, err)
		key := [2]string{s.repo, s.commit}
		if repos[key] == nil {
			repos[key] = files{}
		}
		for name, content := range present {
			p := s.parts[slices.IndexFunc(s.parts, func(p part) bool { return p.folder == path.Dir(name) })]
			repos[key][path.Join(strings.Replace(path.Dir(p.pattern), "[0-5]", "3", 1), path.Base(name))] = content
		}
	}
	for key, content := range repos {
		h.publish(t, key[0], key[1], content)
	}
	for _, s := range sources() {
		name, dir, split := s.name, t.TempDir(), corpus.Dev
		must(t, Corpora(t.Context(), dir, []string{name}, io.Discard, nil))
		if only, ok := map[string]string{"pud": corpus.Test, "qa-tempeval": corpus.Test, "silver": corpus.Train, "wikinews": corpus.Train}[name]; ok {
			split = only
		}
		_, err := corpus.Load(dir, name, split)
		switch name {
		case corpus.TORQUE:
			_, err = corpus.LoadTORQUE(dir, split)
		case corpus.ECB:
			_, err = corpus.LoadECB(dir, split)
		case labels.EventsMatter:
			_, err = labels.LoadEventsMatter(dir)
		}
		must(t, err)
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(archiveOf(f, upstream()))
	f.Add([]byte("<html>"))
	f.Fuzz(func(t *testing.T, archive []byte) {
		d := &delivery{source: smallSources()[0], files: files{}}
		_ = unpack(bytes.NewReader(archive), []*delivery{d})
		for name := range d.files {
			if path.Dir(name) != "news/gold" {
				t.Errorf("%q is outside the corpus's folder", name)
			}
		}
	})
}
