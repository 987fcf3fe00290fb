package thence

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"thence/document"
	"thence/internal/english/segment"
)

// copyGiven checks the events, times and relations of in, and puts them in doc
// under the ids that the result will have.
func copyGiven(doc *document.Document, in Input) error {
	events := make([]mention, len(in.Events))
	for i, e := range in.Events {
		events[i] = mention{i, e.ID, e.Span}
	}
	times := make([]mention, len(in.Times))
	for i, t := range in.Times {
		times[i] = mention{i, t.ID, t.Span}
	}
	ids := newIDs{}
	events, err := ids.number(events, "event", in.Text)
	if err != nil {
		return err
	}
	if times, err = ids.number(times, "time", in.Text); err != nil {
		return err
	}
	ids[document.CreationTimeID] = []string{document.CreationTimeID}

	doc.Events, doc.Times = slices.Clone(in.Events[:0]), slices.Clone(in.Times[:0]) // nil stays nil
	for _, m := range events {
		doc.Events = append(doc.Events, document.Event{ID: m.id, Span: m.span, Class: in.Events[m.index].Class})
	}
	for _, m := range times {
		given := in.Times[m.index]
		doc.Times = append(doc.Times, document.Time{ID: m.id, Span: m.span, Type: given.Type, Value: given.Value})
	}
	for i, r := range in.Relations {
		pin, err := ids.pin(r)
		if err != nil {
			return fmt.Errorf("relation %d: %w", i+1, err)
		}
		doc.Relations = append(doc.Relations, pin)
	}
	return nil
}

// A mention is a given event or time.
type mention struct {
	index int // in the input
	id    string
	span  document.Span
}

// newIDs holds the result's ids by the input's, which need not be unique.
type newIDs map[string][]string

// number returns one mention for each span, in text order and with its new id.
func (ids newIDs) number(mentions []mention, kind, text string) ([]mention, error) {
	for _, m := range mentions {
		if err := checkSpan(text, m.span); err != nil {
			return nil, fmt.Errorf("%s %d: %w", kind, m.index+1, err)
		}
	}
	slices.SortStableFunc(mentions, func(a, b mention) int { return cmp.Or(a.span.Start-b.span.Start, a.span.End-b.span.End) })
	var kept []mention
	for _, m := range mentions {
		if len(kept) == 0 || kept[len(kept)-1].span != m.span {
			kept = append(kept, mention{m.index, kind[:1] + strconv.Itoa(len(kept)+1), m.span})
		}
		if m.id != "" {
			ids[m.id] = append(ids[m.id], kept[len(kept)-1].id)
		}
	}
	return kept, nil
}

func (ids newIDs) pin(r document.Relation) (document.Relation, error) {
	if err := checkType(r.Type); err != nil {
		return r, err
	}
	for _, id := range []string{r.From, r.To} {
		if n := len(ids[id]); n != 1 {
			return r, fmt.Errorf("%d of the given events and times have the id %q", n, id)
		}
	}
	return document.Relation{From: ids[r.From][0], To: ids[r.To][0], Type: r.Type, Confidence: 1, Basis: document.ByPin}, nil
}

func checkType(kind document.RelationType) error {
	switch kind {
	case document.Before, document.StartsBefore, document.StartsWith, document.Includes, document.Simultaneous:
		return nil
	}
	return fmt.Errorf("%q is not a type of relation: choose from before, starts_before, starts_with, includes, simultaneous", kind)
}

func checkSpan(text string, s document.Span) error {
	switch {
	case s.Start < 0 || s.End <= s.Start || s.End > len(text):
		return fmt.Errorf("bytes %d to %d are not a part of the text, which has %d", s.Start, s.End, len(text))
	case !utf8.ValidString(text[s.Start:s.End]):
		return fmt.Errorf("bytes %d to %d cut a character in two", s.Start, s.End)
	case !segment.HasWord(text[s.Start:s.End]):
		return errors.New("it holds no word")
	}
	return nil
}
