package chronology

import (
	"cmp"
	"slices"
)

// A group is the lines of one happening.
type group struct {
	members   []int
	documents map[int]bool
	first     edge // the latest of its lines' earliest times
	last      edge
	pinned    string // the name that pins give it
	rival     *group // the same happening at another date
}

// mayUnite compares the groups as wholes, so that no chain of likenesses joins
// lines that are unlike. What one document tells apart stays apart.
func (j *joining) mayUnite(a, b *group) bool {
	if len(a.members) < len(b.members) {
		a, b = b, a
	}
	for index := range b.documents {
		if a.documents[index] {
			return false
		}
	}
	var couples []couple
	for _, x := range j.spokesmen(a) {
		for _, y := range j.spokesmen(b) {
			couples = append(couples, coupleOf(x, y))
		}
	}
	if a.pinned != "" && b.pinned != "" || slices.ContainsFunc(couples, j.areOpposed) || couples == nil {
		return false
	}
	j.score(couples)
	var margin float32
	doubts := 0
	for _, c := range couples {
		if j.differ(c) {
			doubts++
		}
		margin += j.margin(c) / float32(len(couples))
	}
	return 2*doubts <= len(couples) && margin >= 0
}

// spokesmen returns a few of a group's lines that differ in their words. They bound the cost of a large group.
func (j *joining) spokesmen(g *group) (few []int) {
	const most, considered = 5, 64
	for _, i := range g.members[:min(len(g.members), considered)] {
		if len(few) < most && j.accounts[i] != nil && !slices.ContainsFunc(few, func(k int) bool { return j.lines[k].Summary == j.lines[i].Summary }) {
			few = append(few, i)
		}
	}
	return few
}

func (j *joining) unite(a, b *group) {
	if len(a.members) < len(b.members) {
		a, b = b, a
	}
	for _, i := range b.members {
		j.of[i] = a
	}
	for index := range b.documents {
		a.documents[index] = true
	}
	a.members, a.pinned = append(a.members, b.members...), cmp.Or(a.pinned, b.pinned)
	if b.first.After(a.first.Time) {
		a.first = b.first
	}
	if a.last.IsZero() || !b.last.IsZero() && b.last.Before(a.last.Time) {
		a.last = b.last
	}
}

// findRivals unites two groups that differ only in their dates, unless either is
// told at yet another: what has many dates has happened many times.
func (j *joining) findRivals(differing []couple) {
	recurs := map[*group]bool{}
	for _, c := range differing {
		for side, i := range c {
			own, other := j.of[i], j.of[c[1-side]]
			recurs[own], own.rival = recurs[own] || own.rival != nil && own.rival != other, other
		}
	}
	for _, c := range differing {
		if a, b := j.of[c[0]], j.of[c[1]]; a != b && !recurs[a] && !recurs[b] && j.mayUnite(a, b) {
			j.unite(a, b)
		}
	}
}
