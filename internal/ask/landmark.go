package ask

import (
	"cmp"
	"fmt"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/model/form"
)

// A landmark is an event or a stretch of time that other events are placed against.
type landmark interface {
	place(e *event) placing
	fmt.Stringer
}

// A placing says how an event lies against a landmark. Each confidence is 0 for
// no, at most document.GuessConfidence for a guess, and more for what is known.
type placing struct {
	side    side    // of its start against the landmark's, in the timeline
	starts  float64 // that it starts on that side
	apart   float64 // that one is over before the other starts
	overlap float64 // that they share some time
	hint    float64 // the same, from no more than their sharing a sentence
	lasts   float64 // that it starts before a date, and is still going on at the writing
}

const (
	guess = document.GuessConfidence
	hint  = 0.4
)

func isKnown(confidence float64) bool { return confidence > guess }

// confidence says how surely the phase of the event lies within the limit.
func (p placing) confidence(l limit, f form.Phase) float64 {
	switch {
	case l.side == during && (f == form.Start || f == form.Finish) && p.side == before:
		return 0
	case l.side == during && f == form.Finish:
		return min(p.overlap, guess)
	case l.side != before && f == form.Course && p.lasts > 0:
		return p.lasts
	case l.side == during:
		return max(p.overlap, p.hint)
	case l.side == after && (f == form.Course || f == form.Finish) && p.side != after:
		return min(p.overlap, guess) // it was still going on
	case p.side != l.side:
		return 0
	case f == form.Start || f == form.Course || l.side == after && f == form.Finish || l.inclusive:
		return p.starts
	case p.overlap > 0:
		return 0
	case f == form.Finish:
		return max(p.apart, guess)
	}
	return p.starts
}

// landmark returns what the object of a limit names, or else the answer that
// says why there is none.
func (t *Text) landmark(l limit) (landmark, *document.Answer) {
	if at := l.object.date(); at != nil {
		return t.newStretch(l, *at), nil
	}
	m, failure := t.findLandmark(l)
	if failure != nil {
		return nil, failure
	}
	if s := t.offsetFrom(m.event, l); s != nil && isKnown(m.certainty()) {
		return s, nil
	}
	return t.newPivot(m), nil
}

func (t *Text) findLandmark(l limit) (referent, *document.Answer) {
	if t.isPassage {
		m, ok := t.quoted(l.object)
		if rest := l.object.without(lexicon.Ending); (!ok || m.chance < 1) && l.side == after && len(rest.content()) > 0 { // after the fire, or after it ended
			m, ok = t.quoted(rest)
		}
		if ok && (m.standsIn || !l.object.hangsOnName() || !t.namesAnother(l.object, m.event)) {
			return m, nil
		}
	}
	m, failure := t.find(l.object, presumedLogit)
	if words := m.asked.content(); m.event != nil && len(words) == 1 && !words[0].isIn(m.own()) && words[0].isIn(t.termsIn(m.sentence)) {
		if word, ok := t.standIn(words, m.sentence, m.sentence+1); ok && word.side != during { // "He left after the scandal."
			return word, nil
		}
	}
	return m, failure
}

// A pivot is an event as a landmark.
type pivot struct {
	referent
	text *Text
	end  *event // that tells of its end, if one does
	// These say, by point, how surely it lies on that side of the event's.
	beforeStart, afterStart, afterEnd, beforeEnd []float64
}

func (t *Text) newPivot(m referent) *pivot {
	t.parse(m.sentence)
	n, at := t.network, 2*m.index
	return &pivot{m, t, t.endOf(m.event), reach(n.earlier, at), reach(n.later, at), reach(n.later, at+1), reach(n.earlier, at+1)}
}

// isNamedBy reports whether e is the pivot, or only says that it took place.
func (x *pivot) isNamedBy(e *event) bool {
	w, verb := x.text.head(x.event), e.term
	isItsVerb := e.sentence == x.sentence && w.Head == e.word && w.Rel == "nsubj" && (verb.is(lexicon.Starting) || verb.is("happen occur"))
	return !x.standsIn && (e.lead == x.lead || e == x.end || isItsVerb)
}

func (x *pivot) place(e *event) placing {
	if x.standsIn && e.rank == x.rank {
		return placing{side: x.side, starts: guess, overlap: choose(x.side == during, guess, 0)}
	}
	p := placing{side: side(cmp.Compare(e.rank, x.rank))}
	first, second, at := e, x.event, 2*e.index
	switch p.side {
	case before:
		p.starts, p.apart, p.overlap = x.beforeStart[at], x.beforeStart[at+1], x.afterStart[at+1]
	case after:
		first, second = second, first
		p.starts, p.apart, p.overlap = x.afterStart[at], x.afterEnd[at], x.beforeEnd[at]
	default:
		p.overlap = max(guess, min(x.beforeStart[at], x.afterStart[at]))
	}
	if first.hasStarted() && second.Status == document.Future {
		p.starts = max(p.starts, statusConfidence)
	}
	p.starts = max(p.starts, guess)
	switch {
	case p.apart > 0:
		p.overlap = 0
	case p.overlap == 0 && p.side == after && x.end != nil && e.rank < x.end.rank:
		p.overlap = guess
	case p.overlap == 0 && (first.Status == document.Ongoing && second.hasStarted() || x.text.accompanies(e, x.event) || x.text.accompanies(x.event, e)):
		p.overlap = guess
	case e.sentence == x.sentence && e.hasStarted() == x.hasStarted():
		p.hint = hint
	}
	if !isKnown(x.certainty()) { // It may be another event that was meant.
		p.starts, p.apart, p.overlap = min(p.starts, guess), min(p.apart, guess), min(p.overlap, guess)
	}
	return p
}

// accompanies reports whether grammar puts a at the time of b: "b during a", "b
// while a", or a is the subject of b, as in "the fire destroyed". A noun may be
// another mention of a.
func (t *Text) accompanies(a, b *event) bool {
	if !t.isPassage && a.sentence != b.sentence {
		return false
	}
	s, isNoun := t.sentences[b.sentence], t.head(a).POS == "NOUN"
	for i, w := range s {
		isA := a.sentence == b.sentence && a.word == i
		switch {
		case w.Head != b.word:
		case isA && w.Rel == "nsubj", (isA || isNoun && t.termsIn(b.sentence)[i].isFormOf(a.term)) && t.hasMarker(b.sentence, i, lexicon.Accompanying):
			return true
		}
	}
	return a.sentence == b.sentence && s[b.word].Head == a.word && s[b.word].Rel == "acl:relcl" && t.hasMarker(b.sentence, b.word, "that which")
}
