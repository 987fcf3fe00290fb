package describe

import (
	"math"
	"slices"
)

// A slot says where a phrase goes in a summary. Most keep the text's order.
type slot int

const (
	inPlace slot = math.MinInt
	atFront slot = -1
)

// after returns the slot that follows word n. A word in place has the slot 2n.
func after(n int) slot { return slot(2*n + 1) }

// A draft is a summary in the making. It grows by whole phrases, the most
// needed first, so that what does not fit is left out and nothing is cut.
type draft struct {
	*tree
	room   int  // for more words
	lean   bool // leave out adjectives to make room
	missed int  // arguments that did not fit

	chosen  map[int]slot
	barred  map[int]bool
	respelt map[int]string
	offers  []offer

	isQuote             bool // it is a stretch of the text, and not built from the tree
	cutBefore, cutAfter bool // that begins, or ends, in mid-clause
}

// An offer is a phrase that is added if there is room.
type offer struct {
	word int
	cost role
	slot slot
}

func newDraft(t *tree, room int, lean bool) *draft {
	return &draft{tree: t, room: room, lean: lean, chosen: map[int]slot{}, barred: map[int]bool{}, respelt: map[int]string{}}
}

func (d *draft) isChosen(n int) bool {
	_, ok := d.chosen[n]
	return ok
}

func (d *draft) isOpen(n int) bool { return !d.barred[n] && !d.isChosen(n) }

// bar keeps n's dependents with the given relations out of the summary.
func (d *draft) bar(n int, rels wordList) {
	for _, c := range d.children[n] {
		if rels.has(d.rel(c)) {
			d.barred[c] = true
		}
	}
}

// barLead keeps out what comes before n's preposition: "soon" in "soon after the fire".
func (d *draft) barLead(n int) {
	preposition := d.child(n, "case")
	for _, c := range d.children[n] {
		d.barred[c] = d.barred[c] || c < preposition && preposition < n
	}
}

// roleOf is the role of c, except that a lean draft can do without adjectives.
func (d *draft) roleOf(c int) role {
	r := d.role(c)
	if d.lean && r == bound && d.rel(c) == "amod" && !d.glued(c+1) && !startsUpper(d.words[c].Text) && !d.is(d.leftEdge(c)-1, "a an") &&
		!d.is(c, "former alleged suspected few little other") && !d.is(c, doubtfulAdjective) {
		return aside
	}
	return r
}

// gather appends n and its dependents, down to those of the weakest role. It
// stops early once the phrase is too long to be of use.
func (d *draft) gather(words []int, n int, weakest role) []int {
	if len(words) > 2*maxWords || !d.isOpen(n) || slices.Contains(words, n) {
		return words
	}
	words = append(words, n)
	for _, c := range d.children[n] {
		if r := d.roleOf(c); r != unwanted && r <= weakest {
			words = d.gather(words, c, weakest)
		}
	}
	return words
}

// add puts the words into the summary if they all fit, and offers their details.
func (d *draft) add(words []int, at slot, cost role) bool {
	size := 0
	for _, n := range words {
		size += countWords(d.words[n].Text)
	}
	if size > d.room || len(words) > 2*maxWords {
		return false
	}
	d.room -= size
	for _, n := range words {
		d.chosen[n] = at
	}
	for _, n := range words {
		for _, c := range d.children[n] {
			if r := d.roleOf(c); r >= argument && d.isOpen(c) {
				d.offers = append(d.offers, offer{c, cost + r - argument, at})
			}
		}
	}
	return true
}

// require adds the phrase headed by n, or as much of it as stands alone.
func (d *draft) require(n int, at slot) {
	if n == none || !d.isOpen(n) || d.add(d.gather(nil, n, argument), at, 0) {
		return
	}
	d.missed++
	if !d.isPredicate(n) {
		d.add(d.gather(nil, n, bound), at, 0)
	}
}

// requireNoun adds the noun phrase headed by n, without what ties it to the
// rest of its sentence.
func (d *draft) requireNoun(n int, at slot) {
	d.bar(n, "case mark cc")
	d.barLead(n)
	if d.child(n, "cop") != none {
		d.bar(n, "cop aux nsubj csubj expl advmod obl advcl")
	}
	d.require(n, at)
}

// fill spends the remaining room on the offers, the cheapest first.
func (d *draft) fill() {
	for len(d.offers) > 0 && d.room > 0 {
		best := 0
		for i, o := range d.offers {
			if b := d.offers[best]; o.cost < b.cost || o.cost == b.cost && o.word < b.word {
				best = i
			}
		}
		o := d.offers[best]
		d.offers = slices.Delete(d.offers, best, best+1)
		if !d.add(d.gather(nil, o.word, complement), o.slot, o.cost) && d.role(o.word) < detail {
			d.add(d.gather(nil, o.word, argument), o.slot, o.cost)
		}
	}
}
