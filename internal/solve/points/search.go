package points

import "slices"

// maxArcs bounds one search, so that the cost of all stays linear.
const maxArcs = 1 << 14

// A search is the memory that one breadth-first search leaves to the next.
type search struct {
	round int
	seen  [][2]int // by point and strictness, the round that last reached it
	queue []reach
}

// A reach is a point, and the path by which the search came to it.
type reach struct {
	point  int
	strict int // 1 if the path has a strict arc
	claim  int // of its last arc
	from   int // a place in the queue
}

// prove seeks a shortest path that implies goal, and returns the claims on it.
// If it finds none, complete says whether there is none.
func (g *Graph) prove(goal Arc) (claims []int, found, complete bool) {
	s := &g.search
	if s.seen == nil {
		s.seen = make([][2]int, len(g.out))
	}
	s.round++
	s.queue = append(s.queue[:0], reach{point: goal.From})
	for at, tried := 0, 0; at < len(s.queue); at++ {
		here := s.queue[at]
		if here.point == goal.To && (here.strict == 1 || !goal.Strict) {
			return s.claimsTo(at), true, true
		}
		for _, a := range g.out[here.point] {
			if tried++; tried > maxArcs {
				return nil, false, false
			}
			next := reach{a.To, here.strict, a.claim, at}
			if a.Strict {
				next.strict = 1
			}
			if g.holds(a) && g.class[a.To] <= g.class[goal.To] && s.seen[a.To][next.strict] != s.round {
				s.seen[a.To][next.strict], s.queue = s.round, append(s.queue, next)
			}
		}
	}
	return nil, false, true
}

func (s *search) claimsTo(at int) (claims []int) {
	for ; at > 0; at = s.queue[at].from {
		if claim := s.queue[at].claim; claim != fact {
			claims = append(claims, claim)
		}
	}
	slices.Sort(claims)
	return slices.Compact(claims)
}
