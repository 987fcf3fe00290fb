package happening

import (
	"cmp"
	"slices"
	"sort"

	"thence/document"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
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
	found := anchor.Find(doc, func(word document.Span) int {
		if i := c.verdicts.at(word); i != none && c.of[i] != nil && c.of[i].lead != none {
			return eventAt(doc.Events, c.verdicts[c.of[i].lead].Span)
		}
		return none
	})
	recurs := map[int]bool{} // The network has no say in which of its dates comes first.
	for _, tie := range found.Again {
		recurs[tie.Event] = true
	}
	found.Ties = slices.DeleteFunc(found.Ties, func(tie anchor.Tie) bool {
		i := c.verdicts.at(doc.Events[tie.Event].Span)
		interval, known := timex.Bounds(c.values[doc.Times[tie.Time].Span])
		isOutOfSight := doc.Events[tie.Event].Start-doc.Times[tie.Time].Start > 5*leadWords
		return known && i != none && c.of[i] != nil && !isOutOfSight && !recurs[tie.Event] && c.verdicts[i].support(tie.Kind, interval) < doubtedTie
	})
	for e, event := range doc.Events {
		i := c.verdicts.at(event.Span)
		if i == none {
			continue
		}
		for _, l := range c.verdicts[i].leanings {
			if later := eventAt(doc.Events, l.later); later != none && later != e {
				found.Leanings = append(found.Leanings, anchor.Leaning{First: e, Second: later, Odds: tune("lean", 0.5) * max(-4, min(l.odds, 4))})
			}
		}
		mentions := []int{i}
		if recurs[e] {
			continue
		} else if h := c.of[i]; h != nil && h.lead == i && !c.verdicts[i].window(sureDate).isClosed() {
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

// appendTies adds to an event what dates verdict i: surely, and then likely.
func (c *Chronicle) appendTies(ties []anchor.Tie, doc *document.Document, event, i int) []anchor.Tie {
	v, sure := &c.verdicts[i], sureDate
	if h := c.of[i]; h == nil || h.lead != i { // The network is surest of the mention that it would choose.
		sure = tune("other", 0.75)
	}
	add := func(b bound, kind anchor.Kind) {
		t := anchor.Writing
		if b.by != (document.Span{}) {
			if t = sort.Search(len(doc.Times), func(t int) bool { return doc.Times[t].Start >= b.by.Start }); t == len(doc.Times) || doc.Times[t].Span != b.by {
				return // A pin has removed it.
			}
		}
		tie := anchor.Tie{Event: event, Time: t, Kind: kind, Grain: b.grain, Source: anchor.FromContext, Confidence: anchor.Hinted}
		if b.stated {
			tie.Source = anchor.FromModel
		}
		if b.chance >= sure {
			tie.Confidence = anchor.Firm + tune("top", 0.14)*(b.chance-sure)/(1-sure)
		}
		ties = append(ties, tie)
	}
	if b, ok := v.within(sure); ok {
		add(b, anchor.During)
		return ties
	}
	// A bound alone tells a reader less than a date does, so it must be surer.
	sure = max(sure, sureBound)
	for _, least := range []float64{sure, likelyDate} {
		if w := v.window(least); w.hi <= w.lo || least < sure && w == v.window(sure) {
			continue
		}
		if lower := tightest(v.earliest, least); lower != nil {
			add(lower[0], map[bool]anchor.Kind{false: anchor.NotBefore, true: anchor.After}[lower[0].beyond])
		}
		if upper := tightest(v.latest, least); upper != nil {
			add(upper[0], map[bool]anchor.Kind{false: anchor.NotAfter, true: anchor.Before}[upper[0].beyond])
		}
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
		if _, known := timex.Bounds(doc.Times[tie.Time].Value); known && float64(c.chanceOf(event)) >= tune("dated", 0.05) {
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
