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

// answerTextWriter shows a list as the chronology's own lines, and any other
// answer over the sentences that it rests on.
type answerTextWriter struct {
	w       io.Writer
	opts    Options
	started bool
}

func (a *answerTextWriter) Write(entry Entry) error {
	if entry.Err != nil {
		return nil
	}
	return a.write(document.MergedAnswers{Documents: []*document.Document{entry.Doc}, Answers: entry.Doc.Answers})
}

func (*answerTextWriter) Close() error { return nil }

func (a *answerTextWriter) write(all document.MergedAnswers) error {
	var buf bytes.Buffer
	for i, answer := range all.Answers {
		if a.started {
			buf.WriteByte('\n')
		}
		if a.started = true; a.opts.Many && !a.opts.Merge && i == 0 {
			fmt.Fprintf(&buf, "== %s\n", nameOf(all.Documents[0]))
		}
		a.paragraph(&buf, "", Plain(answer.Question))
		a.paragraph(&buf, gap, Plain(answer.Text))
		if answer.Kind == document.AnswerEvents && len(answer.Lines) > 1 {
			a.list(&buf, answer)
		} else {
			a.quote(&buf, answer, all.Documents)
		}
		if answer.Omitted > 0 {
			a.paragraph(&buf, gap+gap, fmt.Sprintf("… and %d events further off (thence timeline shows them)", answer.Omitted))
		}
	}
	_, err := a.w.Write(buf.Bytes())
	return err
}

func (a *answerTextWriter) cite(s document.Source) string {
	if a.opts.Merge || s.Event.Pinned.Added {
		return Plain(place{Source: s}.String())
	}
	return Plain(s.Cite())
}

// list writes a line for each happening. It leaves out minor ones as the
// chronology does, but never the nearest.
func (a *answerTextWriter) list(buf *bytes.Buffer, answer document.Answer) {
	isOf := func(l document.Line, f document.Finding) bool {
		return slices.ContainsFunc(l.Sources, func(s document.Source) bool { return s.Index == f.Index && s.Event.ID == f.ID })
	}
	lines := slices.DeleteFunc(slices.Clone(answer.Lines), func(l document.Line) bool {
		return l.Worth == document.Minor && !a.opts.showsAll() && !isOf(l, answer.Events[0])
	})
	dates, width := make([]string, len(lines)), 0
	for i, l := range lines {
		if l.IsReal() || l.When.Unit != document.NoUnit {
			dates[i] = l.When.Label
		}
		if dates[i] != "" {
			width = max(width, columns(dates[i]+gap))
		}
	}
	for i, l := range lines {
		r := row{Line: l, places: mapped(l.Sources, func(s document.Source) place { return place{Source: s} })}
		notes := r.notes()
		if !l.IsReal() {
			notes = append(notes, r.section())
		}
		if slices.ContainsFunc(answer.Events, func(f document.Finding) bool { return f.Confidence <= document.GuessConfidence && isOf(l, f) }) {
			notes = append(notes, "probably")
		}
		text := l.Summary
		if len(notes) > 0 {
			text += " (" + strings.Join(notes, ", ") + ")"
		}
		sources := mapped(l.Sources, a.cite)
		a.paragraph(buf, gap+gap+pad(dates[i], width), Plain(text)+" ["+strings.Join(sources, ", ")+"]")
	}
	if minor := len(answer.Lines) - len(lines); minor > 0 {
		a.paragraph(buf, gap+gap, fmt.Sprintf("… and %d minor (--all shows them)", minor))
	}
}

// quote writes the sentences that hold an answer's events, wherever they are told.
func (a *answerTextWriter) quote(buf *bytes.Buffer, answer document.Answer, docs []*document.Document) {
	for _, mates := range bySentence(answer.Events) {
		doc := docs[mates[0].Index]
		if mates[0].Start == len(doc.Text) {
			a.paragraph(buf, gap+gap, chronology.AddedSource)
			continue
		}
		source := document.Source{Document: nameOf(doc), Place: chronology.NewPlaces(doc).At(mates[0].Start)}
		a.paragraph(buf, gap+gap+a.cite(source)+gap, marked(doc.Text, mates, answer.Kind))
	}
	for _, l := range answer.Lines {
		for _, s := range l.Sources {
			if len(l.Sources) > 1 && !slices.ContainsFunc(answer.Events, func(f document.Finding) bool { return f.Index == s.Index && f.ID == s.Event.ID }) {
				a.paragraph(buf, gap+gap+a.cite(s)+gap, Plain(s.Sentence))
			}
		}
	}
}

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
	index := map[[2]int]int{}
	for _, f := range findings {
		key := [2]int{f.Index, f.Sentence.Start}
		if _, ok := index[key]; !ok {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], f)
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
