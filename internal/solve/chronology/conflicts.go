package chronology

import (
	"slices"

	"thence/document"
)

// dateConflict returns what each of a happening's lines says of its date, if they
// cannot all be right, and a line that covers them all.
func dateConflict(members []*placed) (conflict document.Conflict, sides []*placed) {
	conflict.Kind = document.DateConflict
	first := 0 // of the member's sources
	for _, p := range members {
		var own []int
		for range p.Sources {
			own, first = append(own, first), first+1
		}
		if !p.isStated() {
			continue
		}
		i := slices.IndexFunc(sides, func(side *placed) bool { return !side.isApart(p) })
		if i < 0 {
			i, sides, conflict.Accounts = len(sides), append(sides, p), append(conflict.Accounts, document.Account{})
		} else if p.When.Within(sides[i].When) {
			sides[i] = p
		}
		conflict.Accounts[i] = document.Account{Says: sides[i].When.Label, Sources: append(conflict.Accounts[i].Sources, own...)}
	}
	return conflict, sides
}

// isFirm reports whether a relation counts as its document's word on an order. The
// model is often sure of events that lie far apart, of which the text says nothing.
func isFirm(r document.Relation, events map[string]document.Event) bool {
	const sure, near = 0.99, 120 // bytes
	a, b := events[r.From], events[r.To]
	return a.ID != "" && b.ID != "" && (r.Type == document.Before || r.Type == document.StartsBefore) &&
		(r.Basis == document.ByPin || r.Confidence >= sure && max(a.Start-b.End, b.Start-a.End) <= near)
}

// noteOrder tells each line which others of its document firmly start after it.
func noteOrder(doc *document.Document, lines []*placed) {
	const maxSteps = 32
	first := map[string]string{} // the first mention of each event's happening
	for _, e := range doc.Events {
		if first[e.ID] = e.ID; first[e.SameAs] != "" {
			first[e.ID] = first[e.SameAs]
		}
	}
	lineOf, next := map[string]*placed{}, map[string][]string{}
	for _, p := range lines {
		if !isRepeated(p.Line) && p.IsReal() {
			lineOf[first[eventID(p.Line)]] = p
		}
	}
	events := doc.EventsByID()
	for _, r := range doc.Relations {
		if isFirm(r, events) {
			next[first[r.From]] = append(next[first[r.From]], first[r.To])
		}
	}
	for id, p := range lineOf {
		reached := []string{id}
		for i := 0; i < len(reached); i++ {
			for _, to := range next[reached[i]] {
				if len(reached) < maxSteps && !slices.Contains(reached, to) {
					if reached = append(reached, to); lineOf[to] != nil {
						p.before = append(p.before, lineOf[to])
					}
				}
			}
		}
	}
}

// markOrderConflicts notes, on both lines, where one document puts two happenings in the order opposite to another's.
func markOrderConflicts(all []*fused) {
	const considered = 32 // accounts of a happening
	seen := map[[2]*fused]bool{}
	for _, x := range all {
		for _, early := range x.members[:min(len(x.members), considered)] {
			for _, late := range early.before {
				y := late.fused
				if y == nil || y == x || seen[[2]*fused{x, y}] {
					continue
				}
				seen[[2]*fused{x, y}] = true
				if against := y.accountsBefore(x, considered); against != nil {
					seen[[2]*fused{y, x}] = true
					agreeing := x.accountsBefore(y, considered)
					x.addOrderConflict(y, agreeing, against)
					y.addOrderConflict(x, against, agreeing)
				}
			}
		}
	}
}

// accountsBefore returns the documents that put f before other, in words or by their dates.
func (f *fused) accountsBefore(other *fused, considered int) (documents []int) {
	for _, a := range f.members[:min(len(f.members), considered)] {
		for _, b := range other.members[:min(len(other.members), considered)] {
			if index := a.Sources[0].Index; index == b.Sources[0].Index && (slices.Contains(a.before, b) || a.isStated() && b.isStated() && a.precedes(b)) {
				documents = append(documents, index)
			}
		}
	}
	return documents
}

func (f *fused) addOrderConflict(other *fused, before, after []int) {
	account := func(side string, documents []int) (a document.Account) {
		for i, s := range f.Sources {
			if slices.Contains(documents, s.Index) {
				a.Sources = append(a.Sources, i)
			}
		}
		a.Says = side + " “" + other.Summary + "”"
		return a
	}
	if before != nil && after != nil && !slices.Equal(before, after) {
		f.Conflicts = append(f.Conflicts, document.Conflict{Kind: document.OrderConflict, Accounts: []document.Account{account("before", before), account("after", after)}})
	}
}
