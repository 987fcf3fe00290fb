package ask

import (
	"slices"

	"thence/internal/english/lexicon"
)

// edge returns the phrase for the "start" or the "end" of what p names. The matcher
// knows that a discharge is the end of "she in hospital".
func edge(which string, p phrase) phrase {
	return slices.Concat(phrase{spelled("the"), spelled(which), spelled("of")}, p)
}

// edges returns what starts the thing that p names, and what ends it if the text has that.
func (t *Text) edges(p phrase) (start, end referent, isOver bool) {
	start, end = t.weigh(edge("start", p), presumedLogit), t.weigh(edge("end", p), endLogit)
	if end.absent > 0.5 {
		return start, end, false
	}
	// In a text that tells only of the thing, that itself fits best.
	isEnd := end.event != start.event && !end.term.isIn(p.terms()) || slices.ContainsFunc(end.own(), func(w term) bool { return w.is(lexicon.Ending) }) ||
		t.opposes(start.asked, end.event) && !t.opposes(end.asked, end.event)
	return start, end, isEnd
}

// span returns the likeliest start and end of the thing that p names, if the text has both.
func (t *Text) span(p phrase) (pair, bool) {
	start, end, isOver := t.edges(p)
	all := pairs(start, end, t.countable)
	if !isOver || all == nil || start.absent > 0.5 || compare(all[0].a, all[0].b) >= 0 {
		return pair{}, false
	}
	return pair{all[0].a, all[0].b, all[0].chance * (1 - start.absent) * (1 - end.absent)}, true
}

// endOf returns the "ended" of "the strike ended", for the noun "strike".
func (t *Text) endOf(noun *event) *event {
	if t.parse(noun.sentence)[noun.word].POS != "NOUN" {
		return nil
	}
	for _, e := range t.events {
		if e.rank > noun.rank && e.isReal() && e.term.is(lexicon.Ending) && noun.term.isIn(e.own()) {
			return e
		}
	}
	return nil
}
