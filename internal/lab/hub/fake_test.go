package hub

import (
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const (
	testModel = "acme/tiny"
	weights   = "model.safetensors"
)

// fakeHub answers as huggingface.co does: small files by a redirect within the
// hub, and weights by a redirect to a store on another host.
type fakeHub struct {
	cache string

	mu           sync.Mutex
	commit       string
	files        map[string]string
	serveWeights http.HandlerFunc // replaces the store, if set
	busy         int              // how many requests the hub will yet refuse
	downloads    []string
	hubTokens    map[string]bool
	storeTokens  map[string]bool
}

// newFakeHub also points the environment at the fake and at an empty cache.
func newFakeHub(t *testing.T) *fakeHub {
	h := &fakeHub{
		cache:     t.TempDir(),
		commit:    strings.Repeat("a", 40),
		files:     map[string]string{"config.json": "{}", "tokenizer.json": "[]", weights: "0123456789"},
		hubTokens: map[string]bool{}, storeTokens: map[string]bool{},
	}
	store := httptest.NewServer(http.HandlerFunc(h.serveStore))
	t.Cleanup(store.Close)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.serveHub(w, r, store.URL)
	}))
	t.Cleanup(front.Close)
	t.Setenv("HF_ENDPOINT", front.URL)
	t.Setenv("HF_HOME", t.TempDir())
	t.Setenv("HF_HUB_CACHE", h.cache)
	for _, key := range []string{"HF_TOKEN", "HF_TOKEN_PATH", "HF_HUB_DISABLE_IMPLICIT_TOKEN", "HF_HUB_OFFLINE", "HF_HUB_DOWNLOAD_TIMEOUT"} {
		t.Setenv(key, "")
	}
	return h
}

func (h *fakeHub) serveHub(w http.ResponseWriter, r *http.Request, storeURL string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.hubTokens[r.Header.Get("Authorization")] = true
	dir, name := path.Split(r.URL.Path)
	content, ok := h.files[name]
	w.Header().Set("X-Repo-Commit", h.commit)
	switch {
	case h.busy > 0:
		h.busy--
		w.Header().Set("RateLimit", `"resolvers";r=0;t=0`)
		w.WriteHeader(http.StatusTooManyRequests)
	case dir == "/small/":
		w.Header().Del("X-Repo-Commit")
		w.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content))))
		w.Header().Set("Content-Length", strconv.Itoa(len(content)))
		h.send(w, r, name)
	case dir != "/"+testModel+"/resolve/main/":
		w.WriteHeader(http.StatusUnauthorized)
	case !ok:
		w.WriteHeader(http.StatusNotFound)
	case name == weights:
		w.Header().Set("X-Linked-Etag", `"`+digest(content)+`"`)
		w.Header().Set("X-Linked-Size", strconv.Itoa(len(content)))
		http.Redirect(w, r, storeURL, http.StatusFound)
	default:
		http.Redirect(w, r, "/small/"+name, http.StatusTemporaryRedirect)
	}
}

func (h *fakeHub) serveStore(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.storeTokens[r.Header.Get("Authorization")] = true
	w.Header().Set("ETag", `"`+digest("not the content")+`"`)
	if h.serveWeights != nil {
		h.serveWeights(w, r)
		return
	}
	h.send(w, r, weights)
}

func (h *fakeHub) send(w http.ResponseWriter, r *http.Request, name string) {
	if r.Method == http.MethodGet {
		h.downloads = append(h.downloads, name)
		_, _ = io.WriteString(w, h.files[name])
	}
}

func digest(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }
