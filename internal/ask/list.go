package ask

import (
	"context"
	"fmt"
	"slices"

	"thence/document"
)

// A search is a question for a list of events, with its limits resolved.
type search struct {
	query
	filter
	landmarks []landmark // one for each limit
}

// A hit is an event that answers a search.
type hit struct {
	*event
	confidence float64
}

func (t *Text) list(ctx context.Context, q query) (document.Answer, error) {
	s, failure := t.newSearch(q)
	if failure != nil {
		return *failure, nil
	}
	var hits []hit
	for _, e := range t.events {
		if confidence := t.judge(s, e); confidence > 0 {
			hits = append(hits, hit{e, confidence})
		}
	}
	if t.opts.Reader != nil {
		var err error
		if hits, err = t.consult(ctx, s, hits); err != nil {
			return document.Answer{}, err
		}
	}
	if end := s.wantedEnd(); end != during {
		hits = t.outermost(s, hits, end)
	}
	return t.tell(s, hits), nil
}

func (t *Text) newSearch(q query) (*search, *document.Answer) {
	s := &search{query: q, filter: newFilter(q.subject)}
	if len(q.limits) == 0 && q.subject.at(len(q.subject)-1, "before after during afterwards since") {
		return nil, new(unknown("The question does not say which event it means."))
	}
	if len(q.limits) == 0 {
		s.filter = s.alone()
	}
	if i := slices.IndexFunc(s.topic, func(w token) bool { return w.POS != "VERB" && !t.hasTerm(w) }); i >= 0 {
		return nil, new(unknown(fmt.Sprintf("The text does not mention %q.", s.topic[i].Text)))
	}
	var failure *document.Answer
	s.limits, s.landmarks, failure = t.resolve(q.limits)
	return s, failure
}

// resolve finds the landmark of each limit. "Two days after X" becomes a limit
// to that day.
func (t *Text) resolve(limits []limit) ([]limit, []landmark, *document.Answer) {
	limits = slices.Clone(limits)
	landmarks := make([]landmark, len(limits))
	for i, l := range limits {
		var failure *document.Answer
		if landmarks[i], failure = t.landmark(l); failure != nil {
			return nil, nil, failure
		}
		switch at := landmarks[i].(type) {
		case *stretch:
			if !at.isPlaced() {
				return nil, nil, new(unknown(fmt.Sprintf("The text does not say: it puts nothing at %q, and has no date of writing to count that from.", at.name)))
			}
			if l.object.date() == nil {
				limits[i].side = during
			}
		case *pivot:
			limits[i].inclusive = l.inclusive && len(limits) == 1
		}
	}
	return limits, landmarks, nil
}

// judge says how surely the timeline makes e an answer, or 0 if it does not.
func (t *Text) judge(s *search, e *event) float64 {
	confidence := t.admits(s.filter, e)
	if confidence == 0 || s.names(e) {
		return 0
	}
	if len(s.limits) == 0 {
		confidence = min(confidence, statusConfidence)
	}
	phase := s.phase
	if phase == finish && t.term(e).is(ending) { // An "ended" is dated by the end.
		phase = whole
	}
	for i, l := range s.limits {
		confidence = min(confidence, s.landmarks[i].place(e).confidence(l, phase))
		if _, isEvent := s.landmarks[i].(*pivot); isEvent && l.offset != "" {
			confidence = min(confidence, guess) // No dates say how far apart they are.
		}
	}
	return confidence
}

// names reports whether e is an event that the question itself names.
func (s *search) names(e *event) bool {
	return slices.ContainsFunc(s.landmarks, func(l landmark) bool {
		x, ok := l.(*pivot)
		return ok && x.isNamedBy(e)
	})
}

// wantedEnd says whether only the first of the hits is asked for, or only the last.
func (s *search) wantedEnd() side {
	if s.end == during && len(s.limits) > 0 && s.limits[0].adjacent {
		return -s.limits[0].side
	}
	return s.end
}

// outermost keeps the first or the last group of hits that has a line in the
// chronology. That it is outermost is known only if every other is known to be
// further in.
func (t *Text) outermost(s *search, hits []hit, end side) []hit {
	lined := withLines(hits)
	if len(lined) == 0 {
		return nil
	}
	related := s.related(lined)
	edge := related[choose(end == after, len(related)-1, 0)]
	if edge.index < 0 {
		return []hit{edge}
	}
	x, confidence := t.newPivot(match{event: edge.event}), 1.0
	var kept []hit
	for _, h := range lined {
		if h.rank == edge.rank {
			kept = append(kept, h)
		} else if h.index >= 0 {
			p := x.place(h.event)
			confidence = min(confidence, choose(p.side == end, guess, p.starts))
		}
	}
	for i := range kept {
		kept[i].confidence = min(kept[i].confidence, confidence)
	}
	return kept
}

// related leaves out the guesses from far parts of the text, if any hit is left.
// The timeline may put such an event next to another by mere chance.
func (s *search) related(hits []hit) []hit {
	const reach = 3 // sentences
	x := s.pivot()
	related := slices.DeleteFunc(slices.Clone(hits), func(h hit) bool {
		return x != nil && !isKnown(h.confidence) && max(h.sentence-x.sentence, x.sentence-h.sentence) > reach
	})
	return choose(len(related) > 0, related, hits)
}

// withLines returns the hits that the chronology shows, or all if it shows none.
func withLines(hits []hit) []hit {
	if lined := slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return !h.hasLine }); len(lined) > 0 {
		return lined
	}
	return hits
}

const (
	maxFindings = 500 // in one answer
	maxTold     = 6   // in its line
)

// nearest keeps the n hits that are nearest the landmark.
func (s *search) nearest(hits []hit, n int) []hit {
	if len(s.limits) == 1 && s.limits[0].side == before {
		return hits[max(0, len(hits)-n):]
	}
	return hits[:min(n, len(hits))]
}
