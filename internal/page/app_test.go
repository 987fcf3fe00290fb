package page_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/files/export"
	"thence/internal/files/ingest"
)

// The emoji make offsets in UTF-16, code points and bytes all differ.
const (
	story = "Depot\n\n🚒🚒 Police arrested the manager on 11 September 2024. Workers painted the depot on 3 July 2024. " +
		"A judge sentenced him on 2 December 2024."
	storyOrder = `order("painted", "arrested", "sentenced")`
)

func (b *tab) submit(text string) {
	b.Helper()
	b.click("#paste-text", "")
	b.paste(text)
	b.click("#draw", "")
}

func openStory(t *testing.T) (*tab, *site) {
	t.Helper()
	s := newSite(t, "")
	b := newTab(t, s.url)
	b.submit(story)
	b.want(storyOrder, "painted arrested sentenced")
	return b, s
}

func (b *tab) setDate(word, date string) {
	b.Helper()
	b.click(".line", word)
	b.click("#set-date", "")
	b.press(date + kb.Enter)
}

// order says of the selected line that it starts before, after or with another.
func (b *tab) order(side, word string) {
	b.Helper()
	b.click("#set-order", "")
	b.click("#set-"+side, "")
	b.click(".line", word)
}

// fill sets a field as typing would.
func (b *tab) fill(selector, value string) {
	b.Helper()
	b.value(fmt.Sprintf(`(e => (e.value = %q, e.dispatchEvent(new Event("input", {bubbles: true}))))(all(%q)[0])`, value, selector))
}

func (b *tab) export(format, file string) string {
	b.Helper()
	time.Sleep(150 * time.Millisecond) // Chromium drops the eleventh download in a second.
	b.click("#show-export", "")
	b.click("[data-format="+format+"]", "")
	return b.download(file)
}

func TestReadsSelectsAndAnswers(t *testing.T) {
	b, s := openStory(t)
	b.want(`texts(".time")`, "11 September 2024|3 July 2024|2 December 2024")
	b.want(`texts(".passage")`, story)

	b.click(".event", "arrested")
	b.shows(".line[aria-selected=true]", "arrested")
	b.shows(".reasons li", "11 September 2024")
	b.want(`/Confidence \d+%/.test(texts(".reasons"))`, true)
	b.shows(".passage .related", "11 September 2024")
	b.click(".line", "painted")
	b.want(`texts(".passage .selected")`, "painted")
	b.click(".time", "2 December")
	b.shows("#about", "2024-12-02")
	b.shows(".line.related", "sentenced")

	b.click("#question", "")
	b.press("What happened before police arrested the manager?" + kb.Enter)
	b.want(`texts(".passage .lit")`, "painted")
	b.shows(".line.lit", "painted")
	b.shows("#answer", "painted")
	b.setDate("sentenced", "2024-08")
	b.want(`texts(".passage .lit")`, "painted|sentenced")
	b.click("#answer > button", "")
	b.want(`all(".lit").length`, 0)

	b.want(`performance.getEntriesByType("resource").every(r => r.name.startsWith("`+s.url+`/"))`, true)
}

func TestWrappedLinesFlowInTheText(t *testing.T) {
	const wrapped = "Police arrested the manager of the depot on the evening of\n11 September 2024.\n\nMilk\nBread"
	b := newTab(t, newSite(t, "").url)
	b.submit(wrapped)
	b.want(`texts(".passage")`, strings.Replace(wrapped, "\n", " ", 1))
	b.click("#text button", "Edit")
	b.want(`all("#edit-text")[0].value`, wrapped)
}

func TestExamples(t *testing.T) {
	b := newTab(t, newSite(t, "").url)
	for _, title := range []string{"News report", "Incident log", "Biography", "Clinical note"} {
		b.click("#examples button", title)
		b.want(`texts("#title") + " " + (all(".line .mark").length >= 4)`, title+" true")
		b.click("#ask button", "")
		b.want(`all(".line.lit").length > 0`, true)
		b.click("#new", "")
	}
	b.want(`texts("#kept a")`, "Clinical note|Biography|Incident log|News report")
}

func TestCorrections(t *testing.T) {
	b, _ := openStory(t)
	b.prefer("prefers-reduced-motion", "no-preference")
	b.value(`(window.glided = [], Element.prototype.animate = function () { glided.push(this.textContent) })`)
	b.setDate("painted", "5 October 2024")
	b.want(storyOrder, "arrested painted sentenced")
	b.want(`glided.some(line => line.includes("painted"))`, true)
	b.prefer("prefers-reduced-motion", "reduce")
	b.want(`when("painted")`, "2024-10-05")
	b.shows(".line.pinned", "painted")
	b.click(".event", "arrested")
	b.order("after", "sentenced")
	b.want(`order("arrested", "sentenced")`, "sentenced arrested")

	b.do(chromedp.Reload())
	b.want(`order("arrested", "sentenced") + " " + when("painted")`, "sentenced arrested 2024-10-05")
	b.click("#undo", "")
	b.want(storyOrder, "arrested painted sentenced")
	b.click("#undo", "")
	b.want(storyOrder, "painted arrested sentenced")
	b.click("#redo", "")
	b.want(storyOrder, "arrested painted sentenced")

	b.click(".event", "sentenced")
	b.click("#remove", "")
	b.want(storyOrder, "arrested painted")
	b.value(`(node => getSelection().setBaseAndExtent(node, node.data.indexOf("anager"), node, node.data.indexOf(" on")))(all(".event", "arrested")[0].nextSibling)`)
	b.click("#add-selected", "")
	b.want(`texts(".event.selected")`, "manager")

	// The command line must find the same words.
	path := filepath.Join(t.TempDir(), "pins.json")
	b.must(os.WriteFile(path, []byte(b.export("pins", "Depot.pins.json")), 0o644))
	pins, err := ingest.ReadPins(path, ingest.DefaultLimits())
	b.must(err)
	want := []document.Pin{
		{Number: 1, Event: spanOf(story, "painted"), Date: "5 October 2024"}, {Number: 2, Remove: spanOf(story, "sentenced")}, {Number: 3, Add: spanOf(story, "manager")},
	}
	for in := range ingest.Upload(t.Context(), "story.txt", []byte(story), ingest.Options{Pins: pins, Limits: ingest.DefaultLimits()}) {
		doc, err := in.Read(t.Context())
		b.must(err)
		if diff := cmp.Diff(want, doc.Pins); diff != "" {
			t.Error(diff)
		}
	}

	// The same text finds its corrections again.
	b.click("#new", "")
	b.submit(story)
	b.want(`texts("#pin-count")`, 3)
}

func TestExportsEveryFormat(t *testing.T) {
	b, _ := openStory(t)
	b.setDate("painted", "2024-10-05")
	var html string
	for _, name := range export.Formats() {
		format, _ := export.Lookup(name)
		content := b.export(name, "Depot-timeline"+format.Ext)
		if !strings.Contains(content, "painted") && (!format.Binary || !strings.HasPrefix(content, "PK")) {
			t.Errorf("%s lacks an event:\n%s", name, content)
		}
		if (name == "timeml" || name == "brat") && !strings.Contains(content, "2024-10-05") {
			t.Errorf("%s lacks the corrected date:\n%s", name, content)
		}
		if format.Standoff && b.download("Depot-timeline.txt") != story {
			t.Errorf("%s comes without its text", name)
		}
		if name == "html" {
			html = content
		}
	}
	b.do(chromedp.Navigate(fileURL(t, html)))
	b.want(storyOrder, "arrested painted sentenced")
	b.click(".event", "painted")
	b.shows(".reasons", "Corrected")
	b.want(`all("#actions, #ask, #tools").length`, 0)
}

func TestExportsTheLinksOfTimeML(t *testing.T) {
	b, s := openStory(t)
	record, err := json.Marshal(map[string]string{"id": "Depot", "text": story})
	b.must(err)
	response, err := http.Post(s.url+"/v1/timeline?format=timeml", "", bytes.NewReader(record))
	b.must(err)
	want, err := io.ReadAll(response.Body)
	b.must(errors.Join(err, response.Body.Close()))
	if diff := cmp.Diff(string(want), b.export("timeml", "Depot-timeline.tml")); diff != "" {
		t.Error(diff)
	}
}

func TestDroppedFilesMerge(t *testing.T) {
	b := newTab(t, newSite(t, "").url)
	b.drop("story.txt", story, "scan.pdf", "%PDF-1.4 torn", "note.md", "# Note\n\nThieves **robbed** the bank on 1 August 2024.")
	b.want(`order("painted", "robbed", "arrested")`, "painted robbed arrested")
	b.want(`texts("#text h2")`, "note.md|story.txt")
	b.shows("#alerts", "scan.pdf")
	b.click(".line", "note.md")
	b.want(`texts(".passage .selected")`, "robbed")

	b.order("before", "painted")
	b.shows("#notice", "within one document")
	b.press(kb.Escape)
	b.setDate("robbed", "2023")
	b.want(`order("painted", "robbed", "arrested")`, "robbed painted arrested")
	b.click("#question", "")
	b.press("When did thieves rob the bank?" + kb.Enter)
	b.want(`texts(".passage .lit")`, "robbed")
	b.click("#answer > button", "")

	if csv := b.export("csv", "note-and-2-more-timeline.csv"); !strings.Contains(csv, "robbed") || !strings.Contains(csv, "painted") {
		t.Errorf("the export is not of both documents:\n%s", csv)
	}
	if timeml := b.export("timeml", "note-timeline.tml"); !strings.Contains(timeml, "robbed") {
		t.Errorf("the export is not of the selected document:\n%s", timeml)
	}
}

func TestKeyboardAlone(t *testing.T) {
	b := newTab(t, newSite(t, "").url)
	b.tabTo("#paste-text")
	b.paste(story)
	b.press(kb.Enter, kb.ModifierCtrl)
	b.want(`document.activeElement.id`, "lines")
	b.press(kb.End)
	b.want(`texts(".passage .selected")`, "sentenced")
	b.shows("#"+b.value(`document.activeElement.getAttribute("aria-activedescendant")`), "sentenced")

	b.press(kb.Enter)
	b.tabTo("#set-order")
	b.press(kb.Enter + kb.Enter + kb.Home + kb.Enter)
	b.want(`order("painted", "sentenced")`, "sentenced painted")
	b.press("z", kb.ModifierCtrl)
	b.want(storyOrder, "painted arrested sentenced")
	b.press(kb.Delete)
	b.want(storyOrder, "painted arrested")

	b.press(kb.Escape)
	b.tabTo("#text", kb.ModifierShift)
	b.press(kb.ArrowRight + kb.ArrowRight)
	b.want(`texts(".passage .selected")`, "11 September 2024")
	b.press(kb.ArrowLeft + kb.Enter)
	b.tabTo("#set-date")
	b.press(kb.Enter + "2020" + kb.Enter)
	b.want(storyOrder, "arrested painted")

	b.tabTo("#question", kb.ModifierShift)
	b.press("When did workers paint the depot?" + kb.Enter)
	b.want(`texts(".passage .lit")`, "painted")
	b.tabTo("#show-pins", kb.ModifierShift)
	b.press(kb.Enter)
	b.tabTo("#show-add", kb.ModifierShift)
	b.press(kb.Enter + "judge" + kb.Enter)
	b.want(`texts(".event.selected")`, "judge")
	b.tabTo("#show-export", kb.ModifierShift)
	b.press(kb.Enter)
	b.tabTo("[data-format=markdown]")
	b.press(kb.Enter)
	b.download("Depot-timeline.md")
}

func TestPhoneInTheDark(t *testing.T) {
	b := newTab(t, newSite(t, "").url)
	const isDark = `getComputedStyle(document.documentElement).backgroundColor.match(/\d+/)[0] < 64`
	const fits = `document.documentElement.scrollWidth <= 360 && all("button, a, input, .line").every(e => e.getBoundingClientRect().right <= 360)`
	b.want(isDark, false)
	b.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.prefer("prefers-color-scheme", "dark")
	b.want(isDark, true)
	b.want(fits, true)
	b.tap("#examples button", "Biography")
	b.tap(".line", "retired")
	b.shows("#details", "retired")
	b.want(fits, true)
	b.tap(".panes button", "Text")
	b.want(`[all(".line").length, inView(".event.selected", "retired")]`, "0,true")
	b.tap(".event", "born")
	b.tap(".panes button", "Timeline")
	b.want(`inView(".line[aria-selected=true]", "born")`, true)

	b.tap(".panes button", "Text")
	b.tap("#show-case", "")
	b.tap("#case a", "")
	b.tap("#examples button", "Biography")
	b.shows(".line", "born")
}

func TestToken(t *testing.T) {
	b := newTab(t, newSite(t, "open-sesame").url)
	b.submit(story)
	b.shows("#signing", "needs a token")
	b.press("barley" + kb.Enter)
	b.shows("#signing", "not accepted")
	b.press(kb.Escape)
	b.click("#alerts button", "Retry")
	b.shows("#signing", "needs a token")
	b.press("open-sesame" + kb.Enter)
	b.want(storyOrder, "painted arrested sentenced")
	b.do(chromedp.Reload())
	b.want(storyOrder, "painted arrested sentenced")
}

func TestABusyServerIsAskedAgain(t *testing.T) {
	b, s := openStory(t)
	var refusals atomic.Int32
	s.fault.Store(new(func(w http.ResponseWriter, _ *http.Request) bool {
		if refusals.Add(-1) < 0 {
			return false
		}
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(http.StatusTooManyRequests)
		return true
	}))
	refusals.Store(2)
	b.setDate("painted", "2023")
	b.want(`when("painted")`, "2023")
	refusals.Store(100)
	b.setDate("painted", "2022")
	b.shows("#alerts", "busy")
	refusals.Store(0)
	b.click("#alerts button", "Retry")
	b.want(`when("painted")`, "2022")
}

func TestPolicy(t *testing.T) {
	response, err := http.Get(newSite(t, "token").url)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	policy := response.Header.Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'") || !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("status %d, policy %q", response.StatusCode, policy)
	}
}
