package ask

import (
	"fmt"
	"math"

	"thence/document"
	"thence/internal/model/form"
)

// The chance that the chronology has two happenings in the right order: if
// relations or dates give it, if it is a guess, and if it is only the order of the
// text. With these, confidences are near the share of right answers on the dev split.
const knownOrderChance, guessedOrderChance, tiedOrderChance = 0.95, 0.82, 0.7

// chanceOf turns the strength of a placing into the chance that it is right.
func chanceOf(confidence float64) float64 {
	switch {
	case confidence > knownOrderChance:
		return confidence
	case isKnown(confidence):
		return knownOrderChance
	}
	return guessedOrderChance
}

// tellable gives the odds that someone would ask for the order of two happenings.
func tellable(a, b *event) float64 { return choose(a.rank == b.rank, tiedOdds, 1) }

// An order says which of two happenings starts first.
type order struct {
	first, second *event
	isAsAsked     bool // the first is the one that the question names first
	together      bool // they are known to start together
	confidence    float64
	caveat        string
}

// order weighs all that two phrases may mean, and tells of the likeliest pair
// that lies as most of them do. It gives the same pair if they change places.
func (t *Text) order(p, q phrase) (order, *document.Answer) {
	a, b, all, failure := t.findTwo(p, q, tellable)
	if failure != nil {
		return order{}, failure
	}
	for _, r := range []referent{a, b} {
		if r.isDenied() && r.chance >= likely {
			return order{}, new(t.denied(r.event))
		}
	}
	lean := 0.0 // towards a being first
	for _, way := range all {
		lean += choose(compare(way.a, way.b) < 0, way.chance, -way.chance)
	}
	if math.Abs(lean) < 1e-6 {
		return order{}, new(t.about(document.AnswerUnknown, guess, "Each part of the question fits both "+all[0].a.named()+" and "+all[0].b.named()+".", all[0].a, all[0].b))
	}
	o := order{isAsAsked: lean > 0, caveat: caveat(a, b)}
	for _, way := range all {
		if o.first, o.second = choose(o.isAsAsked, way.a, way.b), choose(o.isAsAsked, way.b, way.a); compare(o.first, o.second) < 0 {
			break
		}
	}
	placed := t.newPivot(certain(o.first)).place(o.second)
	right := chanceOf(placed.starts)
	if placed.side == during {
		o.together = isKnown(placed.overlap) && o.first.when.Unit > document.Day
		right = choose(o.together, chanceOf(placed.overlap), tiedOrderChance)
	}
	o.confidence = 0.5 + math.Abs(lean)*(right-0.5)*(1-a.absent)*(1-b.absent)
	return o, nil
}

// tell words the order, starting with the first or with the second.
func (o order) tell(fromFirst bool) string {
	subject, object := choose(fromFirst, o.first, o.second), choose(fromFirst, o.second, o.first)
	if o.together {
		return fmt.Sprintf("%s and %s start together.%s", subject.named(), object.named(), o.caveat)
	}
	return fmt.Sprintf("%s comes %s %s.%s", subject.named(), choose(fromFirst, before, after), object.named(), o.caveat)
}

// whetherOrdered answers "Did X happen before Y?". To be before, X need only start so.
func (t *Text) whetherOrdered(subject phrase, l limit) document.Answer {
	o, failure := t.order(subject, l.object)
	if failure != nil {
		return *failure
	}
	kind := choose(o.isAsAsked == (l.side == before) && !o.together, document.AnswerYes, document.AnswerNo)
	return t.about(kind, o.confidence, hedged(o.confidence, string(kind))+": "+o.tell(o.isAsAsked), o.first, o.second)
}

// which answers which of two events came first, or last.
func (t *Text) which(q query) document.Answer {
	o, failure := t.order(q.subject, q.other)
	isLast := q.Rank == form.Last
	switch {
	case failure != nil:
		return *failure
	case o.together:
		return t.about(document.AnswerUnknown, o.confidence, "Neither: "+o.tell(true), o.first, o.second)
	}
	return t.about(document.AnswerEvents, o.confidence, hedged(o.confidence, o.tell(!isLast)), choose(isLast, o.second, o.first))
}
