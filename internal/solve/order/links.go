package order

import (
	"cmp"
	"slices"

	"thence/document"
)

// The chances from which a link is made, chosen on TempEval-3's dev and silver data.
const (
	// likelyLink is under a half because five types share the odds, and the timeline must agree too.
	likelyLink = 0.4
	// likelyTense is for an event below the main one, whose tense may count from that.
	likelyTense = 0.5
)

// links returns the relations that TimeML's guidelines ask for. Those of the
// result's relations that are pinned, dated or between mentions of one event
// come first. The others are guesses, made surest first where they can hold.
func (r *reporter) links(relations []document.Relation) []document.Relation {
	if r == nil {
		return slices.Clone(relations)
	}
	var links []document.Relation
	for _, l := range relations {
		if l.Basis != document.ByModel || l.Type == document.Simultaneous {
			links = append(links, l)
		}
	}
	guesses := slices.Concat(r.linksOfEvents(), r.linksToWriting())
	slices.SortStableFunc(guesses, func(a, b document.Relation) int { return cmp.Compare(b.Confidence, a.Confidence) })
	n := newNetwork(r.doc, r.times, slices.Concat(links, guesses))
	for _, l := range links {
		n.Add(n.arcs(l)...)
	}
	refused := n.admit(guesses)
	for i, l := range guesses {
		if _, ok := refused[i]; !ok {
			links = append(links, l)
		}
	}
	return withoutRepeats(links)
}

// linksOfEvents joins the main events of neighbouring sentences, each event to
// the one that governs it, and those that a connective joins.
func (r *reporter) linksOfEvents() (links []document.Relation) {
	join := func(a, b int) {
		p := r.beliefs.between(a, b)
		if p == nil || r.line.rank[a] == r.line.rank[b] {
			return
		}
		if s := r.intervalStep(p); s.confidence >= likelyLink {
			links = append(links, relation(r.doc.Events[s.from].ID, r.doc.Events[s.to].ID, s.kind, s.confidence, document.ByModel))
		}
	}
	mains := r.found.Outline.Mains
	for i := 1; i < len(mains); i++ {
		join(mains[i-1], mains[i])
	}
	for e, governor := range r.found.Outline.Governors {
		join(governor, e)
	}
	for _, l := range r.found.Links {
		join(l.First, l.Second)
	}
	return links
}

// intervalStep is stepOf where the kind must speak of ends. Its confidence is
// in that kind, and zero if the bounds rule it out.
func (r *reporter) intervalStep(p *pair) step {
	s, odds := r.line.stepOf(p), p.odds.interval()
	if s.from != p.a {
		odds = odds.reversed()
	}
	switch {
	case s.linked && (p.link.Ended || p.link.Within):
	case odds.Includes > odds.Before:
		s.kind, s.confidence = document.Includes, odds.Includes
	default:
		s.kind, s.confidence = document.Before, odds.Before
	}
	if s.kind == document.Before && r.endings[s.from].lo.at > r.bounds[s.rank].hi.at ||
		s.kind == document.Includes && r.endings[s.from].hi.at < max(r.bounds[s.rank].lo.at, r.endings[s.to].lo.at) {
		s.confidence = 0
	}
	return s
}

// linksToWriting places main events, and others with a tense, against the time of writing.
func (r *reporter) linksToWriting() (links []document.Relation) {
	outline := r.found.Outline
	for e, finite := range outline.Finite {
		_, isMain := slices.BinarySearch(outline.Mains, e)
		if l, ok := r.linkToWriting(e); ok && (isMain || finite && l.Confidence >= likelyTense) {
			links = append(links, l)
		}
	}
	return links
}

// linkToWriting returns what an event's status says, unless its bounds rule that out.
func (r *reporter) linkToWriting(e int) (l document.Relation, ok bool) {
	event, odds, now := r.doc.Events[e], r.beliefs.writing[e], r.times.writing
	start, end := r.bounds[r.line.rank[e]], r.endings[e]
	switch event.Status {
	case document.Hypothetical:
		return l, false
	case document.Future:
		return relation(document.CreationTimeID, event.ID, document.Before, odds.After, document.ByModel),
			odds.After >= likelyLink && (!now.known || start.hi.at > now.hi.at)
	case document.Ongoing:
		return relation(event.ID, document.CreationTimeID, document.Includes, odds.Includes, document.ByModel),
			odds.Includes >= likelyLink && (!now.known || start.lo.at < now.lo.at && end.hi.at > now.hi.at)
	}
	return relation(event.ID, document.CreationTimeID, document.Before, odds.Before, document.ByModel),
		odds.Before > odds.After && (!now.known || max(start.lo.at, end.lo.at) < now.lo.at)
}
