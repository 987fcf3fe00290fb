package ask

import "slices"

// asksEnd reports whether p names the end of something, and not "the end of May".
func asksEnd(p phrase) bool {
	return len(p) > 0 && p[len(p)-1].is(ending) && p[len(p)-1].time == nil
}

func (e *event) tellsEnd() bool {
	return slices.ContainsFunc(e.own(), func(w term) bool { return w.base != "over" && w.is(ending) })
}

// ends returns the events that tell of the start and of the end of the thing
// that m is about: the "began" and the "ended" of a strike. Either may be nil.
func (t *Text) ends(m referent) (start, end *event) {
	things := slices.DeleteFunc(m.asked.content().without(starting, ending).terms(), func(w term) bool { return !w.isIn(m.own()) })
	if len(things) == 0 {
		things = append(t.dependents(m.event, "nsubj nsubj:pass"), m.term)
	}
	isAbout := func(e *event) bool {
		return e.isReal() && !slices.ContainsFunc(things, func(w term) bool { return !w.is(starting) && !w.is(ending) && !w.isIn(e.own()) })
	}
	start, end = choose(m.tellsEnd(), nil, m.event), choose(m.tellsEnd(), m.event, nil)
	for _, e := range t.events {
		switch {
		case e.term.is(starting) && (start == nil || !start.isDated() || e.isDated() && compare(e, start) < 0) && isAbout(e):
			start = e
		case e.term.is(ending) && (end == nil || !end.isDated()) && compare(e, m.event) >= 0 && isAbout(e):
			end = e
		}
	}
	if start != nil && end == nil {
		end = t.likelyEnd(m.asked, start)
	}
	return start, end
}

// likelyEnd returns the later happening that the matcher takes for the end of
// what p names, as "service was restored" is for an outage.
func (t *Text) likelyEnd(p phrase, start *event) *event {
	r := t.weigh(append(p.without(starting, ending), spelled("resolved")), doubtedLogit)
	if r.event == nil || r.certainty() < likely || r.lead == start.lead || compare(r.event, start) < 0 || !r.isReal() {
		return nil
	}
	return r.event
}

// endOf returns the "ended" of "the strike ended", for the noun "strike".
func (t *Text) endOf(noun *event) *event {
	if t.parse(noun.sentence)[noun.word].POS != "NOUN" {
		return nil
	}
	for _, e := range t.events {
		if e.rank > noun.rank && e.isReal() && e.term.is(ending) && noun.term.isIn(e.own()) {
			return e
		}
	}
	return nil
}
