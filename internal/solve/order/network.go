package order

import (
	"cmp"
	"slices"

	"thence/document"
	"thence/internal/solve/points"
)

// A network is the starts and ends of a document's events and times, and the
// order that some relations and the calendar give them. Its nodes are the
// events, the times and the time of writing, in that order.
//
// Intervals are half-open, so one day is before the next though they touch.
type network struct {
	*points.Graph
	doc   *document.Document
	times *calendar
	node  map[string]int
	named []bool        // by node: a relation names it
	fixed map[int]bound // the points that the calendar places
}

func startOf(node int) int { return 2 * node }
func endOf(node int) int   { return 2*node + 1 }

func earlier(a, b int) points.Arc  { return points.Arc{From: a, To: b, Strict: true} }
func notLater(a, b int) points.Arc { return points.Arc{From: a, To: b} }

// newNetwork returns a network that is ready to take the relations.
func newNetwork(doc *document.Document, times *calendar, relations []document.Relation) *network {
	size := len(doc.Events) + len(doc.Times) + 1
	n := &network{
		Graph: points.New(2 * size), doc: doc, times: times,
		node: map[string]int{document.CreationTimeID: size - 1}, named: make([]bool, size), fixed: map[int]bound{},
	}
	for i, e := range doc.Events {
		n.node[e.ID] = i
	}
	for i, t := range doc.Times {
		n.node[t.ID] = len(doc.Events) + i
	}
	for _, r := range relations {
		n.named[n.node[r.From]], n.named[n.node[r.To]] = true, true
	}
	var placed []int
	for node, named := range n.named {
		n.Add(earlier(startOf(node), endOf(node)))
		if w, ok := n.date(node); ok && named {
			n.fixed[startOf(node)], n.fixed[endOf(node)] = w.lo, w.hi.plus(1)
			placed = append(placed, startOf(node), endOf(node))
		}
	}
	n.chain(placed)
	return n
}

// date returns the window of a node that is a time with a known value.
func (n *network) date(node int) (window, bool) {
	m := n.times.writing
	if t := node - len(n.doc.Events); t < 0 {
		return always, false
	} else if t < len(n.times.times) {
		m = n.times.times[t]
	}
	return m.trusted(1), m.known && !m.guessed
}

// chain puts fixed points in the calendar's order.
func (n *network) chain(placed []int) {
	slices.SortStableFunc(placed, func(a, b int) int { return cmp.Compare(n.fixed[a].at, n.fixed[b].at) })
	for i := 1; i < len(placed); i++ {
		if a, b := placed[i-1], placed[i]; n.fixed[a].at < n.fixed[b].at {
			n.Add(earlier(a, b))
		} else {
			n.Add(notLater(a, b), notLater(b, a))
		}
	}
}

// arcs spells a relation as the order of starts and ends.
func (n *network) arcs(r document.Relation) []points.Arc {
	a, b := n.node[r.From], n.node[r.To]
	includes := func(a, b int) []points.Arc {
		return []points.Arc{notLater(startOf(a), startOf(b)), notLater(endOf(b), endOf(a))}
	}
	switch r.Type {
	case document.Before:
		return []points.Arc{notLater(endOf(a), startOf(b))}
	case document.StartsBefore:
		return []points.Arc{earlier(startOf(a), startOf(b))}
	case document.StartsWith:
		return []points.Arc{notLater(startOf(a), startOf(b)), notLater(startOf(b), startOf(a))}
	case dates:
		return []points.Arc{notLater(startOf(a), startOf(b)), earlier(startOf(b), endOf(a))}
	case document.Includes:
		return includes(a, b)
	}
	return append(includes(a, b), includes(b, a)...)
}

// admit adds the relations that can hold, and returns the others by index.
func (n *network) admit(relations []document.Relation) map[int]points.Refusal {
	claims := make([][]points.Arc, len(relations))
	for i, r := range relations {
		if claims[i] = n.arcs(r); n.readsBackwards(r) {
			claims[i] = []points.Arc{earlier(0, 0)}
		}
	}
	return n.Admit(claims)
}

// readsBackwards reports whether a relation joins two times, not both with a
// zone, whose clock readings go against it.
func (n *network) readsBackwards(r document.Relation) bool {
	a, knownA := n.date(n.node[r.From])
	b, knownB := n.date(n.node[r.To])
	return knownA && knownB && (!a.lo.zoned || !b.lo.zoned) && b.hi.reading().Before(a.lo.reading())
}
