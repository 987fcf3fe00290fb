package export

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/solve/chronology"
)

// maxCited is the most sentences that an answer shows in full by default.
const maxCited = 10

// answerTextWriter shows each answer over the sentences that hold its events.
type answerTextWriter struct {
	w       io.Writer
	opts    Options
	started bool
}

func (a *answerTextWriter) Write(entry Entry) error {
	if entry.Err != nil {
		return nil
	}
	var buf bytes.Buffer
	places, events := chronology.NewPlaces(entry.Doc), entry.Doc.EventsByID()
	for i, answer := range entry.Doc.Answers {
		if a.started {
			buf.WriteByte('\n')
		}
		if a.started = true; a.opts.Many && i == 0 {
			fmt.Fprintf(&buf, "== %s\n", nameOf(entry.Doc))
		}
		a.paragraph(&buf, "", Plain(answer.Question))
		a.paragraph(&buf, gap, Plain(answer.Text))

		cited := bySentence(answer.Events)
		all := len(cited)
		if all > maxCited && !a.opts.showsAll() { // Keep those that the answer's line tells of.
			cited = slices.DeleteFunc(cited, func(mates []document.Finding) bool {
				return !slices.ContainsFunc(mates, func(f document.Finding) bool {
					return strings.Contains(answer.Text, Plain(events[f.ID].Summary))
				})
			})
			cited = cited[:min(len(cited), maxCited)]
		}
		for _, mates := range cited {
			a.paragraph(&buf, gap+gap+places.At(mates[0].Start).Cite()+gap, marked(entry.Doc.Text, mates, answer.Kind))
		}
		if len(cited) < all {
			a.paragraph(&buf, gap+gap, fmt.Sprintf("… and %d more (--all shows them)", all-len(cited)))
		}
		if answer.Omitted > 0 {
			a.paragraph(&buf, gap+gap, fmt.Sprintf("… and %d events further off (thence timeline shows them)", answer.Omitted))
		}
	}
	_, err := a.w.Write(buf.Bytes())
	return err
}

func (*answerTextWriter) Close() error { return nil }

// paragraph writes text after a lead, and wraps it there on a terminal.
func (a *answerTextWriter) paragraph(buf *bytes.Buffer, lead, text string) {
	lines := []string{text}
	if room := a.opts.Width - columns(lead); room >= minTextColumns {
		lines = wrap(text, room, columns)
	}
	fmt.Fprintln(buf, lead+strings.Join(lines, "\n"+pad("", columns(lead))))
}

// bySentence groups findings, in the order of each sentence's first.
func bySentence(findings []document.Finding) [][]document.Finding {
	var groups [][]document.Finding
	index := map[document.Span]int{}
	for _, f := range findings {
		if _, ok := index[f.Sentence]; !ok {
			index[f.Sentence], groups = len(groups), append(groups, nil)
		}
		groups[index[f.Sentence]] = append(groups[index[f.Sentence]], f)
	}
	return groups
}

// marked returns the sentence of the findings with each in brackets, and a
// question mark on those that a list only guesses.
func marked(text string, findings []document.Finding, kind document.AnswerKind) string {
	findings = slices.SortedFunc(slices.Values(findings), func(a, b document.Finding) int { return a.Start - b.Start })
	sentence := findings[0].Sentence
	var b strings.Builder
	at := min(sentence.Start, findings[0].Start)
	first := findings[0].Start - at
	for _, f := range findings {
		if f.Start < at {
			continue
		}
		b.WriteString(text[at:f.Start] + "[" + f.Text)
		if kind == document.AnswerEvents && f.Confidence <= document.GuessConfidence {
			b.WriteByte('?')
		}
		b.WriteByte(']')
		at = f.End
	}
	b.WriteString(text[at:max(at, sentence.End)])
	bracketed := document.Document{Text: b.String()}
	return Plain(bracketed.Quote(document.Span{End: b.Len()}, document.Span{Start: first}, document.QuoteMargin))
}
