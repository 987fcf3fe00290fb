package chronology

import (
	"slices"
	"sort"

	"thence/document"
)

// markGuesses marks each undated line that no chain of relations ties to the line
// before or after it. Minor lines are no neighbours, since they are seldom shown.
func markGuesses(doc *document.Document, lines []document.Line, ranks map[string]int) {
	lines = lines[:len(lines)-countUnreal(lines)]
	g := newPrecedence(doc, ranks)
	var shown []int
	for i, l := range lines {
		if l.Worth != document.Minor {
			shown = append(shown, i)
		}
	}
	for i, l := range lines {
		if l.When.Label != "" || isLogged(doc, l) {
			continue
		}
		previous, _ := slices.BinarySearch(shown, i)
		next, _ := slices.BinarySearch(shown, i+1)
		hasPrevious, hasNext := previous > 0, next < len(shown)
		isTied := hasPrevious && g.leads(eventID(lines[shown[previous-1]]), eventID(l)) || hasNext && g.leads(eventID(l), eventID(lines[shown[next]]))
		lines[i].Guessed = (hasPrevious || hasNext) && !isTied
	}
}

// isLogged reports whether a line is in an entry, whose clock puts it in order though its day is unknown.
func isLogged(doc *document.Document, l document.Line) bool {
	return doc.BlockAt(l.Sources[0].Event.Start).Kind == document.Entry
}

func countUnreal(lines []document.Line) (n int) {
	for _, l := range lines {
		if !l.IsReal() {
			n++
		}
	}
	return n
}

// A precedence knows what starts no later than what.
type precedence struct {
	next  map[string][]node // by rank
	ranks map[string]int
}

// A node is an event, or else a time, whose rank is offTimeline.
type node struct {
	id   string
	rank int
}

const offTimeline = -1

func newPrecedence(doc *document.Document, ranks map[string]int) precedence {
	g := precedence{map[string][]node{}, ranks}
	link := func(from, to string) {
		rank, isEvent := ranks[to]
		if !isEvent {
			rank = offTimeline
		}
		g.next[from] = append(g.next[from], node{to, rank})
	}
	for _, r := range doc.Relations {
		if link(r.From, r.To); r.Type == document.StartsWith || r.Type == document.Simultaneous {
			link(r.To, r.From)
		}
	}
	for _, next := range g.next {
		slices.SortStableFunc(next, func(a, b node) int { return a.rank - b.rank })
	}
	return g
}

// ranked returns the nodes from rank lo to rank hi.
func ranked(nodes []node, lo, hi int) []node {
	from := func(rank int) int { return sort.Search(len(nodes), func(i int) bool { return nodes[i].rank >= rank }) }
	return nodes[from(lo):from(max(lo, hi+1))]
}

// leads reports whether a chain of relations runs from one event to another.
// Relations agree with the timeline, so the chain keeps between their places in it.
// That matters at a date, which may lead to thousands of events.
func (g precedence) leads(from, to string) bool {
	const maxSteps = 256 // keeps a long run of minor lines from costing its square
	seen, queue := map[string]bool{from: true}, []string{from}
	for i := 0; i < min(len(queue), maxSteps); i++ {
		next := g.next[queue[i]]
		for _, n := range slices.Concat(ranked(next, offTimeline, offTimeline), ranked(next, g.ranks[from], g.ranks[to])) {
			if n.id == to {
				return true
			}
			if !seen[n.id] {
				seen[n.id], queue = true, append(queue, n.id)
			}
		}
	}
	return false
}
