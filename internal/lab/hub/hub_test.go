package hub

import (
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, name string, opts Options, want string) {
	t.Helper()
	if _, err := Resolve(t.Context(), name, opts); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("Resolve(%q) gave error %v, want %q", name, err, want)
	}
}

func (h *fakeHub) path(parts ...string) string {
	return filepath.Join(h.cache, "models--acme--tiny", filepath.Join(parts...))
}

// wantModel resolves the model and checks the cache against the hub.
func (h *fakeHub) wantModel(t *testing.T, opts Options) {
	t.Helper()
	dir, err := Resolve(t.Context(), testModel, opts)
	must(t, err)
	if want := h.path("snapshots", h.commit); dir != want {
		t.Errorf("got folder %s, want %s", dir, want)
	}
	want := map[string]string{h.path("refs", "main"): h.commit, h.path("blobs", digest(h.files[weights])): h.files[weights]}
	for name, content := range h.files {
		want[filepath.Join(dir, name)] = content
	}
	for path, content := range want {
		if got, err := os.ReadFile(path); string(got) != content {
			t.Errorf("%s holds %q (%v), want %q", path, got, err, content)
		}
	}
}

// wantNoWeights checks that only the two small files were kept.
func (h *fakeHub) wantNoWeights(t *testing.T) {
	t.Helper()
	if blobs, _ := os.ReadDir(h.path("blobs")); len(blobs) != 2 || isFile(h.path("refs", "main")) {
		t.Errorf("a failed download left a ref, or the blobs %v", blobs)
	}
}

func TestDownloadThenCache(t *testing.T) {
	h := newFakeHub(t)
	var out strings.Builder
	opts := Options{Progress: &out, SHA256: map[string]string{weights: strings.ToUpper(digest("0123456789"))}}
	h.wantModel(t, opts)
	if !strings.Contains(out.String(), "downloading model.safetensors  100%") {
		t.Errorf("progress was %q", &out)
	}
	clear(h.hubTokens)
	h.wantModel(t, opts)
	t.Setenv("HF_HUB_OFFLINE", "1")
	h.wantModel(t, opts)
	if len(h.hubTokens) > 0 {
		t.Error("a cached model used the network")
	}
}

func TestOnlyMissingFilesAreFetched(t *testing.T) {
	h := newFakeHub(t)
	h.wantModel(t, Options{})
	must(t, os.Remove(h.path("blobs", digest("0123456789"))))
	must(t, os.Remove(h.path("snapshots", h.commit, weights)))
	h.commit, h.files["config.json"], h.downloads = strings.Repeat("b", 40), "{ }", nil
	h.wantModel(t, Options{})
	if want := []string{"config.json", weights}; !slices.Equal(h.downloads, want) {
		t.Errorf("fetched %v, want %v", h.downloads, want)
	}
}

func TestOnlyTheBestFormsAreFetched(t *testing.T) {
	for _, c := range []struct{ has, want string }{
		{"tokenizer.json spm.model tokenizer_config.json model.safetensors pytorch_model.bin", "tokenizer.json model.safetensors"},
		{"spm.model tokenizer_config.json pytorch_model.bin", "spm.model tokenizer_config.json pytorch_model.bin"},
		{"vocab.json merges.txt pytorch_model.bin", "vocab.json merges.txt pytorch_model.bin"},
	} {
		h := newFakeHub(t)
		h.files = map[string]string{configFile: "{}"}
		for _, name := range strings.Fields(c.has) {
			h.files[name] = name
		}
		for _, offline := range []string{"", "1"} {
			t.Setenv("HF_HUB_OFFLINE", offline)
			_, err := Resolve(t.Context(), testModel, Options{})
			must(t, err)
		}
		if got := strings.Join(h.downloads[1:], " "); got != c.want {
			t.Errorf("of %s, fetched %s, want %s", c.has, got, c.want)
		}
	}
}

func TestAPinNeverPassesForAnotherForm(t *testing.T) {
	h := newFakeHub(t)
	pinned := Options{SHA256: map[string]string{weights: digest("0123456789")}}
	h.files["pytorch_model.bin"] = "older"
	delete(h.files, weights)
	wantError(t, testModel, pinned, `cannot pin "model.safetensors": the files in use are config.json, tokenizer.json, pytorch_model.bin`)
	dir, err := Resolve(t.Context(), testModel, Options{})
	must(t, err)
	wantError(t, dir, pinned, `cannot pin "model.safetensors"`)

	h.files[weights] = "0123456789"
	h.wantModel(t, pinned)
	wantError(t, dir, Options{SHA256: map[string]string{"pytorch_model.bin": digest("older")}}, `cannot pin "pytorch_model.bin"`)
}

func TestConcurrentDownloads(t *testing.T) {
	h := newFakeHub(t)
	var group errgroup.Group
	for range 4 {
		group.Go(func() error {
			_, err := Resolve(t.Context(), testModel, Options{})
			return err
		})
	}
	must(t, group.Wait())
	h.wantModel(t, Options{})
}

func TestTokenStaysWithTheHub(t *testing.T) {
	h := newFakeHub(t)
	t.Setenv("HF_TOKEN", "made-up")
	h.wantModel(t, Options{})
	if !maps.Equal(h.hubTokens, map[string]bool{"Bearer made-up": true}) || !maps.Equal(h.storeTokens, map[string]bool{"": true}) {
		t.Errorf("the hub saw %v and the store %v", h.hubTokens, h.storeTokens)
	}
}

func TestBadDownloadsLeaveNothing(t *testing.T) {
	for _, c := range []struct{ body, length, want string }{
		{"01234", "5", "the download is damaged: it is not the 10 bytes"},
		{"0123456789abc", "13", "the download is damaged: it is not the 10 bytes"},
		{"9876543210", "10", "the download is damaged: it does not have the hash"},
	} {
		h := newFakeHub(t)
		h.serveWeights = func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", c.length)
			_, _ = io.WriteString(w, c.body)
		}
		wantError(t, testModel, Options{}, "model acme/tiny: model.safetensors: "+c.want)
		h.wantNoWeights(t)
		h.serveWeights = nil
		h.wantModel(t, Options{})
	}
}

func TestTheSavedToken(t *testing.T) {
	h := newFakeHub(t)
	must(t, os.WriteFile(filepath.Join(os.Getenv("HF_HOME"), "token"), []byte("saved\n"), 0o600))
	h.wantModel(t, Options{})
	if !maps.Equal(h.hubTokens, map[string]bool{"Bearer saved": true}) {
		t.Errorf("the hub saw %v", h.hubTokens)
	}
	if t.Setenv("HF_TOKEN", "given"); token() != "given" {
		t.Errorf("the variable yields to %q", token())
	}
}

func TestABusyHubIsAskedAgain(t *testing.T) {
	h := newFakeHub(t)
	h.busy = 9
	wantError(t, testModel, Options{}, "429 Too Many Requests")
	h.wantModel(t, Options{})
}

func TestADownloadGoesOnFromWhereItStopped(t *testing.T) {
	h := newFakeHub(t)
	h.serveWeights = func(w http.ResponseWriter, _ *http.Request) { // It knows no ranges.
		w.Header().Set("Content-Length", "10")
		_, _ = io.WriteString(w, "01234")
	}
	wantError(t, testModel, Options{}, "the download stopped after 5 of 10 bytes")
	var ranges []string
	h.serveWeights = func(w http.ResponseWriter, r *http.Request) {
		ranges = append(ranges, r.Header.Get("Range"))
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(h.files[weights]))
	}
	h.wantModel(t, Options{})
	if blobs, _ := os.ReadDir(h.path("blobs")); !slices.Equal(ranges, []string{"bytes=5-"}) || len(blobs) != 3 {
		t.Errorf("it asked for %q, and left %v", ranges, blobs)
	}
}

func TestCancel(t *testing.T) {
	h := newFakeHub(t)
	ctx, cancel := context.WithCancel(t.Context())
	h.serveWeights = func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}
	if _, err := Resolve(ctx, testModel, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
	h.wantNoWeights(t)
}

func TestSilentServer(t *testing.T) {
	h := newFakeHub(t)
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.2")
	h.serveWeights = func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}
	wantError(t, testModel, Options{}, "no answer for 200ms")
}

func TestPins(t *testing.T) {
	h := newFakeHub(t)
	wrong := Options{SHA256: map[string]string{weights: digest("other")}}
	want := "model.safetensors: its SHA-256 is " + digest("0123456789") + ", not the pinned"
	wantError(t, testModel, wrong, want)
	h.wantNoWeights(t)
	h.wantModel(t, Options{})
	wantError(t, testModel, wrong, want)
	wantError(t, h.path("snapshots", h.commit), wrong, want)
	wantError(t, testModel, Options{SHA256: map[string]string{"model.bin": "00"}}, `cannot pin "model.bin"`)
}

func TestHubErrors(t *testing.T) {
	h := newFakeHub(t)
	wantError(t, "acme/other", Options{}, "401 Unauthorized: check the model's name")
	delete(h.files, weights)
	wantError(t, testModel, Options{}, "its repository has no model.safetensors, nor another form")
	wantError(t, testModel, Options{}, converter+` "acme/tiny"`)
	h.commit = "../elsewhere"
	wantError(t, testModel, Options{}, "did not give a commit, hash and size")
	delete(h.files, configFile)
	wantError(t, testModel, Options{}, "config.json: 127.0.0.1")
	wantError(t, testModel, Options{}, "404 Not Found")
	t.Setenv("HF_ENDPOINT", "nonsense")
	wantError(t, testModel, Options{}, "HF_ENDPOINT is not an address")
	t.Setenv("HF_HUB_OFFLINE", "TRUE")
	wantError(t, testModel, Options{}, "HF_HUB_OFFLINE forbids a download")
	if entries, _ := os.ReadDir(h.cache); len(entries) > 0 {
		t.Errorf("the cache holds %v", entries)
	}
}

func TestFolders(t *testing.T) {
	newFakeHub(t)
	dir := t.TempDir()
	config := filepath.Join(dir, "config.json")
	must(t, os.WriteFile(config, nil, 0o666))
	wantError(t, dir, Options{}, "the folder has no tokenizer.json, model.safetensors")
	wantError(t, config, Options{}, "is a file")
	for _, name := range []string{"", "./missing", "../a", "a/b/c", "a b", "a--b", filepath.Join(dir, "missing")} {
		wantError(t, name, Options{}, "no such folder, and not a Hugging Face name")
	}
	for _, file := range []string{"tokenizer.json", weights} {
		must(t, os.WriteFile(filepath.Join(dir, file), nil, 0o666))
	}
	if got, err := Resolve(t.Context(), dir, Options{}); got != dir {
		t.Errorf("got %q (%v), want %q", got, err, dir)
	}
}

func TestCacheRoot(t *testing.T) {
	for _, key := range []string{"XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE"} {
		t.Setenv(key, "")
	}
	t.Setenv("USERPROFILE", "/home/u")
	for _, c := range []struct{ key, value, want string }{ // Each overrides those before.
		{"HOME", "/home/u", "/home/u/.cache/huggingface/hub"},
		{"XDG_CACHE_HOME", "/xdg", "/xdg/huggingface/hub"},
		{"HF_HOME", "~/hf", "/home/u/hf/hub"},
		{"HF_HUB_CACHE", "/cache", "/cache"},
	} {
		t.Setenv(c.key, c.value)
		if got, err := cacheRoot(); filepath.ToSlash(got) != c.want {
			t.Errorf("with %s: got %q (%v), want %q", c.key, got, err, c.want)
		}
	}
}
