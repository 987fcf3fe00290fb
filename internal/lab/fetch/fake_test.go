package fetch

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func gzipped(t testing.TB, data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
	_, err := w.Write(data)
	must(t, err)
	must(t, w.Close())
	return packed.Bytes()
}

// archiveOf packs a repository as git archive does.
func archiveOf(t testing.TB, repo files) []byte {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	must(t, w.WriteHeader(&tar.Header{Typeflag: tar.TypeXGlobalHeader, PAXRecords: map[string]string{"comment": "abc"}}))
	must(t, w.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: "repo-abc/"}))
	must(t, w.WriteHeader(&tar.Header{Typeflag: tar.TypeSymlink, Name: "repo-abc/gold/link.tml", Linkname: "a.tml"}))
	for _, name := range repo.paths() {
		must(t, w.WriteHeader(&tar.Header{Name: "repo-abc/" + name, Size: int64(len(repo[name]))}))
		_, err := w.Write(repo[name])
		must(t, err)
	}
	must(t, w.Close())
	return gzipped(t, packed.Bytes())
}

// A fakeHost serves repositories as GitHub does, through a redirect.
type fakeHost struct {
	client
	content   files // by address
	downloads atomic.Int32
	send      func(w http.ResponseWriter, r *http.Request, data []byte)
}

func newFakeHost(t *testing.T) *fakeHost {
	h := &fakeHost{content: files{}, send: func(w http.ResponseWriter, _ *http.Request, data []byte) { _, _ = w.Write(data) }}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		address, redirected := strings.CutPrefix(r.URL.Path, "/store")
		if data, ok := h.content[address]; !ok {
			http.NotFound(w, r)
		} else if !redirected {
			http.Redirect(w, r, "/store"+r.URL.EscapedPath(), http.StatusFound)
		} else {
			h.downloads.Add(1)
			h.send(w, r, data)
		}
	}))
	t.Cleanup(server.Close)
	host, err := url.Parse(server.URL)
	must(t, err)
	h.client = client{host: host, patience: time.Minute}
	return h
}

func (h *fakeHost) publish(t *testing.T, repo, commit string, content files) {
	h.content["/"+repo+"/archive/"+commit+".tar.gz"] = archiveOf(t, content)
	for name, data := range content {
		h.content["/"+repo+"/raw/"+commit+"/"+name] = data
	}
}

// tree returns every file under dir, hidden or not.
func tree(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(os.DirFS(dir), name)
		found[name] = string(data)
		return err
	}))
	return found
}
