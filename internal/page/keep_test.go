package page_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The tests here are of the ways in which work could be lost.

func (s *site) stop() {
	s.fault.Store(new(func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) }))
}

func (s *site) restart() { s.fault.Store(nil) }

func (b *tab) edit(text string) {
	b.Helper()
	b.click("#text button", "Edit")
	b.fill("#edit-text", text)
	b.click("#editing .primary", "")
}

func TestNoCaseIsForgottenUnasked(t *testing.T) {
	b := newTab(t, newSite(t, "").url)
	for i := range 7 {
		b.submit(fmt.Sprintf("It rained for %d days.", i+2))
		b.click("#new", "")
	}
	b.want(`all("#kept a").length`, 7)
	b.want(`all("#kept .note").every(e => /\d+ \w+ \d{4}/.test(e.textContent))`, true)

	x, y := b.middle("#kept button", "Forget")
	b.do(chromedp.MouseClickXY(x, y))
	b.want(`all("#kept a").length`, 6)
	b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.want(`all("#kept a").length`, 6)
	b.click("#kept button", "Undo")
	b.want(`all("#kept a").length`, 7)
	b.do(chromedp.Reload())
	b.want(`all("#kept a").length`, 7)
}

func TestCorrectionsWaitForAStoppedServer(t *testing.T) {
	b, s := openStory(t)
	s.stop()
	b.edit(story + " It snowed.")
	b.edit(story + " A witness sued him in 2025.")
	for word, date := range map[string]string{"painted": "2021", "arrested": "2022", "sentenced": "2023"} {
		b.setDate(word, date)
	}
	b.shows("#alerts", "does not answer")
	b.drop("bank.txt", "Thieves robbed the bank on 1 August 2024.")
	b.shows("#title", "and 1 more")
	b.do(chromedp.Reload())
	b.shows("#alerts", "does not answer")
	s.restart()
	b.click("#alerts button", "Retry")
	b.want(`["painted", "arrested", "sentenced", "sued", "robbed"].map(when) + texts("#alerts") + all(".event", "snowed")`, "2021,2022,2023,2025,2024-08-01")
}

func TestTypedTextOutlastsEscAndReloads(t *testing.T) {
	s := newSite(t, "")
	b := newTab(t, s.url)
	b.click("#paste-text", "")
	b.paste(story)
	b.do(chromedp.Reload())
	b.want(`all("#paste-text")[0].value`, story)

	b.fill("#paste-date", "0020-01-02")
	b.click("#draw", "")
	b.want(`all("#paste-date")[0].validity.valid`, false)
	b.fill("#paste-date", "")
	reading := make(chan struct{}, 1)
	s.fault.Store(new(func(_ http.ResponseWriter, r *http.Request) bool {
		s.restart()
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server notice that the client has left.
		reading <- struct{}{}
		<-r.Context().Done()
		return true
	}))
	b.click("#draw", "")
	<-reading
	b.do(chromedp.Reload())
	b.want(storyOrder, "painted arrested sentenced")

	b.click("#text button", "Edit")
	b.fill("#edit-text", "A draft.")
	b.press(kb.Escape)
	b.click(".line", "painted")
	b.click("#set-parts", "")
	b.press("Other words" + kb.Escape)
	b.do(chromedp.Reload())
	b.click("#text button", "Edit")
	b.want(`all("#edit-text")[0].value`, "A draft.")
	b.click("#editing .cancel", "")
	b.click(".line", "painted")
	b.click("#set-parts", "")
	b.want(`all("#parts textarea")[0].value`, "Other words")
	b.click("#text button", "Edit")
	b.want(`all("#edit-text")[0].value`, story)
}

func TestPinsStayWithTheirWordsThroughAnEdit(t *testing.T) {
	b := newTab(t, newSite(t, "").url)
	b.drop("note.jsonl", `{"text": "He fell ill. He was poisoned.", "events": [{"start": 3, "end": 7}, {"start": 20, "end": 28}]}`)
	b.setDate("fell", "2020-08")
	b.setDate("poisoned", "2020-07")
	b.click("#question", "")
	b.press("When was he poisoned?" + kb.Enter)
	b.edit("🚓 He became ill. He was poisoned by the state. The rouble fell.")
	b.want(`[when("poisoned"), all(".when", "2020-08").filter(e => e.closest(".pinned")).length]`, "2020-07,0")
	b.shows("#alerts", "“fell” is dated 2020-08: an edit took its words away")
	b.do(chromedp.Reload())
	b.shows("#alerts", "an edit took")
	b.click("#undo", "")
	b.want(`when("fell") + texts("#alerts")`, "2020-08")

	b.click("#text button", "Edit")
	b.click("#edit-date", "")
	b.press("soon" + kb.Enter)
	b.shows("#editing #notice", "soon")
	b.fill("#edit-date", "2025-03-02")
	b.press(kb.Enter)
	b.shows("#text header", "2025-03-02")
}

func TestARemovedLineKeepsItsCorrections(t *testing.T) {
	b, _ := openStory(t)
	b.setDate("arrested", "2024-08")
	b.press(kb.Delete)
	b.want(storyOrder, "painted sentenced")
	b.press(kb.ArrowDown)
	b.want(`texts(".passage .selected")`, "sentenced")
	b.click("#show-pins", "")
	b.click("#pin-list li:last-child button", "")
	b.want(`when("arrested")`, "2024-08")
}

func TestARefusedCorrectionWaits(t *testing.T) {
	b, _ := openStory(t)
	b.setDate("painted", "2022")
	b.setDate("arrested", "2024-02")
	b.setDate("painted", "2023")
	b.click(".line", "arrested")
	b.order("before", "painted")
	b.do(chromedp.Reload())
	b.want(`/“.*arrested.*” starts before “.*painted.*”: that cannot be so while “.*arrested.*” is dated 2024-02 and “.*painted.*” is dated 2023\./.test(texts("#alerts"))`, true)
	b.want(`all(".line.clashing").length + " " + `+storyOrder, "2 painted arrested sentenced")

	b.setDate("painted", "2024-03")
	b.want(`all(".line.clashing").length + texts("#alerts") + texts("#pin-count")`, "03")
	b.setDate("painted", "soon")
	b.shows(".fault", `"soon" is not a date`)
	b.want(`when("painted") + " " + texts("#pin-count")`, "2024-03 3")
}

func TestEveryFileThatIsLeftOutIsNamed(t *testing.T) {
	s := newSite(t, "")
	s.fault.Store(new(func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Query().Get("name") != "bank.txt" {
			return false
		}
		w.WriteHeader(http.StatusInternalServerError)
		return true
	}))
	b := newTab(t, s.url)
	files := []string{"Vale/bank.txt", "Thieves robbed the bank on 1 August 2024.", "Vale/big.txt", strings.Repeat("It rained. ", 10_000), "Vale/notes/story.txt", story}
	for i := range 4 {
		files = append(files, fmt.Sprintf("Vale/scan%d.pdf", i), "%PDF-1.4 torn")
	}
	b.drop(files...)
	b.want(storyOrder, "painted arrested sentenced")
	b.do(chromedp.Reload())
	b.shows("#alerts", "6 files left out: bank.txt, big.txt, scan0.pdf, scan1.pdf, scan2.pdf, scan3.pdf")
	s.restart()
	b.click("#alerts button", "Retry")
	b.shows("#alerts", "5 files")
	b.want(`texts("#title") + " " + texts("#text h2")`, "Vale notes/story.txt|bank.txt")
	if text := b.export("markdown", "Vale-timeline.md"); !strings.Contains(text, "scan3.pdf") {
		t.Errorf("the export does not say what it lacks:\n%s", text)
	}
	b.click("#alerts button", "Why")
	b.shows("#case li", "too large")
}

func TestACaseOfTheFirstReleaseOpens(t *testing.T) {
	stored, err := os.ReadFile("testdata/store-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	b := newTab(t, newSite(t, "").url)
	b.value(fmt.Sprintf(`indexedDB.open("thence", 1).onsuccess = ({target}) => {
		target.result.transaction("works", "readwrite").objectStore("works").put(%s).transaction.oncomplete = () => window.isStored = true;
	}`, stored))
	b.want(`window.isStored`, true)
	b.do(chromedp.Reload())
	b.click("#kept a", "depot.txt and 1 more")
	b.want(`[when("painted"), texts("#pin-count"), all(".event", "fled").length, texts("#alerts")]`, "2024-10-05,3,0,")
	b.click("#undo", "")
	b.want(`when("painted")`, "2024-07-03")
}
