package tagger

import (
	"math"
	"slices"

	"thence/document"
)

// bestTree returns the heads of the highest-scoring tree with exactly one
// root. scores[w*n+h] is the score of h as the head of w, or of w as the root
// if they are the same.
func bestTree(scores []float32, n int) []int {
	// Node n stands above the root. Its arcs pay so high a toll that the best
	// tree uses only one.
	const limit = 1e4
	toll := 2 * limit * float64(n)
	weights := make([][]float64, n+1)
	for w := range n {
		weights[w] = make([]float64, n+1)
		for h, s := range scores[w*n:][:n] {
			if !math.IsNaN(float64(s)) {
				weights[w][h] = max(-limit, min(limit, float64(s)))
			}
		}
		weights[w][n] = weights[w][w] - toll
	}
	heads := newArborescence(weights).solve()[:n]
	heads[slices.Index(heads, n)] = document.Root
	return heads
}

// An arborescence is the state of Chu, Liu and Edmonds's algorithm. A cycle
// is contracted, in place, into its first node, so the whole takes O(n²).
type arborescence struct {
	weights [][]float64 // [dependent][head]
	live    []bool      // false for nodes contracted away
	heads   []int       // each live node's best head
	top     int
}

func newArborescence(weights [][]float64) *arborescence {
	n := len(weights)
	a := &arborescence{weights: weights, live: slices.Repeat([]bool{true}, n), heads: make([]int, n), top: n - 1}
	for w := range a.top {
		a.chooseHead(w)
	}
	return a
}

func (a *arborescence) chooseHead(w int) {
	a.heads[w] = a.top
	for h, weight := range a.weights[w] {
		if a.live[h] && h != w && weight > a.weights[w][a.heads[w]] {
			a.heads[w] = h
		}
	}
}

func (a *arborescence) solve() []int {
	cycle := a.findCycle()
	if cycle == nil {
		return a.heads
	}
	joint, inCycle := cycle[0], slices.Clone(a.heads)
	for _, c := range cycle {
		a.live[c] = false
	}
	// For each node outside: where its arc would enter the cycle, and which
	// node of the cycle would be its head.
	enters, leaves := make([]int, len(a.live)), make([]int, len(a.live))
	gain := func(c, head int) float64 { return a.weights[c][head] - a.weights[c][inCycle[c]] }
	var outside []int
	for o, live := range a.live {
		if !live {
			continue
		}
		enters[o], leaves[o] = joint, joint
		for _, c := range cycle {
			if gain(c, o) > gain(enters[o], o) {
				enters[o] = c
			}
			if o != a.top && a.weights[o][c] > a.weights[o][leaves[o]] {
				leaves[o] = c
			}
		}
		a.weights[joint][o] = gain(enters[o], o)
		if o != a.top {
			outside = append(outside, o)
			a.weights[o][joint] = a.weights[o][leaves[o]]
			if !a.live[a.heads[o]] {
				a.heads[o] = joint
			}
		}
	}
	a.live[joint] = true
	a.chooseHead(joint)

	heads := a.solve()
	for _, o := range outside {
		if heads[o] == joint {
			heads[o] = leaves[o]
		}
	}
	above := heads[joint]
	for _, c := range cycle {
		heads[c] = inCycle[c]
	}
	heads[enters[above]] = above
	return heads
}

func (a *arborescence) findCycle() []int {
	walk := make([]int, len(a.live)) // which walk reached a node first, from 1
	for start := range a.top {
		if !a.live[start] {
			continue
		}
		w := start
		for ; w != a.top && walk[w] == 0; w = a.heads[w] {
			walk[w] = start + 1
		}
		if w != a.top && walk[w] == start+1 {
			cycle := []int{w}
			for c := a.heads[w]; c != w; c = a.heads[c] {
				cycle = append(cycle, c)
			}
			return cycle
		}
	}
	return nil
}
