package order

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"thence/document"
)

// The checks in this file see only the written result, and share no code with the solver.

var (
	readingOf = regexp.MustCompile(`^(\d{4}(?:-\d\d){0,2}(?:T\d\d:\d\d)?)[:.\d]*(Z|[+-]\d\d:\d\d)?`)
	zonedHour = regexp.MustCompile(`(T\d\d)([Z+-])`)
	hasOffset = regexp.MustCompile(`T.*[+-]`)
	isDate    = regexp.MustCompile(`^\d{4}(-\d\d){0,2}(T.*)?$`)
)

// surelyBefore compares instants when both have a zone, and else the readings
// as far as both give one.
func surelyBefore(latest, earliest string) bool {
	a, b := readingOf.FindStringSubmatch(latest), readingOf.FindStringSubmatch(earliest)
	if a == nil || b == nil {
		return false
	}
	if a[2] != "" && b[2] != "" {
		x, errX := time.Parse("2006-01-02T15:04Z07:00", a[1]+a[2])
		y, errY := time.Parse("2006-01-02T15:04Z07:00", b[1]+b[2])
		return errX != nil || errY != nil || x.Before(y)
	}
	n := min(len(a[1]), len(b[1]))
	return a[1][:n] < b[1][:n]
}

// contradiction returns what in doc disagrees with the rest of it, or "".
func contradiction(doc *document.Document) string {
	rank := map[string]int{}
	for i, group := range doc.Timeline {
		for _, id := range group {
			rank[id] = i
		}
	}
	if len(rank) != len(doc.Events) || len(slices.Concat(doc.Timeline...)) != len(rank) {
		return "the timeline does not hold each event once"
	}
	for _, a := range doc.Events {
		for _, b := range doc.Events {
			if surelyBefore(a.Latest, b.Earliest) && rank[a.ID] >= rank[b.ID] {
				return fmt.Sprintf("%s is dated before %s but not placed before it", a.ID, b.ID)
			}
		}
	}
	ends := map[string]string{}
	for _, e := range doc.Events {
		if ends[e.ID] = e.EndEarliest; isInOneZone(doc) && (surelyBefore(e.EndLatest, e.Latest) || surelyBefore(e.EndLatest, e.EndEarliest) || surelyBefore(e.EndEarliest, e.Earliest)) {
			return fmt.Sprintf("%s may end before it starts", e.ID)
		}
	}
	bounds := writtenBounds(doc)
	for _, r := range doc.Relations {
		from, knownFrom := bounds[r.From]
		to, knownTo := bounds[r.To]
		switch {
		case !knownFrom || !knownTo:
			return fmt.Sprintf("%v names no event or time", r)
		case surelyBefore(to[1], from[0]):
			return fmt.Sprintf("%v goes against their dates", r)
		case r.Type == document.Before && isInOneZone(doc) && surelyBefore(to[1], ends[r.From]),
			r.Type == document.Includes && r.From[0] == 't' && isInOneZone(doc) && surelyBefore(from[1], ends[r.To]):
			return fmt.Sprintf("%v goes against an end", r)
		case !(r.Confidence >= 0 && r.Confidence <= 1):
			return fmt.Sprintf("%v has no valid confidence", r)
		}
	}
	return pointsOf(doc).cycle()
}

func isInOneZone(doc *document.Document) bool {
	hasZone := func(value string) bool { return hasOffset.MatchString(value) }
	return !hasZone(doc.Date) && !slices.ContainsFunc(doc.Times, func(t document.Time) bool { return hasZone(t.Value) }) &&
		!slices.ContainsFunc(doc.Events, func(e document.Event) bool { return hasZone(e.Earliest) || hasZone(e.Latest) }) // from a pin
}

func writtenBounds(doc *document.Document) map[string][2]string {
	bounds := map[string][2]string{}
	for _, e := range doc.Events {
		bounds[e.ID] = [2]string{e.Earliest, e.Latest}
	}
	for _, t := range doc.Times {
		if bounds[t.ID] = [2]string{}; isDate.MatchString(t.Value) && t.Value != noSuchDay {
			bounds[t.ID] = [2]string{zonedHour.ReplaceAllString(t.Value, "$1:00$2"), zonedHour.ReplaceAllString(t.Value, "$1:59$2")}
		}
		if day, err := time.Parse(time.DateOnly, strings.TrimSuffix(t.Value, "T24:00")); err == nil && strings.Contains(t.Value, "T") {
			bounds[t.ID] = [2]string{t.Value, day.AddDate(0, 0, 1).Format("2006-01-02T15:04")}
		}
	}
	bounds[document.CreationTimeID] = [2]string{doc.Date, doc.Date}
	return bounds
}

type point struct {
	id  string
	end bool
}

// A pointGraph is a graph of starts and ends, in which an edge means "not later than".
type pointGraph struct {
	edges  map[point][]point
	strict [][2]point
}

func (g *pointGraph) link(a, b point, strict bool) {
	g.edges[a] = append(g.edges[a], b)
	if strict {
		g.strict = append(g.strict, [2]point{a, b})
	}
}

func pointsOf(doc *document.Document) *pointGraph {
	g := &pointGraph{edges: map[point][]point{}}
	for _, r := range doc.Relations {
		a, aEnd, b, bEnd := point{r.From, false}, point{r.From, true}, point{r.To, false}, point{r.To, true}
		g.link(a, aEnd, false)
		g.link(b, bEnd, false)
		g.link(a, b, r.Type == document.StartsBefore)
		switch r.Type {
		case document.Before:
			g.link(aEnd, b, true)
		case document.StartsWith:
			g.link(b, a, false)
		case document.Includes:
			g.link(bEnd, aEnd, false)
		case document.Simultaneous:
			g.link(b, a, false)
			g.link(bEnd, aEnd, false)
			g.link(aEnd, bEnd, false)
		}
	}
	for i, group := range doc.Timeline {
		for j, id := range group {
			g.link(point{id: id}, point{id: group[(j+1)%len(group)]}, false)
		}
		if i > 0 {
			g.link(point{id: doc.Timeline[i-1][0]}, point{id: group[0]}, true)
		}
	}
	// The values of the times order their points too.
	bounds := writtenBounds(doc)
	for _, a := range doc.Times {
		for _, b := range doc.Times {
			if x, y := bounds[a.ID][0], bounds[b.ID][0]; len(x) <= len(time.DateOnly) && len(y) <= len(time.DateOnly) && surelyBefore(x, y) {
				g.link(point{a.ID, true}, point{id: b.ID}, true)
			}
		}
	}
	return g
}

func (g *pointGraph) cycle() string {
	for _, s := range g.strict {
		if g.reaches(s[1], s[0], map[point]bool{}) {
			return fmt.Sprintf("relations and timeline contradict each other at %s, %s", s[0].id, s[1].id)
		}
	}
	return ""
}

func (g *pointGraph) reaches(from, goal point, seen map[point]bool) bool {
	seen[from] = true
	return from == goal || slices.ContainsFunc(g.edges[from], func(p point) bool { return !seen[p] && g.reaches(p, goal, seen) })
}
