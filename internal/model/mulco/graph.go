package mulco

import "slices"

// A graph has directed edges of several types.
type graph struct {
	nodes  int
	edges  [][]edge // by type
	nodeOf []int    // the node that stands for each entity
}

type edge struct{ from, to int }

// link adds an edge and its reverse.
func (g *graph) link(from, to, forward, backward int) {
	g.edges[forward] = append(g.edges[forward], edge{from, to})
	g.edges[backward] = append(g.edges[backward], edge{to, from})
}

// addSelfLoops lets each node keep its own state, for which RGAT has no term.
func (g *graph) addSelfLoops(edgeType int) {
	for n := range g.nodes {
		g.edges[edgeType] = append(g.edges[edgeType], edge{n, n})
	}
}

// neighbourhoods returns, for each pair, the nodes within the given number of
// hops of either of its entities.
func (g *graph) neighbourhoods(pairs []Pair, hops int) [][]int {
	next := make([][]int, g.nodes)
	for _, edges := range g.edges {
		for _, e := range edges {
			next[e.from] = append(next[e.from], e.to)
		}
	}
	sets := make([][]int, len(pairs))
	for i, p := range pairs {
		set := []int{g.nodeOf[p.From], g.nodeOf[p.To]}
		for range hops {
			for _, n := range set { // the range is fixed before the set grows
				set = append(set, next[n]...)
			}
			slices.Sort(set)
			set = slices.Compact(set)
		}
		sets[i] = set
	}
	return sets
}
