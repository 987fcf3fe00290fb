package order

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/solve/points"
)

// pins are the given relations that can all hold. The zero value has none.
type pins struct {
	*network
	relations []document.Relation
}

// admitPins takes the given relations of doc in turn, and warns of each that it
// has to drop.
func admitPins(doc *document.Document, times *calendar) pins {
	given := slices.DeleteFunc(withoutRepeats(slices.Clone(doc.Relations)), func(r document.Relation) bool {
		return r.Basis != document.ByPin || r.From == r.To && (isSymmetric(r.Type) || r.Type == document.Includes)
	})
	if len(given) == 0 {
		return pins{}
	}
	p := pins{network: newNetwork(doc, times, given)}
	refused := p.admit(given)
	for i, r := range given {
		if why, ok := refused[i]; ok {
			doc.Warnings = append(doc.Warnings, p.warning(r, why, given))
		} else {
			p.relations = append(p.relations, r)
		}
	}
	return p
}

func isSymmetric(kind document.RelationType) bool {
	return kind == document.Simultaneous || kind == document.StartsWith
}

// claimOf is equal for relations that say the same.
func claimOf(r document.Relation) document.Relation {
	if isSymmetric(r.Type) && r.From > r.To {
		r.From, r.To = r.To, r.From
	}
	return document.Relation{From: r.From, To: r.To, Type: r.Type}
}

// withoutRepeats keeps, in place, the first relation that makes each claim. It
// sorts, since a set of a long text's claims would set the peak of memory.
func withoutRepeats(relations []document.Relation) []document.Relation {
	if len(relations) == 0 {
		return nil
	}
	compare := func(i, j int) int {
		a, b := claimOf(relations[i]), claimOf(relations[j])
		return cmp.Or(strings.Compare(a.From, b.From), strings.Compare(a.To, b.To), cmp.Compare(a.Type, b.Type))
	}
	byClaim := make([]int, len(relations))
	for i := range byClaim {
		byClaim[i] = i
	}
	slices.SortFunc(byClaim, func(i, j int) int { return cmp.Or(compare(i, j), i-j) })
	firsts := slices.CompactFunc(byClaim, func(i, j int) bool { return compare(i, j) == 0 })
	slices.Sort(firsts)
	for at, i := range firsts {
		relations[at] = relations[i]
	}
	return relations[:len(firsts)]
}

// maxNamed is how many opposing relations a warning spells out.
const maxNamed = 3

func (p pins) warning(r document.Relation, why points.Refusal, given []document.Relation) document.Warning {
	var against []string
	for _, i := range why.Against[:min(len(why.Against), maxNamed)] {
		against = append(against, p.spell(given[i]))
	}
	if more := len(why.Against) - len(against); more > 0 {
		against = append(against, fmt.Sprintf("%d more", more))
	}
	cause := "it cannot hold together with " + strings.Join(against, " and ")
	switch {
	case !why.Proved:
		cause = "it is among too many that contradict each other"
	case r.From == r.To:
		cause = "it contradicts itself"
	case against == nil:
		cause = "it contradicts the dates"
	}
	_, span := p.mention(r.From)
	if r.From == document.CreationTimeID {
		_, span = p.mention(r.To)
	}
	return document.Warning{Code: "relation_dropped", Span: span, Message: "the given relation " + p.spell(r) + " was dropped: " + cause}
}

func (p pins) spell(r document.Relation) string {
	from, _ := p.mention(r.From)
	to, _ := p.mention(r.To)
	return fmt.Sprintf("[%s %s %s]", from, r.Type, to)
}

func (p pins) mention(id string) (name string, span document.Span) {
	node := p.node[id]
	switch t := node - len(p.doc.Events); {
	case t < 0:
		return fmt.Sprintf("%s %.40q", id, p.doc.Events[node].Text), p.doc.Events[node].Span
	case t < len(p.doc.Times):
		return fmt.Sprintf("%s %.40q", id, p.doc.Times[t].Value), p.doc.Times[t].Span
	}
	return "the date of writing", span
}

// confirm reports whether every pin is among the found relations, and if so
// puts the pins in their places.
func (p pins) confirm(found []document.Relation) bool {
	places := map[document.Relation]int{}
	for i, r := range found {
		places[claimOf(r)] = i
	}
	for _, pin := range p.relations {
		if _, ok := places[claimOf(pin)]; !ok {
			return false
		}
	}
	for _, pin := range p.relations {
		found[places[claimOf(pin)]] = pin
	}
	return true
}

// beside returns the pins, and the found relations that add to them. One that
// cannot hold with them is weakened, or else left out.
func (p pins) beside(found []document.Relation, line *timeline) []document.Relation {
	if p.relations == nil {
		return found
	}
	all := newNetwork(p.doc, p.times, slices.Concat(p.relations, found))
	pinned := map[[2]string]bool{}
	for _, r := range p.relations {
		all.Add(all.arcs(r)...)
		pinned[[2]string{r.From, r.To}], pinned[[2]string{r.To, r.From}] = true, true
	}
	all.addTimeline(line)
	refused := all.admit(found)

	relations := slices.Clone(p.relations)
	for i, r := range found {
		if _, ok := refused[i]; ok {
			from, to := p.node[r.From], p.node[r.To]
			if max(from, to) >= len(line.rank) {
				continue
			}
			if r.Type = document.StartsBefore; line.rank[from] == line.rank[to] {
				r.Type = document.StartsWith
			}
		}
		if !pinned[[2]string{r.From, r.To}] && !p.Implies(p.arcs(r)) {
			relations = append(relations, r)
		}
	}
	return relations
}

func (n *network) addTimeline(line *timeline) {
	for rank, g := range line.groups {
		first := startOf(g.events[0])
		for _, e := range g.events[1:] {
			n.Add(notLater(first, startOf(e)), notLater(startOf(e), first))
		}
		if rank > 0 {
			n.Add(earlier(startOf(line.groups[rank-1].events[0]), first))
		}
	}
}
