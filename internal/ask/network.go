package ask

import (
	"container/heap"
	"maps"
	"slices"
	"time"

	"thence/document"
	"thence/internal/read/timex"
)

// The confidences of what the document states without one.
const (
	boundConfidence  = 0.9 // that an event starts within its earliest and latest
	statusConfidence = 0.8
)

// A network holds what is known of the order of points: the start and the end
// of every event and time, and the instants of the calendar that they name.
// Event i starts at point 2i and ends at 2i+1.
type network struct {
	later, earlier [][]arc
	zone           *time.Location // of the clock readings that name none
}

// An arc leads to a point that is no earlier, or in reverse no later.
type arc struct {
	to         int
	confidence float64
}

func newNetwork(doc *document.Document) *network {
	n := &network{zone: commonestZone(doc)}
	starts := map[string]int{}
	interval := func(id string) int {
		start := n.newPoint()
		n.add(start, n.newPoint(), 1)
		starts[id] = start
		return start
	}
	for _, e := range doc.Events {
		interval(e.ID)
	}

	calendar := map[int64]int{}
	instant := func(at time.Time) int {
		if _, ok := calendar[at.Unix()]; !ok {
			calendar[at.Unix()] = n.newPoint()
		}
		return calendar[at.Unix()]
	}
	for _, t := range withWriting(doc) {
		start := interval(t.ID)
		if b, ok := n.bounds(t.Interval); ok {
			n.join(start, instant(b.Start), 1)
			n.join(start+1, instant(b.End), 1)
		}
	}
	for i, e := range doc.Events {
		b := n.instants(e.Starts.When())
		if !b.Start.IsZero() {
			n.add(instant(b.Start), 2*i, boundConfidence)
		}
		if !b.End.IsZero() {
			n.add(2*i, instant(b.End), boundConfidence)
		}
	}
	instants := slices.Sorted(maps.Keys(calendar))
	for i := 1; i < len(instants); i++ {
		n.add(calendar[instants[i-1]], calendar[instants[i]], 1)
	}

	for _, r := range doc.Relations {
		n.relate(starts[r.From], starts[r.To], r)
	}
	return n
}

func (n *network) relate(from, to int, r document.Relation) {
	switch r.Type {
	case document.Before:
		n.add(from+1, to, r.Confidence)
	case document.StartsBefore:
		n.add(from, to, r.Confidence)
	case document.StartsWith:
		n.join(from, to, r.Confidence)
	case document.Includes:
		n.add(from, to, r.Confidence)
		n.add(to+1, from+1, r.Confidence)
	case document.Simultaneous:
		n.join(from, to, r.Confidence)
		n.join(from+1, to+1, r.Confidence)
	}
}

func (n *network) newPoint() int {
	n.later, n.earlier = append(n.later, nil), append(n.earlier, nil)
	return len(n.later) - 1
}

// add leaves out what is no surer than the timeline's guess.
func (n *network) add(from, to int, confidence float64) {
	if confidence > document.GuessConfidence {
		n.later[from] = append(n.later[from], arc{to, confidence})
		n.earlier[to] = append(n.earlier[to], arc{from, confidence})
	}
}

func (n *network) join(a, b int, confidence float64) {
	n.add(a, b, confidence)
	n.add(b, a, confidence)
}

// bounds returns b as instants that compare across zones, and whether it names any.
func (n *network) bounds(b timex.Interval) (timex.Interval, bool) {
	return n.instants(document.When{From: b.Start, To: b.End, Zoned: b.Zoned}), !b.IsZero()
}

// instants returns the bounds of w so that they compare across zones.
func (n *network) instants(w document.When) timex.Interval {
	b := timex.Interval{Start: w.From, End: w.To}
	for _, t := range []*time.Time{&b.Start, &b.End} {
		if !w.Zoned && !t.IsZero() {
			*t = time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, n.zone)
		}
	}
	return b
}

func commonestZone(doc *document.Document) *time.Location {
	counts, best := map[int]int{}, 0
	for _, t := range withWriting(doc) {
		if b, ok := t.Bounds(); ok && b.Zoned {
			_, offset := b.Start.Zone()
			if counts[offset]++; counts[offset] > counts[best] {
				best = offset
			}
		}
	}
	return time.FixedZone("", best)
}

// reach returns, for each point, the confidence of the weakest arc in the best
// chain that leads there from the given point, or 0 if none does.
func reach(arcs [][]arc, from int) []float64 {
	best := make([]float64, len(arcs))
	for queue := (&surestFirst{{from, 1}}); queue.Len() > 0; {
		at := heap.Pop(queue).(arc)
		if best[at.to] > 0 {
			continue
		}
		best[at.to] = at.confidence
		for _, a := range arcs[at.to] {
			if best[a.to] == 0 {
				heap.Push(queue, arc{a.to, min(at.confidence, a.confidence)})
			}
		}
	}
	return best
}

type surestFirst []arc

func (q surestFirst) Len() int           { return len(q) }
func (q surestFirst) Less(i, j int) bool { return q[i].confidence > q[j].confidence }
func (q surestFirst) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *surestFirst) Push(a any)        { *q = append(*q, a.(arc)) }

func (q *surestFirst) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// withWriting returns the times of doc, and then its date of writing.
func withWriting(doc *document.Document) []document.Time {
	written := document.Time{ID: document.CreationTimeID}
	written.SetValue(doc.Date)
	return append(slices.Clone(doc.Times), written)
}
