package chronology

import (
	"slices"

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
	next  map[string][]string
	ranks map[string]int
}

func newPrecedence(doc *document.Document, ranks map[string]int) precedence {
	g := precedence{map[string][]string{}, ranks}
	for _, r := range doc.Relations {
		g.next[r.From] = append(g.next[r.From], r.To)
		if r.Type == document.StartsWith || r.Type == document.Simultaneous {
			g.next[r.To] = append(g.next[r.To], r.From)
		}
	}
	return g
}

// leads reports whether a chain of relations runs from one event to another.
// Relations agree with the timeline, so no chain passes the other's place in it.
func (g precedence) leads(from, to string) bool {
	const maxSteps = 256 // keeps a long run of minor lines from costing its square
	seen, queue := map[string]bool{from: true}, []string{from}
	for i := 0; i < min(len(queue), maxSteps); i++ {
		for _, id := range g.next[queue[i]] {
			if id == to {
				return true
			}
			if !seen[id] && g.ranks[id] <= g.ranks[to] {
				seen[id], queue = true, append(queue, id)
			}
		}
	}
	return false
}
