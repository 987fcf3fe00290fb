package page_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"thence/document"
	"thence/internal/files/export"
	"thence/internal/solve/chronology"
)

func spanOf(text, word string) document.Span {
	start := strings.Index(text, word)
	return document.Span{Start: start, End: start + len(word)}
}

// A happening is a sentence "Someone WORD a thing." and the bounds of its event.
type happening struct{ word, earliest, latest string }

func documentOf(happenings ...happening) *document.Document {
	doc := &document.Document{}
	var text strings.Builder
	for i, h := range happenings {
		id, start, summary := fmt.Sprint("e", i+1), text.Len()+len("Someone "), "Someone "+h.word+" a thing"
		text.WriteString(summary + ". ")
		doc.Events = append(doc.Events, document.Event{
			ID: id, Span: document.Span{Start: start, End: start + len(h.word)}, Text: h.word, Summary: summary,
			Status: document.Happened, Earliest: h.earliest, Latest: h.latest,
		})
		doc.Timeline = append(doc.Timeline, []string{id})
	}
	doc.Text = text.String()
	return doc
}

func openCopy(t *testing.T, doc *document.Document) *tab {
	t.Helper()
	doc.ReadDates()
	doc = chronology.Whole(doc) // which gives it lines
	var html strings.Builder
	w, err := export.New("html", &html, export.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(w.Write(export.Entry{Doc: doc}), w.Close()); err != nil {
		t.Fatal(err)
	}
	return newTab(t, fileURL(t, html.String()))
}

func TestDrawnToScale(t *testing.T) {
	doc := documentOf(
		happening{"built", "1950-01-01", "1950-01-01"}, happening{"sold", "1960-01-01", "1960-01-01"},
		happening{"lost", "", ""}, happening{"found", "", ""},
		happening{"broke", "1980-01-01", "1980-01-01"}, happening{"mended", "1990-01-01", "1999-12-31"},
	)
	doc.Events[0].SetEnds(document.ParseWindow("1980-01-01", "1980-01-01"))
	b := openCopy(t, doc)
	b.want(`Math.abs(markOf("built", ".lasting").right - x("broke")) < 1`, true)
	b.want(`((x("broke") - x("sold")) / (x("sold") - x("built"))).toFixed(1)`, "2.0")
	b.want(`(markOf("mended").width / (x("sold") - x("built"))).toFixed(1)`, "1.0")
	b.want(`Math.abs(box(".tick", "1960").x - x("sold")) < 1`, true)
	b.want(`x("sold") < x("lost", ".guess") && x("lost", ".guess") < x("found", ".guess") && x("found", ".guess") < x("broke")`, true)
	b.want(`all(".tick").every((tick, i, ticks) => !i || ticks[i - 1].getBoundingClientRect().right < tick.getBoundingClientRect().left)`, true)
}

func TestTheLegendExplainsTheMarksThatAreDrawn(t *testing.T) {
	dated := happening{"sold", "1960-01-01", "1960-01-01"}
	b := openCopy(t, documentOf(dated, happening{"lost", "1962-01-01", ""}))
	b.want(`all(".line .mark.after").length + " " + texts(".legend li")`, "1 dated|within|no earlier than|by order only")
	b = openCopy(t, documentOf(happening{"built", "", "1958-01-01"}, dated))
	b.want(`all(".line .mark.before").length + " " + texts(".legend li")`, "1 dated|within|no later than|by order only")
}

func TestFoldedEventsCanBeSeen(t *testing.T) {
	doc := documentOf(happening{"built", "", ""}, happening{"made", "", ""}, happening{"sold", "", ""})
	doc.Events[1].SameAs = "e1"
	const lines = `order("built", "made", "sold")`
	b := openCopy(t, doc)
	b.want(lines, "built sold")
	b.click(".event", "made")
	b.shows(".line[aria-selected=true]", "made")
	b.press(kb.Escape)
	b.want(lines, "built sold")
	b.click("#all", "")
	b.want(lines, "built made sold")
}

func TestCopyShowsMarkupAsText(t *testing.T) {
	const markup = `</script></title></noscript><!--<script>document.title = "run"</script><img src=x>{{data}}&amp;`
	doc := documentOf(happening{markup, "2024-01-01", "2024-01-01"})
	doc.ID, doc.Events[0].AttributedTo, doc.Warnings = markup, markup, []document.Warning{{Message: markup}}
	doc.Events[0].Reasons = []document.Reason{{Basis: markup, Text: markup, Confidence: 0.5}}
	doc.Text += "\u202e"
	b := openCopy(t, doc)
	b.click(".event", "")
	for _, selector := range []string{"#title", ".event", ".summary", ".notes", ".warning", "#about h2", ".reasons"} {
		b.shows(selector, markup)
	}
	b.want(`[document.images.length, document.scripts.length, performance.getEntriesByType("resource").length, texts(".passage").includes("\u202e")]`, "0,2,0,false")

	disableScripts := func(disabled bool) {
		_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: disabled})
		b.must(err)
	}
	disableScripts(true)
	defer disableScripts(false)
	b.do(chromedp.Reload())
	b.shows("noscript pre", "2024-01-01  Someone "+markup)
}

func TestTwoThousandEvents(t *testing.T) {
	happenings := make([]happening, 2000)
	for i := range happenings {
		date := time.Date(2000, 1, 1+3*i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		happenings[i] = happening{fmt.Sprintf("moved%04d", i), date, date}
	}
	doc := documentOf(happenings...)
	b := openCopy(t, doc)
	const isSmall = `all(".line").length <= 160 && all(".event").length <= 400`
	b.shows(".count", "1–24 of 2,000 lines")
	b.want(`x("moved0010") - x("moved0000") > 50`, true)
	b.click(".line", "moved0000")
	b.want(isSmall, true)
	b.want(`all(".passage").map(e => e.textContent).join("").length`, len(doc.Text))

	b.press(kb.End)
	b.want(`inView(".line[aria-selected=true]", "moved1999") && inView(".event.selected", "moved1999")`, true)
	b.want(`all(".line", "moved0000").length + " " + (all(".line").length < 60)`, "0 true")
	b.value(`(window.changes = 0, new MutationObserver(list => changes += list.filter(change => change.target.matches("#lines, #lines > *")).length).observe(all("#lines")[0], {childList: true, subtree: true}))`)
	b.press(kb.ArrowUp)
	b.want(`[texts(".event.selected"), changes]`, "moved1998,0")

	b.value(`(pane => pane.scrollTop = pane.scrollHeight / 2)(all("#text")[0])`)
	b.click(".event", "moved1000")
	b.want(`inView(".line[aria-selected=true]", "moved1000")`, true)
	b.want(isSmall, true)
}
