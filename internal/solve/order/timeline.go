package order

import (
	"cmp"
	"context"
	"slices"

	"thence/document"
)

// A timeline is the groups of a document in order of start.
type timeline struct {
	groups []*group
	rank   []int // of each event
}

func newTimeline(ctx context.Context, d *dating, b *beliefs) *timeline {
	groups, index := distinct(d.groups)
	p := problem{windows: make([]window, len(groups)), edges: make([][]edge, len(groups))}
	for i, g := range groups {
		pairs := 0
		for _, e := range g.events {
			pairs += len(b.byEvent[e])
		}
		p.windows[i], p.edges[i] = g.likely, make([]edge, 0, pairs)
	}
	for _, pair := range b.pairs {
		if x, y := index[pair.a], index[pair.b]; x != y {
			p.prefer(x, y, pair.weight)
		}
	}
	told := func(i int) bool { return side(d.doc.Events[groups[i].events[0]]) == document.Happened }
	order := p.firstOrder(d.now(), told)
	p.improve(ctx, order)

	line := &timeline{groups: make([]*group, len(groups)), rank: make([]int, len(index))}
	for rank, i := range order {
		line.groups[rank] = groups[i]
	}
	line.setRanks()
	d.stages.enforce(line)
	return line
}

func (l *timeline) setRanks() {
	for rank, g := range l.groups {
		for _, e := range g.events {
			l.rank[e] = rank
		}
	}
}

// earliestStarts starts each group as early as the order allows.
func (l *timeline) earliestStarts() []instant {
	starts, at := make([]instant, len(l.groups)), farPast
	for rank, g := range l.groups {
		at = max(at, g.likely.lo.at)
		starts[rank] = at
	}
	return starts
}

// distinct lists each group once, by first mention, and gives each event's place in the list.
func distinct(ofEvent []*group) (groups []*group, index []int) {
	index = make([]int, len(ofEvent))
	for e, g := range ofEvent {
		if len(groups) > 0 && groups[index[e]] == g {
			continue
		}
		slices.Sort(g.events)
		for _, member := range g.events {
			index[member] = len(groups)
		}
		groups = append(groups, g)
	}
	return groups, index
}

// firstOrder guesses an instant for each item and sorts by it. An item stays
// where the story has got to, unless its window or its neighbours move it.
// Only the items for which told is true move the story on.
func (p *problem) firstOrder(now instant, told func(item int) bool) []int {
	places := slices.Clone(p.windows)
	story := now
	if i := slices.IndexFunc(p.windows, window.closed); i >= 0 {
		story = min(now, p.windows[i].lo.at)
	}
	order := make([]int, len(places))
	for i := range places {
		at := p.bestInstant(i, story, places)
		order[i], places[i].lo.at, places[i].hi.at = i, at, at
		if told(i) {
			story = at
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(places[a].lo.at, places[b].lo.at) })
	return order
}

// maxTries bounds the instants that are tried for one item.
const maxTries = 32

// bestInstant returns the instant that rules out the least weight, given where
// the other items may be. Of equals it takes the nearest to story.
func (p *problem) bestInstant(item int, story instant, places []window) instant {
	own := p.windows[item]
	start := own.clamp(story)
	best, least := start, p.lossAt(item, start, places)
	tried := make([]instant, 0, maxTries)
	for _, e := range p.edges[item] {
		at := own.clamp(places[e.to].clamp(start))
		if at == start || len(tried) == maxTries || slices.Contains(tried, at) {
			continue
		}
		tried = append(tried, at)
		nearer := max(at-start, start-at) < max(best-start, start-best)
		if loss := p.lossAt(item, at, places); loss < least-tolerance || loss < least+tolerance && nearer {
			best, least = at, loss
		}
	}
	return best
}

func (p *problem) lossAt(item int, at instant, places []window) float64 {
	loss := 0.0
	for _, e := range p.edges[item] {
		if e.weight > 0 && at > places[e.to].hi.at {
			loss += e.weight
		} else if e.weight < 0 && at < places[e.to].lo.at {
			loss -= e.weight
		}
	}
	return loss
}
