package ask

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/model/form"
)

// A search is a question for a list of events, with its limits resolved.
type search struct {
	query
	filter
	landmarks []landmark      // one for each limit
	concerned map[*event]bool // the happenings of the party, if it names one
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
	hits := t.hits(s)
	if len(hits) == 0 && len(s.words) > 0 && len(s.limits) > 0 && !t.isPassage { // The text has other words for "which rulings".
		s.words = nil
		hits = t.hits(s)
	}
	if t.opts.Reader != nil {
		var err error
		if hits, err = t.consult(ctx, s, hits); err != nil {
			return document.Answer{}, err
		}
	}
	if !t.isPassage {
		hits = onlyLines(hits)
	}
	if end := s.wantedEnd(); end != during && s.end == during && !t.isPassage && s.pivot() != nil {
		hits = s.next(hits)
	} else if end != during {
		hits = t.outermost(s, hits, end)
	}
	return t.tell(s, hits), nil
}

func (t *Text) hits(s *search) (hits []hit) {
	for _, e := range t.events {
		if confidence := t.judge(s, e); confidence > 0 {
			hits = append(hits, hit{e, confidence})
		}
	}
	return hits
}

// onlyLines returns the hits that have a line, or all if none has.
func onlyLines(hits []hit) []hit {
	lined := slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return h.Worth == "" })
	return choose(len(lined) > 0, lined, hits)
}

func (t *Text) newSearch(q query) (*search, *document.Answer) {
	s := &search{query: q, filter: newFilter(q)}
	if len(q.limits) == 0 && q.isCut {
		return nil, new(unknown("The question does not say which event it means."))
	}
	isStrange := func(w token) bool { return w.POS != "VERB" && !t.hasTerm(w) }
	if i := slices.IndexFunc(s.words, isStrange); i >= 0 && (len(q.party) > 0 || len(q.limits) == 0 || s.words[i].isName()) {
		return nil, new(unknown(fmt.Sprintf("The text does not mention %q.", s.words[i].Text)))
	}
	s.party = slices.DeleteFunc(slices.Clone(s.party), func(w token) bool { return lexicon.List("DET PRON PUNCT ADV").Has(w.POS) })
	if len(s.party) > 0 && (len(q.limits) == 0 || !t.isPassage) {
		s.concerned, s.words = t.concerning(s.party), nil
		if len(q.limits) == 0 && slices.Contains(s.statuses, document.Happened) { // It asks for their whole chronology.
			s.statuses = []document.Status{document.Happened, document.Ongoing, document.Future, document.Negated, document.Hypothetical}
		}
	}
	var failure *document.Answer
	s.limits, s.landmarks, failure = t.resolve(q.limits)
	if x := s.pivot(); x != nil && x.Status == document.Future && q.Mood == form.Past && s.limits[0].side == after && !t.isPassage {
		s.statuses = moodStatuses[form.Any] // Only plans can follow a plan.
	}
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
		if i == 1 && limits[0].side == after && l.side == before {
			t.enclose(landmarks)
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

// enclose takes, for "between X and Y", the likeliest two that have a line between them.
func (t *Text) enclose(landmarks []landmark) {
	const least = 0.05
	x, isEvent := landmarks[0].(*pivot)
	y, isAlso := landmarks[1].(*pivot)
	if !isEvent || !isAlso || x.options == nil || y.options == nil {
		return
	}
	for _, p := range pairs(x.referent, y.referent, t.countable) {
		isBetween := func(e *event) bool { return e.Worth != "" && e.isReal() && compare(p.a, e) < 0 && compare(e, p.b) < 0 }
		if p.chance >= least && slices.ContainsFunc(t.events, isBetween) {
			landmarks[0], landmarks[1] = t.newPivot(x.taking(p.a)), t.newPivot(y.taking(p.b))
			return
		}
	}
}

// judge says how surely the timeline makes e an answer, or 0 if it does not.
func (t *Text) judge(s *search, e *event) float64 {
	confidence := t.admits(s, e)
	if confidence == 0 || s.names(e) {
		return 0
	}
	if len(s.limits) == 0 {
		confidence = min(confidence, statusConfidence)
	}
	phase := s.Phase
	if phase == form.Finish && e.term.is(lexicon.Ending) { // An "ended" is dated by the end.
		phase = form.Whole
	}
	for i, l := range s.limits {
		placed := s.landmarks[i].place(e)
		within := placed.confidence(l, phase)
		if x, ok := s.landmarks[i].(*pivot); ok && within == 0 && l.side != during && phase == form.Whole && !t.isPassage && side(cmp.Compare(compare(e, x.event), 0)) == l.side {
			if placed.side == during || l.side == after && x.end == nil && placed.overlap < statusConfidence {
				within = guess // The chronology has it on that side, and they are not sure to overlap.
			}
		}
		confidence = min(confidence, within)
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

// few is how many lines can be called the nearest.
const few = 3

// next keeps, for "right after X", the few lines that are nearest. Which of
// them is the very next is seldom known, and seldom all that was wanted.
func (s *search) next(hits []hit) []hit {
	hits = s.nearestFirst(hits)[:min(len(hits), few)]
	slices.SortFunc(hits, func(a, b hit) int { return compare(a.event, b.event) })
	return hits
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
	x, confidence := t.newPivot(certain(edge.event)), 1.0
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
	if lined := slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return !h.isListed() }); len(lined) > 0 {
		return lined
	}
	return hits
}

const maxFindings = 500 // in one answer

// nearest keeps the n hits that are nearest the landmark.
func (s *search) nearest(hits []hit, n int) []hit {
	if len(s.limits) == 1 && s.limits[0].side == before {
		return hits[max(0, len(hits)-n):]
	}
	return hits[:min(n, len(hits))]
}
