package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"thence"
	"thence/document"
	"thence/internal/schema"
)

type linesInput struct {
	About    []string `json:"about,omitempty" nullable:"false" doc:"Keep what concerns any of these people or things."`
	From     string   `json:"from,omitempty" doc:"Keep nothing that is over before this year, month, day or moment."`
	To       string   `json:"to,omitempty" doc:"Keep nothing that starts after this."`
	Worth    string   `json:"worth,omitempty" enum:"key,notable,minor" doc:"The least worth of a line: key gives the fewest, minor gives all. The default is notable."`
	Document string   `json:"document,omitempty" doc:"Keep to one document, such as d1."`
	Offset   int      `json:"offset,omitempty" minimum:"0"`
}

func (s *session) lines(_ context.Context, in linesInput) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entries, err := s.entries(in.Document)
	if err != nil {
		return "", err
	}
	view := thence.View{Worth: document.Worth(in.Worth), About: in.About, From: in.From, To: in.To, DateOrder: thence.DateOrder(s.latest.request.DateOrder)}
	lines, err := thence.Merge(view, documentsOf(entries)...)
	return page("Lines", len(lines), in.Offset, func(i int) string { return cited(lines[i], entries) }), err
}

// told spells a line without its sources.
func told(l document.Line) string {
	var notes []string
	note := func(holds bool, text string) {
		if holds {
			notes = append(notes, text)
		}
	}
	note(l.Status != document.Happened, string(l.Status))
	note(l.Until.Label != "", "until "+l.Until.Label)
	note(l.Inferred, "date inferred")
	note(l.AttributedTo != "", "according to "+brief(l.AttributedTo))
	for _, c := range l.Conflicts {
		var sides []string
		for _, a := range c.Accounts {
			sides = append(sides, brief(a.Says)+" in "+brief(l.Sources[a.Sources[0]].Document))
		}
		note(true, fmt.Sprintf("sources conflict on the %s: %s", c.Kind, strings.Join(sides, "; ")))
	}
	when := l.When.Label
	if !l.IsReal() && l.When.Unit == document.NoUnit { // A mere bound says nothing of what never was.
		when = ""
	} else if l.Guessed {
		when = cmp.Or(when, "?")
	}
	text := when + " | " + brief(l.Summary)
	if len(notes) > 0 {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	return text
}

func cited(l document.Line, entries []*entry) string {
	const most = 4
	var sources []string
	for _, source := range l.Sources[:min(most, len(l.Sources))] {
		e := entries[source.Index]
		sources = append(sources, fmt.Sprintf("%s %s [%s]", e.name(), clip(brief(source.Cite()), 120), e.refTo(source.Characters)))
	}
	if len(l.Sources) > most {
		sources = append(sources, fmt.Sprintf("and %d more", len(l.Sources)-most))
	}
	return told(l) + " | " + strings.Join(sources, ", ")
}

func (e *entry) name() string { return clip(brief(e.input.ID), 200) }

// refTo names characters, not an event, so that a ref outlasts a correction and can be used in a pin.
func (e *entry) refTo(characters document.Span) string {
	return fmt.Sprintf("%s:%d-%d", e.ref, characters.Start, characters.End)
}

type passageInput struct {
	Ref    string `json:"ref" doc:"As in a line, such as d1:7-15: a document and offsets in characters."`
	Margin int    `json:"margin,omitempty" minimum:"1" maximum:"4000" doc:"About how many characters to show on each side. The default is 400."`
}

func (s *session) passage(_ context.Context, in passageInput) (string, error) {
	var number, start, end int
	if _, err := fmt.Sscanf(strings.Trim(in.Ref, "[] "), "d%d:%d-%d", &number, &start, &end); err != nil {
		return "", fmt.Errorf("%q is no ref: give one such as d1:7-15", in.Ref)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	entries, err := s.entries(fmt.Sprintf("d%d", number))
	if err != nil {
		return "", err
	}
	e := entries[0]
	text, points := e.doc.Text, schema.NewCodePoints(e.doc.Text)
	length := points.FromByte(len(text))
	if start < 0 || end < start || end > length {
		return "", fmt.Errorf("%s is not within the document's %d characters", in.Ref, length)
	}
	span, margin := document.Span{Start: points.ToByte(start), End: points.ToByte(end)}, cmp.Or(in.Margin, 400)
	if span.End-span.Start > maxItem {
		return "", fmt.Errorf("%s is too long: name a few words, and widen the margin", in.Ref)
	}
	before := strings.ToValidUTF8(text[max(0, span.Start-margin):span.Start], "")
	after := strings.ToValidUTF8(text[span.End:min(len(text), span.End+margin)], "")
	var reasons []string
	if i := slices.IndexFunc(e.doc.Events, func(event document.Event) bool { return event.Span == span }); i >= 0 {
		for _, reason := range e.doc.Events[i].Reasons {
			reasons = append(reasons, reason.Text)
		}
	}
	return fmt.Sprintf("%s, written %s. Characters %d to %d of %d:\n%s⟦%s⟧%s\n%s", e.name(), cmp.Or(e.doc.Date, "on an unknown day"),
		points.FromByte(span.Start-len(before)), points.FromByte(span.End+len(after)), length,
		before, text[span.Start:span.End], after, some("Reasons", reasons)), nil
}
