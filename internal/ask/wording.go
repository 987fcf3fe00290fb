package ask

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/document"
	"thence/internal/english/lexicon"
)

// An answer is stated plainly from the first confidence up, and is "probable" from the second.
const sure, likely = 0.85, document.GuessConfidence

// hedged puts the doubt that a confidence leaves in front of a claim.
func hedged(confidence float64, claim string) string {
	switch {
	case confidence >= sure:
		return capitalized(claim)
	case confidence >= likely:
		return "Probably " + claim
	}
	return "Perhaps " + claim
}

func unknown(line string) document.Answer {
	return document.Answer{Kind: document.AnswerUnknown, Text: line}
}

// about returns an answer that rests on the given events.
func (t *Text) about(kind document.AnswerKind, confidence float64, line string, events ...*event) document.Answer {
	answer := document.Answer{Kind: kind, Text: line, Confidence: choose(kind == document.AnswerUnknown, 0, confidence)}
	events = slices.Compact(slices.SortedFunc(slices.Values(events), compare))
	for _, e := range events {
		answer.Events = append(answer.Events, t.finding(e, confidence))
	}
	answer.Lines = t.linesOf(events)
	return answer
}

// linesOf returns the chronology's lines for events, in its order.
func (t *Text) linesOf(events []*event) (lines []document.Line) {
	var numbers []int
	for _, e := range events {
		if e.lead != nil {
			numbers = append(numbers, e.lead.lines...)
		}
	}
	for _, i := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
		lines = append(lines, t.doc.Lines[i])
	}
	return lines
}

// withRival adds to an answer about r the other happening that may be meant, if any.
func (t *Text) withRival(answer document.Answer, r referent) document.Answer {
	if other := r.rival(); other != nil {
		answer.Text += " Or you may mean: " + other.told() + "."
		answer.Events = append(answer.Events, t.finding(other.event, other.chance*(1-r.absent)))
		answer.Lines = t.linesOf([]*event{r.event, other.event})
	}
	return answer
}

// denied answers a question that takes for granted what the text denies.
func (t *Text) denied(e *event) document.Answer {
	return t.about(document.AnswerUnknown, statusConfidence, "The text says otherwise: "+e.told()+".", e)
}

// told tells an event with its date, and all that keeps it from being a fact.
func (e *event) told() string { return e.summary() + e.notes(e.date()) }

// named is told, for the middle of a sentence.
func (e *event) named() string { return `"` + e.summary() + `"` + e.notes(e.date()) }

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
	if source := strings.Join(strings.Fields(e.AttributedTo), " "); lexicon.List("he she they it").Has(source) {
		notes = append(notes, source+" said")
	} else if source != "" {
		notes = append(notes, "according to "+source)
	}
	for _, c := range e.conflicts {
		notes = append(notes, fmt.Sprint("sources conflict on the ", c.Kind))
	}
	if notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" }); len(notes) == 0 {
		return ""
	}
	return " (" + strings.Join(notes, ", ") + ")"
}

// String says which event a phrase was taken to mean.
func (r referent) String() string {
	if r.standsIn {
		return fmt.Sprintf("%q (not found as an event, and placed by its sentence)", r.asked.String())
	}
	return r.named()
}

// caveat points out the names that were asked about and that the text lacks.
func caveat(referents ...referent) string {
	var names []string
	for _, r := range referents {
		if len(r.strange) > 0 {
			names = append(names, fmt.Sprintf("%q", r.strange.String()))
		}
	}
	if names == nil {
		return ""
	}
	return " The text does not mention " + strings.Join(names, " or ") + "."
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
