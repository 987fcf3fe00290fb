package happening

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"thence/document"
	"thence/internal/read/anchor"
)

// Describe sets the Summary, AttributedTo, Worth and SameAs of each event, and
// the Status of those that are happenings. The others keep the one that they have.
func (c *Chronicle) Describe(doc *document.Document) {
	first := map[int]string{}
	for e := range doc.Events {
		event := &doc.Events[e]
		event.Summary, event.AttributedTo, event.Worth, event.SameAs = event.Text, "", "", ""
		i := c.verdicts.at(event.Span)
		if i == none {
			continue
		}
		v, h := &c.verdicts[i], c.of[i]
		if event.Summary, event.AttributedTo = v.line, v.source; h == nil || h.lead == none {
			continue
		}
		event.Status, event.SameAs = v.status, first[c.first[i]]
		switch first[c.first[i]] = cmp.Or(event.SameAs, event.ID); {
		case event.Overlaps(c.verdicts[h.lead].Span):
			event.Status, event.Worth = c.verdicts[h.lead].status, h.worth
		case c.first[i] == c.first[h.lead]:
			event.Status = c.verdicts[h.lead].status
		case event.SameAs == "":
			event.Worth = document.Minor
		}
	}
}

// Evidence joins the network's anchors to what grammar finds in doc.
func (c *Chronicle) Evidence(doc *document.Document) anchor.Evidence {
	found := anchor.Find(doc, func(word document.Span) int { return c.referent(doc, word) })
	recurs := map[int]bool{} // The network has no say in which of its dates comes first.
	for _, tie := range found.Again {
		recurs[tie.Event] = true
	}
	found.Ties = slices.DeleteFunc(found.Ties, func(tie anchor.Tie) bool { return !recurs[tie.Event] && c.overrules(doc, tie) })
	for e, event := range doc.Events {
		i := c.verdicts.at(event.Span)
		if i == none {
			continue
		}
		for _, l := range c.verdicts[i].leanings {
			if later := eventAt(doc.Events, l.later); later != none && later != e {
				found.Leanings = append(found.Leanings, anchor.Leaning{First: e, Second: later, Odds: leaningWeight * max(-strongestLeaning, min(l.odds, strongestLeaning))})
			}
		}
		mentions := []int{i}
		if recurs[e] {
			continue
		} else if h := c.of[i]; h != nil && h.lead == i && !c.verdicts[i].isDated() {
			mentions = h.mentions // A line takes the best date of them all.
		}
		for _, m := range mentions {
			found.Ties = c.appendTies(found.Ties, doc, e, m)
		}
	}
	for _, pair := range c.clashes {
		if first, later := eventAt(doc.Events, c.verdicts[pair[0]].Span), eventAt(doc.Events, c.verdicts[pair[1]].Span); first != none && later != none {
			found.Clashes = append(found.Clashes, [2]int{first, later})
		}
	}
	return found
}

// overrules reports whether the network doubts what grammar or layout says of a happening's date.
func (c *Chronicle) overrules(doc *document.Document, tie anchor.Tie) bool {
	const sight, adjacent = 5 * leadWords, 80 // bytes
	event, time := doc.Events[tie.Event], doc.Times[tie.Time]
	i := c.verdicts.at(event.Span)
	interval := c.values[time.Span]
	switch distance := event.Start - time.End; {
	case interval.IsZero() || i == none || c.of[i] == nil || distance > sight:
		return false
	case tie.Source != anchor.FromGrammar && distance < adjacent, tie.Kind == anchor.Begins && tie.Confidence >= anchor.Stated:
		return false // "Right under its heading" and "starting on Monday" leave no doubt.
	case tie.Kind == anchor.During && tie.Confidence >= anchor.Stated && c.verdicts[i].refines(interval):
		return false
	}
	return c.verdicts[i].support(tie.Kind, interval) < doubtedTie
}

// referent returns the event that a noun which is no event means: that of its
// happening's line, or else the last one of the same name.
func (c *Chronicle) referent(doc *document.Document, noun document.Span) int {
	const reach = 60 // events
	if i := c.verdicts.at(noun); i != none && c.of[i] != nil && c.of[i].lead != none {
		return eventAt(doc.Events, c.verdicts[c.of[i].lead].Span)
	}
	next := sort.Search(len(doc.Events), func(e int) bool { return doc.Events[e].Start >= noun.Start })
	for e := next - 1; e >= max(0, next-reach); e-- {
		if strings.EqualFold(doc.Events[e].Text, doc.Text[noun.Start:noun.End]) {
			return e
		}
	}
	return none
}

// appendTies adds to an event what surely dates verdict i.
func (c *Chronicle) appendTies(ties []anchor.Tie, doc *document.Document, event, i int) []anchor.Tie {
	v, sure := &c.verdicts[i], float32(sureDate)
	if h := c.of[i]; h == nil || h.lead != i {
		sure = sureOtherDate
	}
	add := func(b bound, kind, beyond anchor.Kind) {
		tie := anchor.Tie{Event: event, Time: anchor.Writing, Kind: kind, Grain: b.grain, Source: anchor.FromContext}
		if b.by != (document.Span{}) {
			tie.Time = sort.Search(len(doc.Times), func(t int) bool { return doc.Times[t].Start >= b.by.Start })
			if tie.Time == len(doc.Times) || doc.Times[tie.Time].Span != b.by {
				return // A pin has removed it.
			}
		}
		if b.beyond {
			tie.Kind = beyond
		}
		if b.stated {
			tie.Source = anchor.FromModel
		}
		// It is reported, but never outranks what grammar states.
		tie.Confidence = anchor.Firm + (anchor.Stated-0.01-anchor.Firm)*float64(min(1, (b.chance-sure)/(1-sure)))
		ties = append(ties, tie)
	}
	if date, ok := v.within(sure); ok {
		add(date.bound, anchor.During, anchor.During)
		return ties
	}
	if sure = sureBound; v.bounded(sure).hi <= v.bounded(sure).lo {
		return ties
	}
	if lower, ok := tightest(v.earliest, sure); ok {
		add(lower, anchor.NotBefore, anchor.After)
	}
	if upper, ok := tightest(v.latest, sure); ok {
		add(upper, anchor.NotAfter, anchor.Before)
	}
	return ties
}

// ShowDated leaves out no date: where the text states one for an event, and no
// line of the default view has it, that event gets such a line.
func (c *Chronicle) ShowDated(doc *document.Document, found anchor.Evidence) {
	isShown := map[int]bool{}
	for _, tie := range found.Ties {
		if tie.Confidence >= anchor.Firm && isListed(doc.Events[c.leadOf(doc, tie.Event)]) {
			isShown[tie.Time] = true
		}
	}
	for _, tie := range found.Ties {
		event := doc.Events[tie.Event]
		if tie.Source != anchor.FromGrammar || tie.Confidence < anchor.Stated || tie.Kind > anchor.Begins || isShown[tie.Time] || isFurniture(doc.Blocks, event.Span) {
			continue
		}
		if _, known := doc.Times[tie.Time].Bounds(); known && c.chanceOf(event) >= sureDated {
			c.show(doc, tie.Event)
			isShown[tie.Time] = true
		}
	}
}

// chanceOf is the chance that an event is a happening.
func (c *Chronicle) chanceOf(event document.Event) float32 {
	if i := c.verdicts.at(event.Span); i != none {
		return c.verdicts[i].mention
	}
	return 0
}

// leadOf returns the event whose line tells of the event e.
func (c *Chronicle) leadOf(doc *document.Document, e int) int {
	if i := c.verdicts.at(doc.Events[e].Span); i != none && c.of[i] != nil && c.of[i].lead != none {
		if lead := eventAt(doc.Events, c.verdicts[c.of[i].lead].Span); lead != none {
			return lead
		}
	}
	return e
}

func (c *Chronicle) show(doc *document.Document, e int) {
	if event := &doc.Events[c.leadOf(doc, e)]; !isListed(*event) {
		event.Worth = document.Notable
	}
}

func isListed(e document.Event) bool { return e.Worth == document.Key || e.Worth == document.Notable }
