package mulco

import "slices"

// A graph has directed edges of several types.
type graph struct {
	nodes  int
	edges  [][]edge // by type
	degree []int    // the edges into each node
	nodeOf []int    // the node that stands for each entity
}

type edge struct{ from, to int }

// link adds an edge and its reverse.
func (g *graph) link(from, to, forward, backward int) {
	g.edges[forward] = append(g.edges[forward], edge{from, to})
	g.edges[backward] = append(g.edges[backward], edge{to, from})
}

// finish adds self-loops, by which each node keeps its own state.
func (g *graph) finish(selfType int) {
	for n := range g.nodes {
		g.edges[selfType] = append(g.edges[selfType], edge{n, n})
	}
	g.degree = degrees(g.nodes, g.edges...)
}

func degrees(nodes int, byType ...[]edge) []int {
	count := make([]int, nodes)
	for _, edges := range byType {
		for _, e := range edges {
			count[e.to]++
		}
	}
	return count
}

// around returns g with only the edges into nodes that lie within the given
// number of hops of a pair's entity.
func (g *graph) around(pairs []Pair, hops int) *graph {
	near := make([]bool, g.nodes)
	for _, p := range pairs {
		near[g.nodeOf[p.From]], near[g.nodeOf[p.To]] = true, true
	}
	for range hops {
		nearer := slices.Clone(near)
		for _, edges := range g.edges {
			for _, e := range edges {
				near[e.from] = near[e.from] || nearer[e.to]
			}
		}
	}
	part := *g
	part.edges = make([][]edge, len(g.edges))
	for r, edges := range g.edges {
		part.edges[r] = slices.DeleteFunc(slices.Clone(edges), func(e edge) bool { return !near[e.to] })
	}
	return &part
}

// neighbourhoods returns, for each pair, the nodes within the given number of
// hops of either of its entities, in order. There must be at least one hop.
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
