package order

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"thence/document"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

func oneOf[T any](t *rapid.T, values ...T) T { return rapid.SampledFrom(values).Draw(t, "choice") }

const noSuchDay = "2024-02-30"

// drawValue draws values that lie close together, so that they conflict often.
func drawValue(t *rapid.T) string {
	day := oneOf(t, "2024-02-28", "2024-02-29", "2024-03-01", "2024-03-02")
	clock := oneOf(t, "T00:00", "T00:30", "T06", "T09:14", "T09:14:30", "T12:00", "T18:45:01.5", "T23:59")
	zone := oneOf(t, "Z", "Z", "+05:30", "-08:00", "+14:00", "-12:00")
	return oneOf(t, day, day, day+clock, day+clock+zone, day+clock+zone, day+oneOf(t, "TMO", "TAF", "TNI", "T24:00"),
		oneOf(t, "2024", "2024-02", "2024-03", "2024-W09", "2024-W09-WE", "2024-Q1", "2024-WI", "202", "20", "2023"),
		oneOf(t, "", "PAST_REF", "P2D", "PT5M", "XXXX-03-01", "XXXX-XX-XX"+clock, noSuchDay, "BC0044", "0001", "9999"))
}

func drawDocument(t *rapid.T) *document.Document {
	doc := &document.Document{Date: oneOf(t, "", "2024-03-01", "2024-03-01T09:14:00", "2024-02-29T23:00:00-08:00")}
	for i := range rapid.IntRange(1, 14).Draw(t, "events") {
		doc.Events = append(doc.Events, document.Event{
			ID: fmt.Sprint("e", i+1),
			Status: oneOf(t, document.Happened, document.Happened, document.Ongoing, document.Future,
				document.Negated, document.Hypothetical),
			Class:  oneOf(t, document.Occurrence, document.Reporting, document.State),
			SameAs: oneOf(t, "", "", "", "", fmt.Sprint("e", rapid.IntRange(0, i+2).Draw(t, "same"))),
		})
	}
	for i := range rapid.IntRange(1, 8).Draw(t, "times") {
		kind := oneOf(t, document.Date, document.TimeOfDay, document.Duration)
		at := document.Time{ID: fmt.Sprint("t", i+1), Type: kind}
		at.SetValue(drawValue(t))
		doc.Times = append(doc.Times, at)
	}
	return doc
}

func drawJudgements(t *rapid.T, doc *document.Document) []Judgement {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Judgement {
		event := rapid.IntRange(0, len(doc.Events)-1)
		from, to := event.Draw(t, "from"), oneOf(t, event.Draw(t, "to"), event.Draw(t, "to"), len(doc.Events), Writing)
		s, i := StartOdds{}, IntervalOdds{}
		*oneOf(t, &s.Before, &s.After, &s.Before, &s.After, &s.Equal) = oneOf(t, 1, 0.95, 0.85, 0.4)
		*oneOf(t, &i.Before, &i.After, &i.Includes, &i.IsIncluded, &i.Simultaneous) = oneOf(t, 1, 0.95, 0.85, 0.4)
		return NewJudgement(from, to, s, i)
	}), oneOf(t, 0, 10, 40), 80).Draw(t, "judgements")
}

func drawEvidence(t *rapid.T, doc *document.Document) (found anchor.Evidence) {
	event, time := rapid.IntRange(0, len(doc.Events)-1), rapid.IntRange(0, len(doc.Times)-1)
	confidence := rapid.SampledFrom([]float64{anchor.Stated, anchor.Implied, anchor.Plausible, anchor.Hinted})
	for range rapid.IntRange(0, 14).Draw(t, "ties") {
		kind := oneOf(t, anchor.During, anchor.During, anchor.Begins, anchor.NotBefore, anchor.NotAfter, anchor.Before, anchor.After)
		found.Ties = append(found.Ties, anchor.Tie{
			Event: event.Draw(t, "event"), Time: time.Draw(t, "time"), Kind: kind, Near: oneOf(t, true, false),
			Confidence: confidence.Draw(t, "confidence"),
		})
	}
	for range rapid.IntRange(0, 4).Draw(t, "inferred") {
		found.Ties = append(found.Ties, anchor.Tie{
			Event: event.Draw(t, "event"), Time: oneOf(t, time.Draw(t, "time"), anchor.Writing), Kind: oneOf(t, anchor.During, anchor.NotBefore, anchor.Before),
			Grain: oneOf(t, 0, timex.Day, timex.Month, timex.Year), Source: anchor.FromContext, Confidence: oneOf(t, 0.93, anchor.Firm, anchor.Hinted),
		})
	}
	for range rapid.IntRange(0, 6).Draw(t, "links") {
		l := anchor.Link{
			First: event.Draw(t, "first"), Second: event.Draw(t, "second"), Ended: oneOf(t, true, false),
			Gap: oneOf(t, "", "PT5S", "PT5M", "PT20H", "P1D", "P1W", "P1M", "P9000Y", "PXD"), Confidence: confidence.Draw(t, "confidence"),
		}
		if l.First != l.Second {
			found.Links = append(found.Links, l)
		}
	}
	for range rapid.IntRange(0, 4).Draw(t, "ends") {
		end := anchor.End{Event: event.Draw(t, "event"), Kind: oneOf(t, anchor.AtTime, anchor.AfterStart), By: time.Draw(t, "time"), Confidence: anchor.Stated}
		if other := event.Draw(t, "other"); other < end.Event {
			end.Kind, end.By = anchor.AtEvent, other
		}
		found.Ends = append(found.Ends, end)
	}
	for range rapid.IntRange(0, 6).Draw(t, "counts") {
		least := oneOf(t, 0.0, 1, 2, 5, 9000)
		d := timex.Distance{Least: least, Most: least + oneOf(t, 0.0, 0, 3), Unit: oneOf(t, timex.Minute, timex.Day, timex.Day, timex.Month, timex.Year), Back: oneOf(t, true, false)}
		c := anchor.Count{
			Event: event.Draw(t, "counted"), Label: d.String(), Follows: oneOf(t, false, false, true),
			Origin: anchor.Origin{Event: oneOf(t, event.Draw(t, "origin"), 0, anchor.Unnamed), Name: "admission"},
		}
		c.Earliest, c.Latest = d.Periods()
		found.Counts = append(found.Counts, c)
	}
	if first, later := event.Draw(t, "first"), event.Draw(t, "later"); first < later {
		found.Clashes = [][2]int{{first, later}}
		found.Leanings = []anchor.Leaning{{First: first, Second: later, Odds: oneOf(t, -2.0, 2)}}
	}
	return found
}

func checkResult(t *rapid.T, doc *document.Document) {
	linked := *doc
	linked.Relations, linked.Timeline = doc.Links, nil
	if fault := pointsOf(&linked).cycle(); fault != "" {
		t.Fatalf("in the links, %s\n%+v", fault, doc)
	}
	if fault := contradiction(doc); fault != "" {
		t.Fatalf("%s\n%+v", fault, doc)
	}
	for _, e := range doc.Events {
		if len(e.Reasons) > maxReasons || slices.ContainsFunc(e.Reasons, func(r document.Reason) bool { return strings.Contains(r.Text, "%!") }) {
			t.Fatalf("%s has the reasons %+v", e.ID, e.Reasons)
		}
	}
	checkOffsets(t, doc)
	if len(doc.Events) > 1 && len(doc.Relations) == 0 {
		t.Fatalf("no relation at all\n%+v", doc)
	}
}

// checkOffsets fails unless the timeline has events in the order that their offsets give.
func checkOffsets(t *rapid.T, doc *document.Document) {
	events := doc.EventsByID()
	for rank, group := range doc.Timeline {
		for _, a := range group {
			for _, b := range slices.Concat(doc.Timeline[:rank+1]...) {
				if apart, ok := doc.Apart(events[a], events[b]); ok && (apart.Earliest > 0 || events[b].Offset.Earliest > events[b].Offset.Latest) {
					t.Fatalf("%s starts %+v after %s, but not on the timeline\n%+v", b, apart, a, doc)
				}
			}
		}
	}
}

func TestAnyEvidenceGivesAConsistentResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			doc := drawDocument(t)
			found, judgements := drawEvidence(t, doc), drawJudgements(t, doc)
			again := *doc
			again.Events = slices.Clone(doc.Events)
			solve(t.Context(), doc, found, judgements).explain(nil)
			checkResult(t, doc)
			if slices.ContainsFunc(doc.Events, func(e document.Event) bool { return e.Reasons == nil }) {
				t.Fatalf("an event has no reason\n%+v", doc)
			}
			if solve(t.Context(), &again, found, judgements).explain(nil); !cmp.Equal(*doc, again) {
				t.Fatalf("two runs differ:\n%s", cmp.Diff(*doc, again))
			}
		}
	})
}

// drawParse gives doc a text of cue words, with heads that need not form a tree.
func drawParse(t *rapid.T, doc *document.Document) []document.Sentence {
	var sentences []document.Sentence
	var words []document.Word
	for range rapid.IntRange(1, 5).Draw(t, "sentences") {
		s := make(document.Sentence, rapid.IntRange(1, 9).Draw(t, "words"))
		for i := range s {
			text := oneOf(t, "on", "after", "before", "since", "until", "between", "and", "to", "of", "end", "the", "day",
				"then", "later", "follow", "by", "begin", "schedule", "for", "when", "had", "not", ":", "-", "#", "09:14", "May", "last", "blaze", "fire", "stay", "during", "that", "kill", "die", "a",
				"3", "days", "admission", "admitted", "history", "age", "born", "next", "POD", "patient", "ago", "post-op", "earlier")
			s[i] = document.Word{
				Span: document.Span{Start: len(doc.Text), End: len(doc.Text) + len(text)}, Text: text, Lemma: text,
				POS: oneOf(t, "VERB", "NOUN", "ADV"), Tag: oneOf(t, "VBD", "VBG", "NN", "NN"), Head: rapid.IntRange(-1, len(s)-1).Draw(t, "head"),
				Rel: oneOf(t, "obl", "nmod", "case", "mark", "conj", "advcl", "advmod", "xcomp", "ccomp", "nsubj", "obj", "cop", "aux", "det", "acl"),
			}
			doc.Text += text + oneOf(t, " ", "\n")
		}
		sentences, words = append(sentences, s), append(words, s...)
	}
	starts := func(n int) []int {
		return slices.Sorted(slices.Values(rapid.SliceOfN(rapid.IntRange(0, len(words)-1), n, n).Draw(t, "places")))
	}
	for i, w := range starts(len(doc.Events)) {
		doc.Events[i].Span = words[w].Span
	}
	for i, w := range starts(len(doc.Times)) {
		doc.Times[i].Span = document.Span{Start: words[w].Start, End: words[min(w+oneOf(t, 0, 0, 1), len(words)-1)].End}
		doc.Times[i].Text = doc.Text[doc.Times[i].Start:doc.Times[i].End]
	}
	return sentences
}

func TestAnyParseGivesAConsistentResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			doc := drawDocument(t)
			doc.Sentences = drawParse(t, doc)
			if err := Explain(t.Context(), doc, anchor.Find(doc, nil), drawJudgements(t, doc), nil); err != nil {
				t.Fatal(err)
			}
			checkResult(t, doc)
		}
	})
}
