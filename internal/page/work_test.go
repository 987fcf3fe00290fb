package page_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"thence"
	"thence/document"
)

func openCase(t *testing.T) *tab {
	t.Helper()
	b := newTab(t, newSite(t, "").url)
	b.drop("Vale/a.txt", "Police arrested Tom Vale on 3 March 2024. The next day, Ann Wold paid the bail.",
		"Vale/b.txt", "Zoë Lind hired a lawyer on 2 February 2024. Officers questioned a driver in April 2024. A judge fined Vale on 3 June 2024.")
	b.want(`order("hired", "arrested", "paid", "fined")`, "hired arrested paid fined")
	return b
}

func TestEveryPartOfALine(t *testing.T) {
	b := openCase(t)
	b.click(".line", "fined")
	b.click("#set-parts", "")
	for name, value := range map[string]string{"summary": "Vale was let off", "date": "20 August", "status": "ongoing", "worth": "key", "attributed_to": "the clerk"} {
		b.fill("#parts [name="+name+"]", value)
	}
	b.press(kb.Enter)
	b.want(`when("let off")`, "2024-08-20")
	b.shows(".line.key.pinned", "ongoing · according to the clerk")

	b.click(".time", "3 March")
	b.click("#set-parts", "")
	b.press("Thursday" + kb.Enter)
	b.want(`[when("arrested"), when("paid")]`, "2024-02-29,2024-03-01")

	b.click("#add-line", "")
	b.press("The client rang\t1 January 2024" + kb.Enter)
	b.shows(".line[aria-selected=true]", "added by hand")
	b.setDate("rang", "2025")
	b.want(`order("rang", "hired")`, "hired rang")
	b.press(kb.Delete)
	b.want(`order("rang", "hired")`, "hired")

	b.click(".line", "arrested")
	b.click("#set-join", "")
	b.click(".line", "questioned")
	b.want(`all(".sources li").length + " " + all(".line", "a.txt").filter(e => e.textContent.includes("b.txt")).length`, "2 1")
	b.click(".sources .part", "")
	b.want(`order("arrested", "questioned")`, "arrested questioned")
}

func TestALineThatSharesItsEvent(t *testing.T) {
	b := newTab(t, newSite(t, "").url)
	b.submit("The bank sent reminders on 3 March 2024, 5 April 2024 and 6 May 2024.")
	b.click(".line", "2024-03-03")
	b.shows(".line[aria-selected=true]", "2024-03-03")
	b.press(kb.Delete)
	b.setDate("2024-05-06", "7 May")
	b.want(`texts(".when")`, "2024-04-05|2024-05-07")
}

func TestExportsHoldWhatIsOnTheScreen(t *testing.T) {
	b := openCase(t)
	const shown = `order("hired", "arrested", "paid", "questioned", "fined")`
	b.click("#search", "")
	b.press("zoe")
	b.want(shown, "hired")
	b.fill("#search", "")
	b.click("#show-filters", "")
	b.want(`[...document.querySelectorAll("[label=People] option")].map(e => e.value).sort()`, "Ann Wold,Tom Vale,Zoë Lind")
	for filter, want := range map[[2]string]string{
		{"person", "Tom Vale"}: "arrested fined", {"source", "a.txt"}: "arrested paid", {"from", "2024-04-20"}: "questioned fined",
		{"to", "2024-03-03"}: "hired arrested", {"status", "future"}: "", {"progress", "checked"}: "",
	} {
		b.fill("#filters [name="+filter[0]+"]", filter[1])
		b.want(shown, want)
		b.click("#clear-filters", "")
	}

	b.click("#show-pins", "")
	b.click("#show-add", "")
	b.press("bail" + kb.Enter)
	b.want(`texts(".event.selected")`, "bail")
	b.fill("#filters [name=source]", "a.txt")
	lines := strings.Split(b.value(`texts(".summary")`), "|")
	for format, ext := range map[string]string{"csv": ".csv", "markdown": ".md", "html": ".html"} {
		content := b.export(format, "Vale-timeline"+ext)
		if strings.Contains(content, "lawyer") || len(lines) < 3 {
			t.Errorf("%s should hold only %q:\n%s", format, lines, content)
		}
		for _, line := range lines {
			if !strings.Contains(content, line) {
				t.Errorf("%s lacks %q", format, line)
			}
		}
	}
}

func TestMinorLinesAreExportedWhenTheyAreShown(t *testing.T) {
	b, _ := openStory(t)
	b.click(".line", "painted")
	b.click("#set-parts", "")
	b.fill("#parts [name=worth]", "minor")
	b.press(kb.Enter)
	b.shows(".line.folded", "painted")
	for _, wanted := range []bool{false, true} {
		if text := b.export("text", "Depot-timeline.txt"); strings.Contains(text, "painted") != wanted || !wanted && !strings.Contains(text, "minor") {
			t.Errorf("with the minor lines shown %v:\n%s", wanted, text)
		}
		b.click("#all", "")
	}
}

func TestSourcesThatConflictAreBothShown(t *testing.T) {
	b := newTab(t, newSite(t, "").url)
	b.drop("Vale/a.txt", "Corvane fired Marta Kowalska on 3 March 2024.", "Vale/b.txt", "Corvane fired Marta Kowalska on 5 March 2024.")
	b.want(`texts(".when")`, "2024-03-03 or 2024-03-05")
	b.shows(".notes", "2024-03-03 in a.txt:1; 2024-03-05 in b.txt:1")
	b.setDate("fired", "4 March")
	b.want(`[texts(".when"), all(".sources li").length, all(".notes", "conflict").length]`, "2024-03-04,2,0")
}

func TestCheckingAndSavingACase(t *testing.T) {
	b := openCase(t)
	b.click(".line .check", "")
	b.click("#next", "")
	b.want(`texts(".passage .selected")`, "arrested")
	b.press(" ")
	b.want(`texts(".passage .selected")`, "paid")
	b.shows("#checked-count", "2 of")
	b.setDate("paid", "2024-05-05")
	b.setDate("arrested", "2024-03-02")
	b.order("after", "paid")
	b.drop("c.txt", "Vale appealed on 9 July 2024.")
	b.click("#show-case", "")
	b.fill("#case-name", "Vale v Crown")
	b.click("#case .save", "")
	saved := b.download("Vale-v-Crown.thence")

	path := filepath.Join(t.TempDir(), "case.thence")
	b.must(os.WriteFile(path, []byte(saved), 0o644))
	m, err := model()
	b.must(err)
	var docs []*document.Document
	for in, err := range thence.Read(t.Context(), thence.ReadOptions{}, path) {
		b.must(err)
		doc, err := m.Analyze(t.Context(), in)
		b.must(err)
		docs = append(docs, doc)
	}
	lines, err := thence.Merge(thence.View{}, docs...)
	b.must(err)
	var want []string
	for _, l := range lines {
		want = append(want, l.When.Label, l.Summary)
	}

	other := newTab(t, newSite(t, "").url)
	other.drop("copy.thence", saved)
	other.want(`texts(".when, .summary")`, strings.Join(want, "|"))
	other.want(`[texts("#title"), when("paid"), all(".line.checked").length, all(".line.clashing").length]`, "Vale v Crown,2024-05-05,2,2")
	other.drop("cut.thence", saved[:len(saved)-20])
	other.shows("#notice", "not a whole case")
}

func TestAPhoneKeepsItsPlace(t *testing.T) {
	var text strings.Builder
	for day := range 28 {
		fmt.Fprintf(&text, "Workers opened gate %d on the morning of %[1]d March 2024.\n\n", day+1)
	}
	b := newTab(t, newSite(t, "").url)
	b.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.submit(text.String())
	b.tap(".line", "2024-03-02")
	b.value(`all("#timeline")[0].scrollTop = 900`)
	b.tap(".panes button", "Text")
	b.tap(".panes button", "Timeline")
	b.want(`all("#timeline")[0].scrollTop`, 900)

	b.tap("#set-join", "")
	b.tap(".line[aria-selected=true]", "")
	b.shows("#notice", "another line")
	b.want(`inView(".panes button", "Text") && inView(".panes button", "Timeline")`, true)
	b.tap("#picking .cancel", "")
	b.tap("#notice-close", "")

	b.do(chromedp.EmulateViewport(700, 240, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.want(`(all("#about")[0].scrollTop = 20, all("#about")[0].scrollTop > 0)`, true)
	b.tap(".line", "2024-03-09")
	b.want(`inView(".line[aria-selected=true]", "2024-03-09") && inView("#remove", "") && all("#about")[0].scrollTop`, 0)
	b.tap(".panes button", "Text")
	b.tap(".time", "of 9 March")
	b.shows(".kicker", "2024-03-09 morning")
}
