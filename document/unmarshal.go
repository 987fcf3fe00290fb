package document

import (
	"encoding/json"
	"errors"
	"fmt"

	"thence/internal/schema"
)

// UnmarshalJSON reads what MarshalJSON and "thence timeline" write. It refuses
// JSON of a newer schema.
func (d *Document) UnmarshalJSON(data []byte) error {
	// The version is read alone, since a newer schema may change any other field.
	var head struct {
		Schema int
		Error  string
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return err
	}
	switch {
	case head.Schema > schema.Version:
		return fmt.Errorf("schema %d is newer than schema %d, the last that this version of Thence reads", head.Schema, schema.Version)
	case head.Error != "":
		return errors.New(head.Error)
	case head.Schema < 1: // The first release stored a document by the names of its fields.
		type fields Document
		err := json.Unmarshal(data, (*fields)(d))
		d.ReadDates()
		return err
	}
	var in schema.Document
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	points := schema.NewCodePoints(in.Text)
	r := reader{points: points, length: points.FromByte(len(in.Text))}
	if doc := r.document(in); r.err == nil {
		*d = doc
	}
	return r.err
}

// A reader turns the shapes of JSON into a document, and keeps the first fault.
type reader struct {
	points schema.CodePoints
	length int // of the text, in code points
	err    error

	sentencesEnd int // of those read so far
}

func (r *reader) document(in schema.Document) Document {
	d := Document{ID: in.ID.Text, NumericID: in.ID.Numeric, Text: in.Text, Date: orEmpty(in.Date), DateOrder: in.DateOrder, Timeline: in.Timeline}
	d.Blocks = listed(in.Blocks, func(b schema.Block) Block {
		return Block{
			Kind: BlockKind(b.Kind), Span: r.span("a block", b.Start, b.End), Level: b.Level, Page: b.Page, Line: b.Line, Date: b.Date, Speaker: b.Speaker,
			Quoted: b.Quoted, To: b.To, Subject: b.Subject,
		}
	})
	d.Sentences = listed(in.Sentences, func(s schema.Sentence) Sentence { return r.sentence(s, in.Text) })
	d.Entities = listed(in.Entities, func(e schema.Entity) Entity {
		return Entity{Name: e.Name, Person: e.Person, Mentions: listed(e.Mentions, func(m schema.Mention) Span { return r.span(e.Name, m.Start, m.End) })}
	})
	d.Events = listed(in.Events, r.event)
	d.Times = listed(in.Times, func(t schema.Time) Time {
		return Time{ID: t.ID, Span: r.span(t.ID, t.Start, t.End), Text: t.Text, Type: TimeType(t.Type), Value: t.Value}
	})
	d.Relations = listed(in.Relations, func(r schema.Relation) Relation {
		return Relation{From: r.From, To: r.To, Type: RelationType(r.Type), Confidence: r.Confidence, Basis: Basis(r.Basis)}
	})
	d.ReadDates()
	if in.Chronology != nil {
		events := d.EventsByID()
		d.Lines = mapped(in.Chronology, func(l schema.Line) Line { return r.line(l, events, &d) })
		InOneZone(d.Lines)
	}
	d.Answers = listed(in.Answers, r.answer)
	for i, a := range in.Answers {
		events := d.EventsByID()
		d.Answers[i].Lines = listed(a.Lines, func(l schema.Line) Line { return r.line(l, events, &d) })
	}
	d.Warnings = listed(in.Warnings, func(w schema.Warning) Warning {
		return Warning{Code: w.Code, Message: w.Message, Span: r.optional("warning "+w.Code, w.Span)}
	})
	if in.Source != nil {
		d.File, d.Pages = in.Source.File, listed(in.Source.Pages, func(at int) int { return r.span("page", at, at).Start })
	}
	return d
}

func (r *reader) event(e schema.Event) Event {
	return Event{
		ID: e.ID, Span: r.span(e.ID, e.Start, e.End), Text: e.Text,
		Summary: e.Summary, Class: EventClass(e.Class), Status: Status(e.Status), Worth: Worth(e.Worth),
		Earliest: orEmpty(e.Earliest), Latest: orEmpty(e.Latest),
		EndEarliest: e.EndEarliest, EndLatest: e.EndLatest, Offset: r.offset(e.Offset), Inferred: e.Inferred,
		AttributedTo: e.AttributedTo, SameAs: e.SameAs, Pinned: Pinned(e.Pinned),
		Reasons: listed(e.Reasons, func(in schema.Reason) Reason {
			return Reason{
				Basis: Basis(in.Basis), Text: in.Text, Confidence: in.Confidence, Mentions: append([]string(nil), in.Mentions...),
				Span: r.optional("a reason of "+e.ID, in.Span),
			}
		}),
	}
}

func (r *reader) line(in schema.Line, events map[string]Event, d *Document) Line {
	if len(in.Sources) != 1 || events[in.Sources[0].Event].ID == "" {
		r.fail("the line %.40q must have one of the document's events as its source", in.Summary)
		return Line{}
	}
	p := in.Sources[0]
	l := Line{
		Until: events[p.Event].Until(), Earliest: orEmpty(in.Earliest), Latest: orEmpty(in.Latest), Inferred: in.Inferred, Guessed: in.Guessed,
		Summary: in.Summary, Status: Status(in.Status), Worth: Worth(in.Worth), AttributedTo: in.AttributedTo,
		Sources: []Source{{
			Document: p.Document, Event: events[p.Event], Characters: Span{p.Start, p.End}, Sentence: p.Sentence,
			Author: p.Author, Date: p.Date,
			Place: Place{Page: p.Page, Line: p.Line, Heading: p.Heading, Paragraph: p.Paragraph},
		}},
	}
	l.Starts, l.Offset = ParseWindow(l.Earliest, l.Latest), r.offset(in.Offset)
	l.When = d.When(Event{Span: events[p.Event].Span, Starts: l.Starts, Offset: l.Offset})
	return l
}

func (r *reader) offset(in *schema.Offset) Offset {
	if in == nil {
		return Offset{}
	}
	for unit, name := range offsetUnits {
		if name == in.Unit {
			return Offset{Label: in.Label, Origin: in.Origin, From: in.From, Earliest: in.Earliest, Latest: in.Latest, Unit: unit}
		}
	}
	r.fail("an offset must count days or seconds, not %.20q", in.Unit)
	return Offset{}
}

func (r *reader) answer(a schema.Answer) Answer {
	findings := listed(a.Events, func(f schema.Finding) Finding {
		return Finding{
			ID: f.ID, Span: r.span("an answer", f.Start, f.End), Text: f.Text,
			Sentence: r.span("an answer", f.SentenceStart, f.SentenceEnd), Confidence: f.Confidence,
		}
	})
	return Answer{Question: a.Question, Kind: AnswerKind(a.Kind), Text: a.Answer, Confidence: a.Confidence, Events: findings, Omitted: a.Omitted}
}

func (r *reader) span(name string, start, end int) Span {
	if start < 0 || end < start || end > r.length {
		r.fail("%s: offsets %d to %d are not within the text's %d characters", name, start, end, r.length)
	}
	return Span{r.points.ToByte(start), r.points.ToByte(end)}
}

func (r *reader) optional(name string, span schema.Span) Span {
	if span.Start == nil || span.End == nil {
		return Span{}
	}
	return r.span(name, *span.Start, *span.End)
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// listed is like mapped, but gives nil for no items.
func listed[From, To any](items []From, f func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	return mapped(items, f)
}

func orEmpty(s *string) string {
	if s == nil {
		return ""
	}
	return *s
}
