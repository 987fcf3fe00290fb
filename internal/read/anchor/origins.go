package anchor

import (
	"cmp"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/read/timex"
)

// The names of origins, beside those of package timex.
const (
	presentation = "presentation"
	discharge    = "discharge"
	vaccination  = "vaccination"
	// These are of days that the text numbers without saying from what.
	firstDay = "day 1"
	dayZero  = "day 0"
	// unstated is what "after 15 days" counts from.
	unstated = "unstated"
)

// originNamed returns the origin that a word stands for, if it is one that texts count from by name.
func originNamed(w string) string {
	switch {
	case oneOf(w, "admission", "admitted", "hospitalization", "hospitalisation", "hospitalized", "hospitalised"):
		return timex.Admission
	case oneOf(w, "presentation", "presented", "presents", "presenting"):
		return presentation
	case oneOf(w, "surgery", "operation", "operated"):
		return timex.Surgery
	case oneOf(w, "discharge", "discharged"):
		return discharge
	case oneOf(w, "vaccination", "vaccine", "vaccinated", "immunization", "immunisation"):
		return vaccination
	case oneOf(w, "birth", "born", "life"):
		return timex.Birth
	}
	return ""
}

func isOperation(w string) bool {
	return slices.ContainsFunc([]string{"ectomy", "otomy", "ostomy", "plasty"}, func(end string) bool { return strings.HasSuffix(w, end) })
}

// findOrigins lists the events that each name may mean, and the mention that stands for each event.
func (c *counter) findOrigins() {
	events, index, leads := c.doc.Events, map[string]int{}, map[int]int{}
	c.lead, c.origins = make([]int, len(events)), map[string][]int{}
	for e, event := range events {
		if c.lead[e] = e; event.SameAs != "" {
			if first, ok := index[event.SameAs]; ok {
				c.lead[e] = c.lead[first]
			}
		}
		if index[event.ID] = e; event.Worth != "" {
			leads[c.lead[e]] = e
		}
	}
	for e, first := range c.lead {
		if lead, ok := leads[first]; ok {
			c.lead[e] = lead
		}
		if name := c.nameOf(e); name != "" && hasBegun(events[e]) && !c.inCount[c.events[e]] {
			c.origins[name] = append(c.origins[name], e)
		}
	}
}

func hasBegun(e document.Event) bool { return Real(e) && e.Status != document.Future }

// nameOf returns the origin that an event is, by its own word or as "underwent surgery" is.
func (c *counter) nameOf(event int) string {
	w := c.events[event]
	at := c.words[w]
	hasObject := c.child(w, func(o word) bool { return oneOf(o.rel, "obj", "ccomp", "xcomp") }) != none && !c.isWith(w)
	if oneOf(at.Lemma, "undergo", "perform", "receive", "get", "have", "give", "administer") {
		if o := c.child(w, func(o word) bool { return o.rel == "obj" || o.Rel == "nsubj:pass" }); o != none {
			at = c.words[o]
		}
	}
	name := originNamed(at.lower)
	switch {
	case isOperation(at.lower):
		return timex.Surgery
	case c.isVisit(w):
		return presentation
	case name == presentation && at.POS == "VERB" && !c.isCase && !c.isWith(w):
		return ""
	case at.lower == "life", at.lower == "birth", hasObject && oneOf(at.lower, "admitted", "presented", "presents", "operated"),
		at.lower == "discharge" && !c.has(w, "case", "at", "on", "upon", "after", "before", "to", "until"):
		return "" // "admitted the theft", "purulent discharge"
	}
	return name
}

// isVisit reports whether a verb brings a patient to a doctor.
func (c *counter) isVisit(verb int) bool {
	return c.isCase && c.words[verb].POS == "VERB" && oneOf(c.words[verb].Lemma, "come", "refer", "bring", "attend", "visit") &&
		c.child(verb, func(w word) bool {
			return oneOf(w.lower, "hospital", "department", "clinic", "room", "us", "center", "centre")
		}) != none
}

// isWith reports whether a verb has a phrase with "with", as "presented with fever" has.
func (c *counter) isWith(verb int) bool {
	return !c.has(verb, "aux", "was", "were", "been") && slices.ContainsFunc(c.words[verb].children, func(w int) bool { return c.has(w, "case", "with") })
}

// resolve finds the origin of a count, whose first event is given.
func (c *counter) resolve(t *tally, event int) bool {
	switch {
	case t.Kind == timex.Age:
		t.origin = c.birthOf(event)
	case t.Kind == timex.Step:
		return c.resolveStep(t, event)
	case t.Kind == timex.History, t.Kind == timex.Lasting:
		return c.resolvePast(t)
	case t.Kind == timex.Ago: // It counts from the date of writing, but a case report is written long after the visit.
		return (c.doc.Date == "" || c.isReport) && c.resolvePast(t)
	case t.Kind == timex.Elapsed:
		c.resolveElapsed(t)
	case t.Open:
		t.origin = c.landmarkOrigin(t)
	case t.Origin != "":
		// After a new visit, "postoperative day 2" may count from an operation that is called something else.
		t.origin = c.named(t.Origin, t)
		if from := t.origin.Event; t.Origin == timex.Surgery && from != Unnamed &&
			c.isToldBetween(c.events[from], t.first, presentation, timex.Admission) {
			t.origin = c.another(t.Origin)
		}
	default:
		c.resolveDay(t)
	}
	if c.last[t.origin.Name] = *t; t.Kind == timex.Numbered {
		c.numbered = t
	}
	return t.origin != Origin{Event: Unnamed}
}

func (c *counter) unnamed(name string) Origin { return Origin{Unnamed, name, c.rounds[name]} }

// another returns an origin that is not the one last counted from by that name.
func (c *counter) another(name string) Origin {
	if _, isUsed := c.last[name]; isUsed {
		c.rounds[name]++
	}
	return c.unnamed(name)
}

// named returns the origin of that name which the story has reached at a count. It
// is the one last counted from, unless a sentence since then has told of another.
func (c *counter) named(name string, t *tally) Origin {
	candidates := c.origins[name]
	if stand, ok := map[string]string{timex.Admission: presentation, presentation: timex.Admission}[name]; ok && candidates == nil {
		candidates = c.origins[stand]
	}
	last, hasLast := c.last[name]
	next, _ := slices.BinarySearchFunc(candidates, t.first, func(e, w int) int { return c.events[e] - w })
	for _, e := range slices.Backward(candidates[max(0, next-maxChildren):next]) {
		if w := c.events[e]; hasLast && w < last.first {
			break
		} else if c.isTold(e) && (!hasLast || !c.isNoun(w) || c.words[w].rel != "obl" && c.words[w].rel != "nmod") {
			return Origin{Event: c.lead[e], Name: name}
		}
	}
	if hasLast {
		return last.origin
	}
	if t.Back && next < len(candidates) && c.isTold(candidates[next]) {
		return Origin{Event: c.lead[candidates[next]], Name: name}
	}
	return c.unnamed(name)
}

// isTold reports whether an event is part of the story, and not of the history before it.
func (c *counter) isTold(event int) bool {
	w := c.events[event]
	for _, above := range [...]int{w, c.words[w].head} {
		if above == none {
			continue
		}
		if t, ok := c.placed[c.words[above].event]; ok && t.Back || c.isPastPerfect(above) || c.words[above].lower == "history" ||
			c.has(above, "amod", "previous", "prior", "past") || c.has(above, "advmod", "previously") {
			return false
		}
	}
	return true
}

// isToldBetween reports whether the story has an event with one of the names after one word, and before the sentence of another.
func (c *counter) isToldBetween(first, last int, names ...string) bool {
	last = c.sentences[c.words[last].sentence].first
	return slices.ContainsFunc(names, func(name string) bool {
		all := c.origins[name]
		next, _ := slices.BinarySearchFunc(all, first+1, func(e, w int) int { return c.events[e] - w })
		return next < len(all) && c.events[all[next]] < last && c.isTold(all[next])
	})
}

// resolveElapsed gives one origin to the visits of a follow-up, and to the weeks of a pregnancy.
func (c *counter) resolveElapsed(t *tally) {
	_, isPregnant := c.last[timex.Gestation]
	if t.Origin == "" && !t.Open && isPregnant && t.Unit == timex.Week && t.Least > c.last[timex.Gestation].Most && c.words[t.first].lower == "at" {
		t.Origin = timex.Gestation
	}
	switch last, isUsed := c.last[t.Origin]; {
	case t.Origin == "":
		t.origin, t.said = c.another(unstated), c.words[t.first].lower+" "+t.String()
		if t.Open {
			name, _ := c.landmarkName(t)
			t.said += " of " + name
		}
	case isUsed && c.isToldBetween(last.first, t.first, timex.Surgery, timex.Admission, presentation) && t.Origin == timex.FollowUp:
		t.origin = c.another(t.Origin)
	default:
		t.origin = c.unnamed(t.Origin)
	}
}

// resolveDay is for a bare "day 3". It counts as the day before it did, or from
// the origin that the story has told of, if that is the only one.
func (c *counter) resolveDay(t *tally) {
	names := []string{timex.Admission, timex.Surgery, vaccination, discharge}
	last := cmp.Or(c.bare, c.numbered)
	t.isBare, c.bare = true, t
	if last != nil && (!c.isToldBetween(last.first, t.first, names...) || t.Least > last.Most && (last.FromOne || last.isBare)) {
		t.origin, t.FromOne = last.origin, last.FromOne && t.FromOne
		return
	}
	switch admission := c.named(timex.Admission, t); {
	case !t.FromOne:
		t.origin = c.another(dayZero)
	case admission.Event != Unnamed && !c.isToldBetween(c.events[admission.Event], t.first, names[1:]...):
		t.origin = admission
	default:
		t.origin = c.another(firstDay)
	}
}
