package export

import (
	"fmt"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/schema"
)

// sentenceMargin is how many bytes are quoted on each side of a reason's event.
const sentenceMargin = 100

// remarksOn returns the remarks on each event of doc that has a line and any.
func remarksOn(doc *document.Document, opts Options) map[string]remarks {
	f := remarker{doc: doc, events: doc.EventsByID()}
	for _, w := range doc.Warnings {
		if strings.HasPrefix(w.Code, "conflicting_") {
			f.contradictions = append(f.contradictions, w)
		}
	}
	all := map[string]remarks{}
	for _, l := range doc.Lines {
		e := l.Sources[0].Event
		if opts.NoReasons {
			e.Reasons = nil
		}
		if r := (remarks{f.reasons(e), f.conflicts(e)}); r.reasons != nil || r.conflicts != nil {
			all[e.ID] = r
		}
	}
	return all
}

type remarker struct {
	doc            *document.Document
	events         map[string]document.Event
	contradictions []document.Warning
}

// reasons spells an event's reasons for a reader. Those that rest on the model
// get its confidence, and the sentence that it read.
func (f remarker) reasons(e document.Event) (lines []string) {
	var quoted []document.Span
	for _, r := range e.Reasons {
		line := Plain(r.Text)
		isJudged := r.Basis == document.ByModel || r.Basis == document.ByGuess && r.Confidence > 0
		if isJudged {
			line += fmt.Sprintf(" Confidence %.2f.", min(schema.Rounded(r.Confidence), 0.99))
		}
		if other, ok := f.eventWithin(r); ok && isJudged && !slices.Contains(quoted, r.Span) {
			quoted = append(quoted, r.Span)
			line += " See “" + Plain(f.doc.Quote(r.Span, other, sentenceMargin)) + "”"
		}
		lines = append(lines, line)
	}
	return lines
}

// conflicts returns the warnings of contradictions whose words hold the event.
func (f remarker) conflicts(e document.Event) (messages []string) {
	for _, w := range f.contradictions {
		if w.Span.Overlaps(e.Span) {
			messages = append(messages, Plain(w.Message))
		}
	}
	return messages
}

// eventWithin returns the last event that a reason mentions, if its span holds it.
func (f remarker) eventWithin(r document.Reason) (document.Span, bool) {
	if len(r.Mentions) == 0 {
		return document.Span{}, false
	}
	span := f.events[r.Mentions[len(r.Mentions)-1]].Span
	return span, span.Overlaps(r.Span)
}

// reasons returns those of all the row's places, which are named if there are several.
func (r row) reasons() (lines []string) {
	for _, p := range r.places {
		if p.reasons == nil {
			continue
		}
		for _, line := range slices.Concat(p.reasons, mapped(p.conflicts, func(m string) string { return "Warning: " + m + "." })) {
			if len(r.places) > 1 {
				line = p.String() + ": " + line
			}
			lines = append(lines, line)
		}
	}
	return lines
}
