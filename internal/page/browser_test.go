package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"thence"
	"thence/document"
	"thence/internal/files/ingest"
	"thence/internal/serve/server"
)

// patience is how long a state may take to come about, on a loaded machine.
const patience = 3 * time.Minute

var stopChromium = func() {}

func TestMain(m *testing.M) {
	m.Run()
	stopChromium()
}

// chromium starts the one browser that the tests share, or gives nil if there is
// none. chromedp turns the sandbox off for root alone.
var chromium = sync.OnceValues(func() (context.Context, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
				chromedp.ExecPath(path), chromedp.WSURLReadTimeout(patience), chromedp.DisableGPU,
				chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
			ctx, cancel := chromedp.NewContext(allocator)
			stopChromium = func() { cancel(); stop() }
			return ctx, chromedp.Do(ctx)
		}
	}
	return nil, nil
})

// A tab is the browser's one tab, which is much cheaper to use again than to open.
// Its test fails on any exception, and on any breach of the page's policy.
type tab struct {
	testing.TB
	ctx       context.Context
	downloads string
	media     []*emulation.MediaFeature
}

func newTab(t testing.TB, url string) *tab {
	t.Helper()
	shared, err := chromium()
	if shared == nil {
		t.Skip("there is no Chromium on PATH")
	}
	b := &tab{TB: t, downloads: t.TempDir()}
	b.must(err)
	ctx, cancel := context.WithCancel(shared)
	b.ctx = ctx
	b.do(chromedp.EmulateViewport(1100, 700))
	b.prefer("prefers-reduced-motion", "reduce")
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err == nil && (m.Type == chromedp.ConsoleException || m.Type == "error") && !strings.HasPrefix(m.Text, "Failed to load resource") {
				t.Errorf("console: %s", m.Text)
			}
		}
	}()
	t.Cleanup(func() { cancel(); <-done })
	_, err = chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: b.downloads,
	})
	b.must(err)
	// Another test's server may have had the same port.
	_, err = chromedp.Call(ctx, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: url, StorageTypes: "indexeddb"})
	b.must(err)
	b.do(chromedp.Navigate(url))
	return b
}

// prefer sets a media feature. The others keep their values, so that lines do
// not start to move under a click.
func (b *tab) prefer(feature, value string) {
	b.Helper()
	b.media = slices.DeleteFunc(b.media, func(f *emulation.MediaFeature) bool { return f.Name == feature })
	b.media = append(b.media, &emulation.MediaFeature{Name: feature, Value: value})
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: b.media})
	b.must(err)
}

func (b *tab) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	b.must(chromedp.Do(ctx, steps...))
}

// helpers are for the scripts of the tests. all gives the visible elements that
// match a selector and hold some text.
const helpers = `
	const all = (selector, text = "") => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility({visibilityProperty: true}) && e.textContent.includes(text));
	const texts = (selector) => all(selector).map(e => e.textContent).join("|");
	const box = (selector, text) => all(selector, text)[0].getBoundingClientRect();
	const order = (...words) => all(".summary").flatMap(e => words.filter(word => e.textContent.includes(word))).join(" ");
	const when = (word) => all(".line", word)[0].querySelector(".when").textContent;
	const markOf = (word, kind = ".mark") => all(".line", word)[0].querySelector(kind).getBoundingClientRect();
	const x = (word, kind) => markOf(word, kind).x + markOf(word, kind).width / 2;
	const middle = (e) => (r => [r.x + r.width / 2, r.y + r.height / 2])(e.getClientRects()[0]);
	const inView = (selector, text) => (e => e.contains(document.elementFromPoint(...middle(e))))(all(selector, text)[0]);
	const reach = (selector, text) => {
		const [e] = all(selector, text);
		if (!inView(selector, text)) e.scrollIntoView({block: "center"});
		else return middle(e);
	};
`

// until returns the value of an expression, once the page is idle and the value
// is accepted.
func (b *tab) until(expression, wanted string, accept func(string) bool) string {
	b.Helper()
	script := fmt.Sprintf(`{%s document.body.ariaBusy === "true" && !document.querySelector("#signing[open]") ? null.busy : String(%s) }`, helpers, expression)
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script))
		if err == nil && accept(got) {
			return got
		}
		if time.Since(start) > patience {
			notice, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`[...document.querySelectorAll("#notice p, #alerts, .fault, .summary")].map(e => e.textContent).join("|")`))
			b.Fatalf("%s\n gives %q, %v\n  want %s\nnotice %q", expression, got, err, wanted, notice)
		}
	}
}

func (b *tab) value(expression string) string {
	b.Helper()
	return b.until(expression, "a value", func(string) bool { return true })
}

func (b *tab) want(expression string, want any) {
	b.Helper()
	b.until(expression, fmt.Sprintf("%q", fmt.Sprint(want)), func(got string) bool { return got == fmt.Sprint(want) })
}

// shows waits for visible elements that hold some text.
func (b *tab) shows(selector, text string) {
	b.Helper()
	b.until(fmt.Sprintf("texts(%q)", selector), "it to hold "+text, func(got string) bool { return strings.Contains(got, text) })
}

// middle finds an element that nothing covers.
func (b *tab) middle(selector, text string) (x, y float64) {
	b.Helper()
	var at [2]float64
	b.until(fmt.Sprintf("JSON.stringify(reach(%q, %q))", selector, text), "it to be in view", func(got string) bool {
		return json.Unmarshal([]byte(got), &at) == nil
	})
	return at[0], at[1]
}

func (b *tab) click(selector, text string) {
	b.Helper()
	b.do(chromedp.MouseClickXY(b.middle(selector, text)))
}

func (b *tab) tap(selector, text string) {
	b.Helper()
	b.do(chromedp.TapXY(b.middle(selector, text)))
}

func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.Helper()
	b.value("0")
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (b *tab) paste(text string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	b.must(err)
}

// tabTo presses Tab until an element has the focus.
func (b *tab) tabTo(selector string, modifiers ...chromedp.Modifier) {
	b.Helper()
	for range 30 {
		if b.value(fmt.Sprintf("document.activeElement.matches(%q)", selector)) == "true" {
			return
		}
		b.press("\t", modifiers...)
	}
	b.Fatalf("Tab does not reach %s", selector)
}

// drop drops files, given as names and contents, on the page. Those with a folder come in it.
func (b *tab) drop(files ...string) {
	b.Helper()
	b.value("0")
	data, dir := &input.DragData{Items: []*input.DragDataItem{}, DragOperationsMask: 1}, b.TempDir()
	for i := 0; i < len(files); i += 2 {
		top, _, _ := strings.Cut(files[i], "/")
		data.Files = append(data.Files, filepath.Join(dir, top))
		b.must(os.MkdirAll(filepath.Dir(filepath.Join(dir, files[i])), 0o755))
		b.must(os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o644))
	}
	data.Files = slices.Compact(data.Files)
	for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		_, err := chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 200, Y: 200, Data: data})
		b.must(err)
	}
}

// download takes a file out of the downloads, and returns its contents.
func (b *tab) download(name string) string {
	b.Helper()
	path := filepath.Join(b.downloads, name)
	for start := time.Now(); time.Since(start) < patience; time.Sleep(20 * time.Millisecond) {
		if data, _ := os.ReadFile(path); len(data) > 0 {
			b.must(os.Remove(path))
			return string(data)
		}
	}
	others, _ := os.ReadDir(b.downloads)
	b.Fatalf("%s was not downloaded, only %v", name, others)
	return ""
}

// fileURL writes a page to a file of its own, and returns its address.
func fileURL(t *testing.T, html string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "copy.html")
	if err := os.WriteFile(path, []byte(html), 0o644); err != nil {
		t.Fatal(err)
	}
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")
}

var model = sync.OnceValues(func() (*thence.Model, error) {
	m, err := thence.Load("")
	if err != nil {
		return nil, err
	}
	return m.Remembering(500_000), nil
})

// A site is the real server, with the built-in model.
type site struct {
	url string
	// fault, if set, answers POST requests in the server's place, unless it returns false.
	fault atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
}

func newSite(t testing.TB, token string) *site {
	t.Helper()
	m, err := model()
	if err != nil {
		t.Fatal(err)
	}
	in := func(d ingest.Document) thence.Input {
		return thence.Input{ID: d.ID, Text: d.Text, Date: d.Date, Blocks: d.Blocks, Pages: d.Pages, Events: d.Events, Pins: d.Pins, Explain: d.Explain}
	}
	handler := server.New(server.Config{
		Analyse: func(ctx context.Context, d ingest.Document) (*document.Document, error) { return m.Analyze(ctx, in(d)) },
		Correct: func(ctx context.Context, d ingest.Document) (*document.Document, error) { return m.Analyze(ctx, in(d)) },
		Ask: func(ctx context.Context, d ingest.Document, questions []string) (*document.Document, error) {
			return m.Ask(ctx, in(d), questions...)
		},
		AskMerged: m.AnswerMerged,
		Input:     ingest.Options{Limits: ingest.DefaultLimits()}, Log: slog.New(slog.DiscardHandler),
		Token: token, Workers: 2, Queue: 8, MaxBody: 100_000, Timeout: patience,
	})
	s := &site{}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fault := s.fault.Load(); fault == nil || r.Method != http.MethodPost || !(*fault)(w, r) {
			handler.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(web.Close)
	s.url = web.URL
	return s
}
