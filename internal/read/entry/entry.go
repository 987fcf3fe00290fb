// Package entry makes the lines that follow from a text's format, whatever its
// grammar: one for each entry of a log or a chat, and one for each message. It
// also reads what a message says as of that message's own day and writer.
package entry

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"thence/document"
	"thence/internal/read/layout"
)

// Lines are those that the blocks of a document call for.
type Lines []line

type line struct {
	block int
	words document.Span // that it tells, so that their events need no other line
	lead  document.Span // the word that stands for it among the events
}

// Find returns the lines of doc, which has its sentences, times and events. If
// the events are fixed, a block that holds none of them gets no line.
func Find(doc *document.Document, fixed bool) (lines Lines) {
	for i, b := range doc.Blocks {
		l := line{block: i, words: b.Span}
		if b.Kind == document.Entry {
			l.words = opening(doc, layout.Words(doc.Text, b))
		} else if b.Kind != document.Message {
			continue
		}
		if first, end := eventsIn(doc, l.words); !fixed {
			l.lead = leadOf(doc, l.words, b.Kind == document.Entry)
		} else if first < end {
			l.lead = doc.Events[first].Span
		}
		if l.lead != (document.Span{}) {
			lines = append(lines, l)
		}
	}
	return lines
}

// Unmarked returns the leads that are not yet events of doc.
func (lines Lines) Unmarked(doc *document.Document) (spans []document.Span) {
	for _, l := range lines {
		if first, end := eventsIn(doc, l.lead); first == end {
			spans = append(spans, l.lead)
		}
	}
	return spans
}

// Describe overrules what has been made of the events of doc, wherever the layout
// knows better. It gives entries their Date.
func (lines Lines) Describe(doc *document.Document) {
	nameSpeakers(doc)
	doc.Blocks = slices.Clone(doc.Blocks)
	isLead := map[string]bool{}
	for _, l := range lines {
		b, worth := &doc.Blocks[l.block], fold(doc, l.words)
		lead, end := eventsIn(doc, l.lead)
		if lead == end { // A pin has removed it.
			continue
		}
		e := &doc.Events[lead]
		e.Status, e.Worth, e.AttributedTo = document.Happened, worth, ""
		if isLead[e.ID] = true; b.Kind == document.Message || isLead[e.SameAs] {
			e.SameAs = ""
		}
		if b.Kind == document.Message {
			e.Summary, e.Worth = wrote(*b), document.Notable
			continue
		}
		e.Summary = ownWords(doc, *b, l.words)
		if t, ok := l.stamp(doc); !ok {
			continue
		} else if _, known := doc.Times[t].Bounds(); known {
			b.Date = doc.Times[t].Value
		} else { // No date will show its clock.
			e.Summary = strings.Join(strings.Fields(doc.Times[t].Text), " ") + " " + e.Summary
		}
	}
}

// fold takes their lines from the events in some words, and returns the worth of one that tells them all.
func fold(doc *document.Document, words document.Span) document.Worth {
	worth := document.Notable
	for e, end := eventsIn(doc, words); e < end; e++ {
		if doc.Events[e].Worth == document.Key {
			worth = document.Key
		}
		doc.Events[e].Worth = ""
	}
	return worth
}

// eventsIn returns the run of events that overlap span.
func eventsIn(doc *document.Document, span document.Span) (first, end int) {
	first = sort.Search(len(doc.Events), func(i int) bool { return doc.Events[i].End > span.Start })
	for end = first; end < len(doc.Events) && doc.Events[end].Start < span.End; {
		end++
	}
	return first, end
}

// timesIn returns the times that overlap span, and the index of the first.
func timesIn(doc *document.Document, span document.Span) ([]document.Time, int) {
	first := sort.Search(len(doc.Times), func(i int) bool { return doc.Times[i].End > span.Start })
	end := sort.Search(len(doc.Times), func(i int) bool { return doc.Times[i].Start >= span.End })
	return doc.Times[first:max(first, end)], first
}

// sentencesIn returns those that overlap span.
func sentencesIn(doc *document.Document, span document.Span) []document.Sentence {
	first := sort.Search(len(doc.Sentences), func(i int) bool { return doc.Sentences[i].Span().End > span.Start })
	end := sort.Search(len(doc.Sentences), func(i int) bool { return doc.Sentences[i].Span().Start >= span.End })
	return doc.Sentences[first:max(first, end)]
}

// opening returns all the words of a short entry, and the first sentences of a long one.
func opening(doc *document.Document, words document.Span) document.Span {
	const short, shortest = 160, 25 // bytes
	if words.End-words.Start <= short {
		return words
	}
	for _, s := range sentencesIn(doc, words) {
		if end := s.Span().End; end-words.Start >= shortest {
			return document.Span{Start: words.Start, End: min(end, words.End)}
		}
	}
	return words
}

// leadOf chooses the word that is said to happen when a block was written. For
// an entry that is its main event, unless the entry denies it, foretells it or
// gives it another date. Then, as for a message, it is a word that is no event.
func leadOf(doc *document.Document, words document.Span, isEntry bool) document.Span {
	times, _ := timesIn(doc, words)
	wantsEvent := isEntry && !slices.ContainsFunc(times, func(t document.Time) bool {
		return (t.Type == document.Date || t.Type == document.TimeOfDay) && !strings.HasSuffix(t.Value, "_REF")
	})
	var best document.Span
	bestMerit := -1
	for _, s := range sentencesIn(doc, words) {
		for i, w := range s {
			if inTimes, _ := timesIn(doc, w.Span); !w.Overlaps(words) || len(inTimes) > 0 {
				continue
			}
			first, end := eventsIn(doc, w.Span)
			span, merit := w.Span, 0
			isFit := wantsEvent && !isUnreal(s, i)
			switch {
			case first < end && isFit && w.Head == document.Root:
				span, merit = doc.Events[first].Span, 5
			case isFit && w.POS == "VERB" && w.Head == document.Root:
				merit = 4
			case first < end && isFit:
				span, merit = doc.Events[first].Span, 3
			case first < end:
				span = doc.Events[first].Span
			case strings.ContainsFunc(w.Text, unicode.IsLetter):
				merit = 2
			}
			if merit > bestMerit {
				best, bestMerit = span, merit
			}
		}
		if bestMerit >= 3 {
			break
		}
	}
	return best
}

// isUnreal reports whether word i has a negation, a modal or "to".
func isUnreal(s document.Sentence, i int) bool {
	return slices.ContainsFunc(s, func(w document.Word) bool {
		return w.Head == i && (w.Tag == "MD" || w.Tag == "TO" || slices.Contains([]string{"not", "n't", "n’t", "never", "no"}, strings.ToLower(w.Text)))
	})
}
