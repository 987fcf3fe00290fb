package score

import (
	"slices"

	"thence/document"
	"thence/internal/files/timeml"
)

// Awareness is TempEval-3's temporal awareness for one document. Precision is
// the share of the predicted links that the gold ones entail, and recall the
// reverse. A link that follows from those before it is not counted. One that
// contradicts them is counted, and can be matched, but entails nothing else.
//
// Both sides must use the same ids: see Align.
func Awareness(gold, predicted []timeml.Link) Tally {
	g, p := newTimegraph(gold), newTimegraph(predicted)
	return Tally{Correct: g.supports(p.reduced), Predicted: len(p.reduced), Found: p.supports(g.reduced), Gold: len(g.reduced)}
}

// Align returns what turns the id of a predicted event or time into that of the
// gold one that it overlaps. One that matches nothing gets an id that no gold link has.
func Align(gold, predicted *document.Document) func(id string) string {
	ids := map[string]string{document.CreationTimeID: document.CreationTimeID}
	for _, m := range match(&Extents{}, gold.Events, predicted.Events, eventSpan) {
		ids[m.predicted.ID] = m.gold.ID
	}
	for _, m := range match(&Extents{}, gold.Times, predicted.Times, timeSpan) {
		ids[m.predicted.ID] = m.gold.ID
	}
	return func(id string) string {
		if matched, ok := ids[id]; ok {
			return matched
		}
		return "unmatched " + id
	}
}

// A point is the start or the end of an event or a time.
type point struct {
	id  string
	end bool
}

// A step says that from is no later than to or, if strict, earlier.
type step struct {
	from, to point
	strict   bool
}

// steps returns what a link means, in the same words whichever way round the
// link is put. An unknown type means nothing.
func steps(l timeml.Link) []step {
	x, y := l.From, l.To
	switch l.Type {
	case "AFTER", "IAFTER", "IS_INCLUDED", "BEGUN_BY", "ENDED_BY":
		x, y = y, x
	case "SIMULTANEOUS", "IDENTITY", "DURING", "DURING_INV":
		x, y = min(x, y), max(x, y)
	}
	xStart, xEnd, yStart, yEnd := point{x, false}, point{x, true}, point{y, false}, point{y, true}
	equal := func(a, b point) []step { return []step{{a, b, false}, {b, a, false}} }
	switch l.Type {
	case "BEFORE", "AFTER":
		return []step{{xEnd, yStart, true}}
	case "IBEFORE", "IAFTER":
		return equal(xEnd, yStart)
	case "INCLUDES", "IS_INCLUDED":
		return []step{{xStart, yStart, true}, {yEnd, xEnd, true}}
	case "BEGINS", "BEGUN_BY":
		return append(equal(xStart, yStart), step{xEnd, yEnd, true})
	case "ENDS", "ENDED_BY":
		return append(equal(xEnd, yEnd), step{yStart, xStart, true})
	case "SIMULTANEOUS", "IDENTITY", "DURING", "DURING_INV":
		return append(equal(xStart, yStart), equal(xEnd, yEnd)...)
	}
	return nil
}

// A timegraph holds links that do not contradict each other. Unlike that of
// package points, its search has no bound, as a score must be exact.
type timegraph struct {
	out          map[point][]step
	reduced      [][]step // the links that were no consequence of earlier ones
	contradicted [][]step // those of them that could not be added
}

func newTimegraph(links []timeml.Link) *timegraph {
	g := &timegraph{out: map[point][]step{}}
	for _, l := range links {
		if link := steps(l); !g.entails(link) {
			g.reduced = append(g.reduced, link)
			if !g.add(link) {
				g.contradicted = append(g.contradicted, link)
			}
		}
	}
	return g
}

// add adds the whole of a link, or nothing if it cannot hold.
func (g *timegraph) add(link []step) bool {
	for i, s := range link {
		if g.proves(step{s.to, s.from, !s.strict}) {
			for _, added := range link[:i] {
				g.out[added.from] = g.out[added.from][:len(g.out[added.from])-1]
			}
			return false
		}
		g.out[s.from] = append(g.out[s.from], s)
	}
	return true
}

func (g *timegraph) entails(link []step) bool {
	return !slices.ContainsFunc(link, func(s step) bool { return !g.proves(s) })
}

// supports counts the links that g entails or was given.
func (g *timegraph) supports(links [][]step) (n int) {
	for _, link := range links {
		n += count(g.entails(link) || slices.ContainsFunc(g.contradicted, func(given []step) bool { return slices.Equal(given, link) }))
	}
	return n
}

// proves searches for a chain of steps that amounts to goal.
func (g *timegraph) proves(goal step) bool {
	seen := map[step]bool{}
	for chains := []step{{goal.from, goal.from, false}}; len(chains) > 0; chains = chains[1:] {
		chain := chains[0]
		if chain.to == goal.to && (chain.strict || !goal.strict) {
			return true
		}
		if seen[chain] {
			continue
		}
		seen[chain] = true
		if !chain.to.end { // Everything starts before it ends.
			chains = append(chains, step{goal.from, point{chain.to.id, true}, true})
		}
		for _, s := range g.out[chain.to] {
			chains = append(chains, step{goal.from, s.to, chain.strict || s.strict})
		}
	}
	return false
}
