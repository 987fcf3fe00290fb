package ask

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/document"
)

func unknown(line string) document.Answer {
	return document.Answer{Kind: document.AnswerUnknown, Text: line}
}

// about returns an answer that is about the given events.
func (t *Text) about(kind document.AnswerKind, confidence float64, line string, events ...*event) document.Answer {
	answer := document.Answer{Kind: kind, Text: line}
	slices.SortStableFunc(events, func(a, b *event) int { return a.rank - b.rank })
	for _, e := range slices.Compact(events) {
		answer.Events = append(answer.Events, t.finding(e, confidence))
	}
	return answer
}

// denied answers a question that takes for granted what the text denies.
func (t *Text) denied(e *event) document.Answer {
	return t.about(document.AnswerUnknown, statusConfidence, "The text says otherwise: "+e.line()+".", e)
}

func (t *Text) finding(e *event, confidence float64) document.Finding {
	return document.Finding{ID: e.ID, Span: e.Span, Text: e.Text, Sentence: t.sentences[e.sentence].Span(), Confidence: confidence}
}

// line tells an event with its date, and all that keeps it from being a fact.
func (e *event) line() string { return e.summary() + e.notes(e.date()) }

// date leaves out the mere bounds of what did not happen, as the chronology does.
func (e *event) date() string {
	return choose(e.isReal() || e.when.Unit != document.NoUnit, e.when.Label, "")
}

func (e *event) summary() string {
	return strings.Join(strings.Fields(cmp.Or(e.Summary, e.Text)), " ")
}

var statusNotes = map[document.Status]string{
	document.Ongoing: "ongoing", document.Future: "planned", document.Negated: "did not happen", document.Hypothetical: "hypothetical",
}

// notes returns, in brackets, the given notes and then e's status and source.
func (e *event) notes(notes ...string) string {
	if e.Inferred && e.date() != "" {
		notes = append(notes, "date inferred")
	}
	notes = append(notes, statusNotes[e.Status])
	if source := strings.Join(strings.Fields(e.AttributedTo), " "); wordList("he she they it").has(source) {
		notes = append(notes, source+" said")
	} else if source != "" {
		notes = append(notes, "according to "+source)
	}
	if notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" }); len(notes) == 0 {
		return ""
	}
	return " (" + strings.Join(notes, ", ") + ")"
}

// String says which event a phrase was taken to mean.
func (m match) String() string {
	if m.standsIn {
		return fmt.Sprintf("%q (not found as an event, and placed by its sentence)", m.missing.String())
	}
	return `"` + m.summary() + `"` + m.notes(m.date(), m.doubt())
}

// doubt says why another event may have been meant, if one may.
func (m match) doubt() string {
	switch {
	case len(m.missing) > 0:
		return fmt.Sprintf("the closest event, though its sentence lacks %q", m.missing.String())
	case len(m.presumed) > 0:
		return fmt.Sprintf("if this is about %q", m.presumed.String())
	case m.rivals > 0:
		return fmt.Sprintf("one of %d events that fit", m.rivals+1)
	}
	return ""
}

func capitalized(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
