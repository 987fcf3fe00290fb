package order

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"thence/document"
	"thence/internal/read/anchor"
	"thence/internal/solve/points"
)

// A Correction is a user's pin: a relation, or the date within which the event
// From starts. Unlike a relation that came with the text, it is never dropped.
type Correction struct {
	Number   int // by which errors name it
	From, To string
	Type     document.RelationType
	Date     string // a TIMEX3 value that has bounds
}

// dates is the relation of a pinned date to the event that starts within it.
// Neither it nor the date's node is part of a result.
const dates document.RelationType = "dates"

func isPinnedDate(r document.Relation) bool { return r.Type == dates }

// maxSpelled is how many conflicting pins an error spells out.
const maxSpelled = 12

func solveCorrected(ctx context.Context, doc *document.Document, found anchor.Evidence, judgements []Judgement, corrections []Correction, explain bool) error {
	if len(corrections) == 0 {
		return finish(ctx, doc, solve(ctx, doc, found, judgements), explain, nil)
	}
	written := doc.Times
	defer func() { doc.Times = written }()
	doc.Times = slices.Clone(written)
	relations := make([]document.Relation, len(corrections))
	for i, c := range corrections {
		if relations[i] = pin(c.From, c.Type, c.To); c.Date != "" {
			id := fmt.Sprint("pin", i)
			doc.Times = append(doc.Times, document.Time{ID: id, Type: document.Date})
			doc.Times[len(doc.Times)-1].SetValue(c.Date)
			relations[i] = pin(id, dates, c.From)
		}
	}
	n := newNetwork(doc, newCalendar(doc), relations)
	if refused := n.admit(relations); len(refused) > 0 {
		first := slices.Min(slices.Collect(maps.Keys(refused)))
		return n.conflict(corrections, first, refused[first])
	}
	derived := n.neighbours(relations, len(written))
	doc.Relations = slices.Concat(relations, derived, doc.Relations)
	derived = slices.DeleteFunc(derived, func(r document.Relation) bool { return slices.Contains(relations, r) })
	err := finish(ctx, doc, solve(ctx, doc, found, judgements), explain, derived)
	doc.Relations, doc.Links = slices.DeleteFunc(doc.Relations, isPinnedDate), slices.DeleteFunc(doc.Links, isPinnedDate)
	n.partMentions()
	return err
}

// finish adds the links to a solved document and, if asked, the reasons.
func finish(ctx context.Context, doc *document.Document, r *reporter, explain bool, derived []document.Relation) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if doc.Links = r.links(doc.Relations); explain {
		r.explain(derived)
	}
	return nil
}

func pin(from string, kind document.RelationType, to string) document.Relation {
	return document.Relation{From: from, To: to, Type: kind, Confidence: 1, Basis: document.ByPin}
}

var relationWords = map[document.RelationType]string{
	document.Before: "ends before", document.StartsBefore: "starts before", document.StartsWith: "starts with",
	document.Includes: "includes", document.Simultaneous: "coincides with",
}

func (n *network) conflict(corrections []Correction, last int, why points.Refusal) error {
	spell := func(c Correction) string {
		if c.Date != "" {
			return fmt.Sprintf("%s is in %s (pin %d)", n.quote(c.From), c.Date, c.Number)
		}
		return fmt.Sprintf("%s %s %s (pin %d)", n.quote(c.From), relationWords[c.Type], n.quote(c.To), c.Number)
	}
	c := corrections[last]
	failure := &document.PinError{Pins: []int{c.Number}}
	switch {
	case !why.Proved:
		failure.Message = "too many pins contradict each other, among them that " + spell(c)
	case c.From == c.To:
		failure.Message = "it cannot be that " + spell(c)
	case len(why.Against) == 0:
		failure.Message = "the dates rule out that " + spell(c)
	default:
		var claims []string
		failure.Pins = nil
		for _, i := range slices.Compact(slices.Sorted(slices.Values(append(why.Against, last)))) {
			claims, failure.Pins = append(claims, spell(corrections[i])), append(failure.Pins, corrections[i].Number)
		}
		if more := len(claims) - maxSpelled; more > 0 {
			claims = append(claims[:maxSpelled], fmt.Sprintf("and %d more", more))
		}
		failure.Message, failure.Pins = "these pins cannot all hold: "+strings.Join(claims, "; "), slices.Compact(failure.Pins)
	}
	return failure
}

// quote names an event or a time by its words.
func (n *network) quote(id string) string {
	if node := n.node[id]; node < len(n.doc.Events) {
		return fmt.Sprintf("%.40q", n.doc.Events[node].Text)
	}
	return fmt.Sprintf("%.40q", n.doc.Times[n.node[id]-len(n.doc.Events)].Text)
}

// A landmark is a time of the text, or an event with a pinned date.
type landmark struct {
	window
	id    string
	event bool
}

// neighbours relates each event with a pinned date to the nearest landmark on
// either side. The date is not in the text, so no relation could name it.
func (n *network) neighbours(relations []document.Relation, written int) (found []document.Relation) {
	var pinned, all []landmark
	for _, r := range relations {
		if w, _ := n.date(n.node[r.From]); r.Type == dates {
			pinned = append(pinned, landmark{w, r.To, true})
		}
	}
	ids := []string{document.CreationTimeID}
	for _, t := range n.doc.Times[:written] {
		ids = append(ids, t.ID)
	}
	for _, id := range ids {
		if w, ok := n.date(n.node[id]); ok {
			all = append(all, landmark{window: w, id: id})
		}
	}
	all = append(all, pinned...)
	byEnd := slices.SortedStableFunc(slices.Values(all), func(a, b landmark) int { return cmp.Compare(a.hi.at, b.hi.at) })
	slices.SortStableFunc(all, func(a, b landmark) int { return cmp.Compare(a.lo.at, b.lo.at) })
	relate := func(a, b landmark) {
		switch {
		case !a.hi.reading().Before(b.lo.reading()): // their zones differ
		case a.event:
			found = append(found, pin(a.id, document.StartsBefore, b.id))
		default:
			found = append(found, pin(a.id, document.Before, b.id))
		}
	}
	for _, e := range pinned {
		if i := sort.Search(len(byEnd), func(i int) bool { return !byEnd[i].precedes(e.window) }); i > 0 {
			relate(byEnd[i-1], e)
		}
		if i := sort.Search(len(all), func(i int) bool { return e.precedes(all[i].window) }); i < len(all) {
			relate(e, all[i])
		}
	}
	return found
}

// partMentions stops calling two mentions one event where a pin has parted them.
func (n *network) partMentions() {
	rank := map[string]int{}
	for i, group := range n.doc.Timeline {
		for _, id := range group {
			rank[id] = i
		}
	}
	for i, e := range n.doc.Events {
		if other, ok := rank[e.SameAs]; ok && other != rank[e.ID] && (n.named[i] || n.named[n.node[e.SameAs]]) {
			n.doc.Events[i].SameAs = ""
		}
	}
}
