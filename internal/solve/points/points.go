// Package points reasons about instants of which only some order is known. A
// set of such constraints can hold unless it has a cycle with a strict arc.
package points

import "slices"

// An Arc says that the point From is no later than To or, if Strict, earlier.
type Arc struct {
	From, To int
	Strict   bool
}

// A Graph is constraints on points that are numbered from 0.
type Graph struct {
	out     [][]arc
	refused []bool // by claim; its arcs are passed over
	class   []int  // as Classes last found them
	search  search
}

type arc struct {
	Arc
	claim int // or fact
}

const fact = -1

// New returns a graph of n points.
func New(n int) *Graph { return &Graph{out: make([][]arc, n)} }

// Add adds facts, which must not contradict each other.
func (g *Graph) Add(facts ...Arc) { g.add(facts, fact) }

func (g *Graph) add(arcs []Arc, claim int) {
	g.class = nil
	for _, a := range arcs {
		g.out[a.From] = append(g.out[a.From], arc{a, claim})
	}
}

func (g *Graph) holds(a arc) bool { return a.claim == fact || !g.refused[a.claim] }

// Arcs returns the arcs that leave a point.
func (g *Graph) Arcs(point int) (arcs []Arc) {
	for _, a := range g.out[point] {
		if g.holds(a) {
			arcs = append(arcs, a.Arc)
		}
	}
	return arcs
}

// A Refusal says why a claim was not admitted.
type Refusal struct {
	Proved  bool  // or else the search grew too long
	Against []int // the other claims that the proof uses
}

// Admit adds each claim that can hold with the facts and the claims before it,
// and returns the others by index. It may be called once.
//
// Without a contradiction the cost is linear. Each claim that shares a cycle
// with one costs a search, and is refused if that grows too long.
func (g *Graph) Admit(claims [][]Arc) (refused map[int]Refusal) {
	g.refused = make([]bool, len(claims))
	for i, arcs := range claims {
		g.add(arcs, i)
	}
	_, count := g.Classes()
	tangled := make([]bool, count)
	for _, a := range slices.Concat(g.out...) {
		if a.Strict && g.class[a.From] == g.class[a.To] {
			tangled[g.class[a.From]] = true
		}
	}
	inDoubt := func(a Arc) bool { return g.class[a.From] == g.class[a.To] && tangled[g.class[a.From]] }
	for i, arcs := range claims {
		g.refused[i] = slices.ContainsFunc(arcs, inDoubt)
	}
	refused = map[int]Refusal{}
	for i, arcs := range claims {
		g.refused[i] = false
		for _, a := range arcs {
			if !inDoubt(a) {
				continue
			}
			if against, found, complete := g.prove(Arc{a.To, a.From, !a.Strict}); found || !complete {
				g.refused[i], refused[i] = true, Refusal{found, slices.DeleteFunc(against, func(claim int) bool { return claim == i })}
				break
			}
		}
	}
	g.class = nil
	return refused
}

// Implies reports whether a search of bounded length proves all the arcs.
func (g *Graph) Implies(arcs []Arc) bool {
	if g.class == nil {
		g.Classes()
	}
	return !slices.ContainsFunc(arcs, func(a Arc) bool {
		_, found, _ := g.prove(a)
		return !found
	})
}

// Classes gives one number to the points that must coincide. No arc leads to a
// lower number.
func (g *Graph) Classes() (class []int, count int) {
	// Tarjan's algorithm, which finds the last class first.
	const unknown = -1
	class = slices.Repeat([]int{unknown}, len(g.out))
	depth := make([]int, len(g.out)) // on the stack, from 1
	var stack []int
	var visit func(point int) int
	visit = func(point int) (lowest int) {
		stack = append(stack, point)
		depth[point], lowest = len(stack), len(stack)
		for _, a := range g.out[point] {
			switch {
			case !g.holds(a) || class[a.To] != unknown:
			case depth[a.To] == 0:
				lowest = min(lowest, visit(a.To))
			default:
				lowest = min(lowest, depth[a.To])
			}
		}
		if lowest == depth[point] {
			for _, member := range stack[lowest-1:] {
				class[member] = count
			}
			stack, count = stack[:lowest-1], count+1
		}
		return lowest
	}
	for point := range slices.Backward(class) {
		if depth[point] == 0 {
			visit(point)
		}
	}
	for point := range class {
		class[point] = count - 1 - class[point]
	}
	g.class = class
	return class, count
}
