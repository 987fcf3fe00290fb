package happening

import "slices"

// maxClimb bounds a walk up a tree.
const maxClimb = 12

// A path leads from one word of a sentence up to the nearest word above both,
// and down to another.
type path struct {
	up, down       int // steps
	upRel, downRel int // of the steps next to the top; 0 if there is none
	top            int
	branch         int // the first word on the way down, or the top
	events         int // passed on the way
}

// ancestors returns w and the words above it.
func (p *Passage) ancestors(w int) []int {
	chain := []int{w}
	for len(chain) < maxClimb && p.words[w].head != w {
		w = p.words[w].head
		chain = append(chain, w)
	}
	return chain
}

// path starts at the first of the given ancestors.
func (p *Passage) path(from []int, to int) path {
	way := path{branch: to}
	for !slices.Contains(from, to) && way.down < maxClimb && p.words[to].head != to {
		if way.down > 0 && p.words[to].event != nil {
			way.events++
		}
		way.down, way.downRel, way.branch, to = way.down+1, p.words[to].rel, to, p.words[to].head
	}
	if way.top, way.up = to, slices.Index(from, to); way.up < 0 {
		way.up = len(from)
	}
	if way.up > 0 {
		way.upRel = p.words[from[way.up-1]].rel
	}
	way.up, way.down, way.events = min(way.up, 4), min(way.down, 5), min(way.events, 2)
	return way
}
