package order

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"thence/document"
	"thence/internal/read/anchor"
)

// longDocument has one event a line, "went on DATE", with a date on every
// dated-th, and noisy judgements of each event against the next few.
func longDocument(events, dated, neighbours int) (*document.Document, []Judgement) {
	random := rand.New(rand.NewPCG(3, 3))
	doc := &document.Document{Date: "2024-09-12"}
	var text []byte
	var judgements []Judgement
	word := func(s, pos string, head int, rel string) document.Word {
		text = append(append(text, '\n'), s...)
		return document.Word{Span: document.Span{Start: len(text) - len(s), End: len(text)}, Text: s, Lemma: s, POS: pos, Tag: "VBD", Head: head, Rel: rel}
	}
	for i := range events {
		s := document.Sentence{word("went", "VERB", document.Root, "root")}
		doc.Events = append(doc.Events, document.Event{ID: fmt.Sprint("e", i+1), Span: s[0].Span, Status: document.Happened})
		if i%dated == 0 {
			value := time.Date(1900, 1, random.IntN(40000), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
			s = append(s, word("on", "ADP", 2, "case"), word(value, "NUM", 0, "obl"))
			at := document.Time{ID: fmt.Sprint("t", i+1), Span: s[2].Span, Type: document.Date}
			at.SetValue(value)
			doc.Times = append(doc.Times, at)
		}
		doc.Sentences = append(doc.Sentences, s)
		for j := max(0, i-neighbours); j < i; j++ {
			p := random.Float64()
			judgements = append(judgements, first(j+1, i+1, p))
		}
	}
	doc.Text = string(text)
	return doc, judgements
}

func BenchmarkSolve(b *testing.B) {
	for _, size := range [][3]int{{700, 10, 20}, {7000, 10, 20}, {7000, 7000, 20}, {50000, 1, 4}} {
		b.Run(fmt.Sprintf("events=%d/dates=%d", size[0], size[0]/size[1]), func(b *testing.B) {
			doc, judgements := longDocument(size[0], size[1], size[2])
			for b.Loop() {
				fresh := *doc
				fresh.Events = slices.Clone(doc.Events)
				if err := Solve(b.Context(), &fresh, anchor.Find(&fresh, nil), judgements, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkExplain(b *testing.B) {
	for _, events := range []int{700, 7000} {
		b.Run(fmt.Sprint("events=", events), func(b *testing.B) {
			doc, judgements := longDocument(events, 10, 20)
			for b.Loop() {
				fresh := *doc
				fresh.Events = slices.Clone(doc.Events)
				if err := Explain(b.Context(), &fresh, anchor.Find(&fresh, nil), judgements, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestRelationsGrowLinearly(t *testing.T) {
	doc, judgements := longDocument(2000, 10, 20)
	if err := Solve(t.Context(), doc, anchor.Find(doc, nil), judgements, nil); err != nil || len(doc.Relations) > 3*len(doc.Events) {
		t.Errorf("%d relations for %d events", len(doc.Relations), len(doc.Events))
	}
}
