package document

import "thence/internal/schema"

// MarshalJSON gives the JSON of "thence timeline --format json", whose offsets
// count Unicode code points. It leaves out Links, and the words' tags and trees.
func (d Document) MarshalJSON() ([]byte, error) {
	at := schema.NewCodePoints(d.Text).FromByte
	out := schema.Document{
		Schema: schema.Version, ID: schema.ID{Text: d.ID, Numeric: d.NumericID}, Text: d.Text,
		Date: nullable(d.Date), DateOrder: d.DateOrder,
		Timeline: append([][]string{}, d.Timeline...), Chronology: mapped(d.Lines, Line.shape), Answers: answerShapes(d.Answers, &d),
	}
	out.Blocks = mapped(d.Blocks, func(b Block) schema.Block {
		return schema.Block{
			Kind: string(b.Kind), Start: at(b.Start), End: at(b.End), Level: b.Level, Page: b.Page, Line: b.Line, Date: b.Date, Speaker: b.Speaker,
			Quoted: b.Quoted, To: b.To, Subject: b.Subject,
		}
	})
	out.Sentences = mapped(d.Sentences, func(s Sentence) schema.Sentence { return s.shape(at) })
	out.Entities = mapped(d.Entities, func(e Entity) schema.Entity {
		return schema.Entity{Name: e.Name, Person: e.Person, Mentions: mapped(e.Mentions, func(s Span) schema.Mention {
			return schema.Mention{Start: at(s.Start), End: at(s.End)}
		})}
	})
	out.Events = mapped(d.Events, func(e Event) schema.Event { return e.shape(at) })
	out.Times = mapped(d.Times, func(t Time) schema.Time {
		return schema.Time{ID: t.ID, Text: t.Text, Start: at(t.Start), End: at(t.End), Type: string(t.Type), Value: t.Value}
	})
	out.Relations = mapped(d.Relations, func(r Relation) schema.Relation {
		return schema.Relation{From: r.From, To: r.To, Type: string(r.Type), Confidence: schema.Rounded(r.Confidence), Basis: string(r.Basis)}
	})
	out.Warnings = mapped(d.Warnings, func(w Warning) schema.Warning {
		return schema.Warning{Code: w.Code, Message: w.Message, Span: optional(w.Span, at)}
	})
	if d.File != "" || len(d.Pages) > 0 {
		out.Source = &schema.Source{File: d.File, Pages: mapped(d.Pages, at)}
	}
	return schema.Marshal(out, "", "")
}

// MarshalJSON spells the line as in the "chronology" of a document's JSON.
func (l Line) MarshalJSON() ([]byte, error) { return schema.Marshal(l.shape(), "", "") }

func (l Line) shape() schema.Line {
	return schema.Line{
		When: l.When.Label, Summary: l.Summary, Status: string(l.Status), Worth: string(l.Worth),
		Earliest: nullable(l.Earliest), Latest: nullable(l.Latest), Until: l.Until.Label, Offset: l.Offset.shape(),
		Inferred: l.Inferred, Guessed: l.Guessed, AttributedTo: l.AttributedTo,
		Conflicts: mapped(l.Conflicts, func(c Conflict) schema.Conflict {
			return schema.Conflict{Kind: string(c.Kind), Accounts: mapped(c.Accounts, func(a Account) schema.Account { return schema.Account(a) })}
		}),
		Sources: mapped(l.Sources, func(s Source) schema.Place {
			return schema.Place{
				Document: s.Document, Event: s.Event.ID, Start: s.Characters.Start, End: s.Characters.End,
				Line: s.Line, Page: s.Page, Heading: s.Heading, Paragraph: s.Paragraph, Sentence: s.Sentence,
				Author: s.Author, Date: s.Date,
			}
		}),
	}
}

func (e Event) shape(at func(int) int) schema.Event {
	return schema.Event{
		ID: e.ID, Text: e.Text, Start: at(e.Start), End: at(e.End),
		Summary: e.Summary, Class: string(e.Class), Status: string(e.Status), Worth: string(e.Worth),
		Earliest: nullable(e.Earliest), Latest: nullable(e.Latest),
		EndEarliest: e.EndEarliest, EndLatest: e.EndLatest, Offset: e.Offset.shape(), Inferred: e.Inferred,
		AttributedTo: e.AttributedTo, SameAs: e.SameAs, Pinned: schema.Pinned(e.Pinned),
		Reasons: mapped(e.Reasons, func(r Reason) schema.Reason {
			return schema.Reason{
				Basis: string(r.Basis), Text: r.Text, Confidence: schema.Rounded(r.Confidence),
				Mentions: append([]string{}, r.Mentions...), Span: optional(r.Span, at),
			}
		}),
	}
}

// offsetUnits spells the units of an Offset.
var offsetUnits = map[Unit]string{Day: "days", Second: "seconds"}

func (o Offset) shape() *schema.Offset {
	if o.IsZero() {
		return nil
	}
	return &schema.Offset{Label: o.Label, Origin: o.Origin, From: o.From, Earliest: o.Earliest, Latest: o.Latest, Unit: offsetUnits[o.Unit]}
}

func optional(span Span, at func(int) int) schema.Span {
	if span == (Span{}) {
		return schema.Span{}
	}
	return schema.Span{Start: new(at(span.Start)), End: new(at(span.End))}
}

func nullable(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

// mapped applies f to each item. The result is never nil, so JSON shows [].
func mapped[From, To any](items []From, f func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}
