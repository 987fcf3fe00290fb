package ask

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"thence/document"
	"thence/internal/english/inflect"
	"thence/internal/english/segment"
	"thence/internal/solve/chronology"
)

// A part is one of the documents in a joined one.
type part struct {
	doc    *document.Document
	start  int    // of its text
	prefix string // of its ids
}

func (t *Text) partAt(at int) int {
	return sort.Search(len(t.parts), func(i int) bool { return t.parts[i].start > at }) - 1
}

// join returns a document with its sentences, whose Lines and Timeline are the
// merged chronology of docs.
func join(docs []*document.Document, merger chronology.Merger) (*document.Document, []part) {
	if len(docs) == 1 {
		return worded(docs[0]), []part{{doc: docs[0]}}
	}
	joined := new(document.Document)
	merger.Filter.Least = document.Minor
	var text strings.Builder
	var latest document.When
	parts := make([]part, len(docs))
	for i, doc := range docs {
		parts[i] = part{doc, text.Len(), fmt.Sprint(i, ":")}
		own := worded(doc)
		text.WriteString(own.Text + "\n\n")
		parts[i].add(own, joined)
		merger.Add(doc)
		if written := doc.Written(); written.To.After(latest.To) {
			latest, joined.Date = written, doc.Date
		}
	}
	joined.Text, joined.Lines = text.String(), merger.View().Lines
	unite(joined, parts)
	joined.Timeline = interleave(joined.Lines, parts)
	return joined, parts
}

// worded returns a copy of doc in which every event is in a sentence. A line that
// was added by hand gets one after the text, of its own words.
func worded(doc *document.Document) *document.Document {
	own := *chronology.Whole(doc)
	own.Sentences, own.Events = slices.Clip(own.Sentences), slices.Clone(own.Events)
	for i, e := range own.Events {
		if !e.Pinned.Added {
			continue
		}
		s, start := slices.Concat(segment.Split(e.Summary+" .")...), len(own.Text)+1
		for w := range s {
			s[w].Start, s[w].End = s[w].Start+start, s[w].End+start
		}
		verb := slices.IndexFunc(s, func(w document.Word) bool { return inflect.Plain(w.Text) != w.Text })
		own.Text, own.Sentences, own.Events[i].Span = own.Text+"\n"+e.Summary+" .", append(own.Sentences, s), s[max(0, verb)].Span
	}
	return &own
}

// add appends the layers of the part's worded document.
func (p part) add(own, joined *document.Document) {
	shifted := func(s document.Span) document.Span {
		return document.Span{Start: s.Start + p.start, End: s.End + p.start}
	}
	for _, s := range own.Sentences {
		s = slices.Clone(s)
		for i := range s {
			s[i].Span = shifted(s[i].Span)
		}
		joined.Sentences = append(joined.Sentences, s)
	}
	for _, e := range own.Events {
		e.ID, e.Span, e.SameAs = p.prefix+e.ID, shifted(e.Span), choose(e.SameAs == "", "", p.prefix+e.SameAs)
		if e.Offset.From != "" {
			e.Offset.From = p.prefix + e.Offset.From
		} else if !e.Offset.IsZero() { // One patient's day 3 is not another's.
			e.Offset.Origin = p.prefix + e.Offset.Origin
		}
		joined.Events = append(joined.Events, e)
	}
	for _, at := range p.doc.Times {
		at.ID, at.Span = p.prefix+at.ID, shifted(at.Span)
		joined.Times = append(joined.Times, at)
	}
	for _, r := range p.doc.Relations {
		if r.From != document.CreationTimeID && r.To != document.CreationTimeID { // The events' bounds say as much.
			r.From, r.To = p.prefix+r.From, p.prefix+r.To
			joined.Relations = append(joined.Relations, r)
		}
	}
}

// unite makes one happening of the events that a merged line tells, and gives
// the first of them what the line says.
func unite(joined *document.Document, parts []part) {
	numbers := make(map[string]int, len(joined.Events))
	for i, e := range joined.Events {
		numbers[e.ID] = i
	}
	for _, l := range joined.Lines {
		if len(l.Sources) < 2 {
			continue
		}
		var told []int
		for _, s := range l.Sources {
			told = append(told, numbers[parts[s.Index].prefix+s.Event.ID])
		}
		told = slices.Compact(slices.Sorted(slices.Values(told)))
		lead := &joined.Events[told[0]]
		lead.Summary, lead.Worth, lead.AttributedTo = l.Summary, l.Worth, l.AttributedTo
		lead.SetStarts(l.Starts)
		lead.Inferred = l.Inferred
		for _, i := range told[1:] {
			e := &joined.Events[i]
			if first, ok := numbers[e.SameAs]; ok && first > told[0] {
				joined.Events[first].SameAs = lead.ID
			}
			e.SameAs, e.Worth = lead.ID, ""
			joined.Relations = append(joined.Relations, document.Relation{From: lead.ID, To: e.ID, Type: document.StartsWith, Confidence: boundConfidence})
		}
	}
}

// interleave returns a timeline in the order of the real lines. Any other event
// stays behind the line that it follows in its own document.
func interleave(lines []document.Line, parts []part) (timeline [][]string) {
	places := map[string]int{}
	for i, l := range slices.Backward(lines) {
		for _, s := range l.Sources {
			if l.IsReal() {
				places[parts[s.Index].prefix+s.Event.ID] = i
			}
		}
	}
	behind := make([][]string, len(lines)+1)
	groups := make([][]string, len(lines)+1)
	for _, p := range parts {
		ids, at := slices.Concat(p.doc.Timeline...), 0
		if first := slices.IndexFunc(ids, func(id string) bool { _, ok := places[p.prefix+id]; return ok }); first >= 0 {
			at = places[p.prefix+ids[first]]
		}
		for _, id := range ids {
			if line, ok := places[p.prefix+id]; ok {
				at = line + 1
				groups[at] = append(groups[at], p.prefix+id)
			} else {
				behind[at] = append(behind[at], p.prefix+id)
			}
		}
	}
	for i, group := range groups {
		if group != nil {
			timeline = append(timeline, group)
		}
		timeline = slices.AppendSeq(timeline, slices.Chunk(behind[i], 1))
	}
	return timeline
}

// finding returns e as its own document has it.
func (t *Text) finding(e *event, confidence float64) document.Finding {
	index := t.partAt(e.Start)
	p := t.parts[index]
	own := func(s document.Span) document.Span { // What was added by hand has no words in the text.
		return document.Span{Start: min(s.Start-p.start, len(p.doc.Text)), End: min(s.End-p.start, len(p.doc.Text))}
	}
	return document.Finding{
		ID: strings.TrimPrefix(e.ID, p.prefix), Index: index, Span: own(e.Span), Text: e.Text,
		Sentence: own(t.sentences[e.sentence].Span()), Confidence: confidence,
	}
}
