package score

import (
	"cmp"
	"slices"

	"thence/internal/files/timeml"
	"thence/internal/lab/corpus"
)

// A Period is the first and the last instant of a time, on any one scale.
type Period struct {
	ID          string
	First, Last int64
}

// Queries scores as QA-TempEval does. The answer to a query is yes if the links
// and the times' periods entail it, and no if they contradict it. Otherwise
// there is none, which costs recall but not precision.
//
// All must use the same ids: see Align.
func Queries(queries []corpus.Query, periods []Period, links []timeml.Link) (c Counts) {
	g := newCalendarGraph(periods)
	for _, l := range links {
		g.add(steps(l))
	}
	for _, q := range queries {
		asked := steps(q.Link)
		yes := g.entails(asked)
		no := slices.ContainsFunc(asked, func(s step) bool { return g.proves(step{s.to, s.from, !s.strict}) })
		c.add(yes && q.Holds || no && !q.Holds, yes || no, true)
	}
	return c
}

// newCalendarGraph chains the ends of the periods in their order.
func newCalendarGraph(periods []Period) *timegraph {
	type mark struct {
		point
		at int64
	}
	var marks []mark
	for _, p := range periods {
		marks = append(marks, mark{point{p.ID, false}, p.First}, mark{point{p.ID, true}, p.Last})
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.at, b.at) })
	g := newTimegraph(nil)
	for i := 1; i < len(marks); i++ {
		a, b := marks[i-1], marks[i]
		if g.add([]step{{a.point, b.point, a.at < b.at}}); a.at == b.at {
			g.add([]step{{b.point, a.point, false}})
		}
	}
	return g
}
