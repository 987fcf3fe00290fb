package happening

import (
	"slices"
	"sort"

	"thence/document"
	"thence/internal/read/timex"
)

// Verdicts are all those on a document, in text order.
type Verdicts []Verdict

// at returns the index of the likeliest verdict on a word of span, or none.
func (all Verdicts) at(span document.Span) int {
	best := none
	for i := sort.Search(len(all), func(i int) bool { return all[i].End > span.Start }); i < len(all) && all[i].Start < span.End; i++ {
		if best == none || all[i].mention > all[best].mention {
			best = i
		}
	}
	return best
}

// A Happening is the mentions of one thing that happened.
type Happening struct {
	mentions []int // indexes of verdicts
	lead     int   // the one that its line tells, or none
	worth    document.Worth
}

// A Chronicle is the happenings of a document. This is the one place that says
// whether two mentions are of one event.
type Chronicle struct {
	verdicts   Verdicts
	happenings []*Happening
	of         []*Happening // by verdict; nil if it is no mention
	// first is, by verdict, the first that is surely of the very same event. The
	// other mentions of a happening only share its line.
	first []int
	// clashes are pairs of verdicts that read as one happening but for their dates.
	clashes [][2]int
	// values are those of the times as the network saw them, before any pin.
	values map[document.Span]timex.Interval
}

// Gather groups mentions into happenings, and gives each its worth. If the
// events of doc are fixed, a line can tell only one of those.
func (all Verdicts) Gather(doc *document.Document, fixed bool) *Chronicle {
	c := &Chronicle{verdicts: all, of: make([]*Happening, len(all)), first: make([]int, len(all)), values: map[document.Span]timex.Interval{}}
	for _, t := range doc.Times {
		c.values[t.Span] = t.Interval
	}
	for i, v := range all {
		if c.first[i] = i; v.mention < sureMention && float64(v.key) < sureNotable || isFurniture(doc.Blocks, v.Span) {
			continue
		}
		if c.of[i] = c.repeated(i); c.of[i] == nil {
			c.of[i] = &Happening{lead: none}
			c.happenings = append(c.happenings, c.of[i])
		} else if v.repeats >= sureIdentity && !v.isStep {
			c.first[i] = c.first[all.at(v.earlier)]
		}
		c.of[i].mentions = append(c.of[i].mentions, i)
	}
	for _, h := range c.happenings {
		for _, i := range h.mentions {
			if (!fixed || eventAt(doc.Events, all[i].Span) != none) && (h.lead == none || all[i].fitness() > all[h.lead].fitness()) {
				h.lead = i
			}
		}
		h.worth = c.worthOf(h)
	}
	c.foldRetellings()
	return c
}

// fitness is how well a mention's line would tell its happening.
func (v *Verdict) fitness() float32 { return v.mention * v.lead }

// repeated returns the happening that verdict i mentions again, if any. A thing
// that happened on two dates is two happenings.
func (c *Chronicle) repeated(i int) *Happening {
	const recent = 8 // mentions, which bounds the cost
	v := &c.verdicts[i]
	earlier := c.verdicts.at(v.earlier)
	if v.repeats < sureSame && !v.isUnique || earlier == none || c.of[earlier] == nil {
		return nil
	}
	h := c.of[earlier]
	for _, m := range h.mentions[max(0, len(h.mentions)-recent):] {
		other := &c.verdicts[m]
		if a, ok := v.within(sureDate); ok && a.stated {
			if b, ok := other.within(sureDate); ok && b.stated && v.window().isApart(other.window()) {
				if v.isUnique {
					c.clashes = append(c.clashes, [2]int{m, i})
				}
				return nil
			}
		}
	}
	if v.repeats < sureSame {
		return nil
	}
	return h
}

func (c *Chronicle) worthOf(h *Happening) document.Worth {
	key, isDated := 0.0, false
	for _, i := range h.mentions {
		v := &c.verdicts[i]
		b, ok := v.within(sureDate)
		key, isDated = max(key, float64(v.key)), isDated || ok && b.stated && v.mention >= 0.5
	}
	switch {
	case key >= sureKey:
		return document.Key
	case key >= sureNotable || isDated:
		return document.Notable
	}
	return document.Minor
}

// foldRetellings makes a line minor if a neighbour has all its words. If that has no
// more, or an earlier line has its very words and date, it is no line at all.
func (c *Chronicle) foldRetellings() {
	const reach = 6 // verdicts
	byLine := map[string]*Happening{}
	for _, h := range c.happenings {
		if h.lead == none {
			continue
		}
		own := &c.verdicts[h.lead]
		if twin := byLine[own.line]; twin != nil && own.window().isClosed() && own.window() == c.verdicts[twin.lead].window() {
			c.fold(h, twin)
		} else {
			byLine[own.line] = h
		}
		for i := max(0, h.lead-reach); i < min(len(c.of), h.lead+reach+1); i++ {
			host, other := c.of[i], &c.verdicts[i]
			if host != nil && host != h && host.lead == i && !other.window().isApart(own.window()) &&
				!slices.ContainsFunc(own.kept, func(w int) bool { return !slices.Contains(other.kept, w) }) {
				c.fold(h, host)
			}
		}
	}
}

func (c *Chronicle) fold(h, host *Happening) {
	if host.worth == document.Minor || host.worth == "" || c.verdicts[host.lead].status != c.verdicts[h.lead].status {
		return
	}
	if h.worth == document.Key {
		host.worth = document.Key
	}
	if h.worth = document.Minor; c.verdicts[h.lead].line == c.verdicts[host.lead].line {
		h.worth = ""
	}
}

// Unmarked returns the words that lines tell, and that are no events of doc.
func (c *Chronicle) Unmarked(doc *document.Document) (spans []document.Span) {
	for i, h := range c.of {
		if span := c.verdicts[i].Span; h != nil && h.lead == i && eventAt(doc.Events, span) == none {
			spans = append(spans, span)
		}
	}
	return spans
}

// eventAt returns the index of the first event that overlaps span, or none.
func eventAt(events []document.Event, span document.Span) int {
	if i := sort.Search(len(events), func(i int) bool { return events[i].End > span.Start }); i < len(events) && events[i].Overlaps(span) {
		return i
	}
	return none
}

// blockAt is eventAt for blocks.
func blockAt(blocks []document.Block, span document.Span) int {
	if i := sort.Search(len(blocks), func(i int) bool { return blocks[i].End > span.Start }); i < len(blocks) && blocks[i].Overlaps(span) {
		return i
	}
	return none
}

func isFurniture(blocks []document.Block, span document.Span) bool {
	i := blockAt(blocks, span)
	return i != none && blocks[i].Kind == document.Furniture
}
