package describe

import (
	"maps"
	"slices"
	"strings"
)

// maxWords is the most words in a summary, as countWords counts them.
const maxWords = 14

// summarize says who did what to whom.
func summarize(m mention) string {
	d := bestDraft(m)
	summary, words := d.render(), d.order()
	if d.cutBefore {
		summary = "…" + summary
	} else {
		summary = capitalize(summary, m.tree.word(words[0]))
	}
	if last := words[len(words)-1]; d.cutAfter || d.child(last, "ccomp") > last {
		summary += "…"
	}
	return shorten(strings.TrimSpace(m.tree.stamp() + " " + summary))
}

// bestDraft gives up adjectives, then governors, until the clause fits. If the
// result is in doubt, it quotes the text instead.
func bestDraft(m mention) *draft {
	t := m.tree
	for chain := t.chain(m.word); len(chain) > 0; chain = chain[:len(chain)-1] {
		d := compose(m, chain, false)
		if d == nil || d.missed > 0 {
			if lean := compose(m, chain, true); lean != nil && (d == nil || lean.missed < d.missed) {
				d = lean
			}
		}
		if d == nil {
			continue
		}
		core, top := maps.Clone(d.chosen), chain[len(chain)-1]
		isFit := func() bool { return (len(d.chosen) > 1 || !t.isVerb(m.word)) && d.isSound(top) }
		if d.fill(); isFit() {
			return d
		}
		// If only a detail is in doubt, the bare clause beats a broken quotation.
		if d.chosen = core; isFit() {
			if q := t.quote(m.word); !q.cutBefore && !q.cutAfter && t.isVerb(m.word) {
				return q
			}
			return d
		}
	}
	return t.quote(m.word)
}

// chain returns n and then, outwards, the words without which it would not
// make sense: "add" and "plans" in "the board plans to add a roof".
func (t *tree) chain(n int) []int {
	chain := []int{n}
	for len(chain) < maxDepth/2 {
		g := t.needs(n, len(chain) > 1)
		if g == none || t.isTime(g) || slices.Contains(chain, g) {
			break
		}
		chain, n = append(chain, g), g
	}
	return chain
}

// needs returns the governor that n's phrase cannot do without, or none.
// A noun that governs the event, rather than being it, leans on its verb.
func (t *tree) needs(n int, governs bool) int {
	first := t.firstConjunct(n)
	g, rel := t.head(first), t.rel(first)
	switch {
	case g == none || t.isRelative(first):
		return none
	case wordList("xcomp csubj amod compound").has(rel), t.areJoined(n, g):
		return g
	case !t.isPredicate(n) && wordList("nsubj obj obl nmod").has(rel):
		if governs && t.child(n, "acl") != none && t.has(t.child(n, "acl"), "mark", "to of") && rel == "obj" || t.framesNoun(g, first) {
			return g
		}
	case rel == "ccomp" || rel == "acl":
		if (t.subject(first) == none || !t.isFinite(first)) && !t.isRestatable(first) || t.implication(first) != neutral || rel == "ccomp" && t.has(g, "advmod", negativeAdverbs) {
			return g
		}
	case rel == "advcl":
		if (t.subject(first) == none || !t.isFinite(first)) && !t.isRestatable(first) || t.implication(first) != neutral {
			return g
		}
	}
	return none
}

// framesNoun reports whether the clause of g tells of the noun n itself, as
// "the strike began" and "they cancelled the match" do.
func (t *tree) framesNoun(g, n int) bool {
	if t.implication(n) != neutral {
		return true
	}
	if t.rel(n) == "nsubj" && t.tag(g) == "VBD" && !t.isEvent(g) { // or the clause would have no line
		return true
	}
	isCore := t.rel(n) == "nsubj" || t.rel(n) == "obj"
	return isCore && t.find(n, t.isTime) == none && (!t.isEvent(g) || t.is(g, light))
}

// compose drafts the needed part of a summary. It returns nil if the words of
// the chain do not fit.
func compose(m mention, chain []int, lean bool) *draft {
	d := newDraft(m.tree, maxWords-countWords(m.tree.stamp()), lean)
	top := chain[len(chain)-1]
	d.detach(chain)
	antecedent, place := d.resolveRelative(top)
	for i, n := range chain {
		if !d.add(d.gather(nil, n, bound), inPlace, role(min(i, 1))*detail) {
			return nil
		}
		d.borrowVerbGroup(n)
	}
	d.addSpan(m.first, m.end)

	first := d.firstConjunct(top)
	if antecedent != none {
		d.requireNoun(antecedent, place)
	}
	if d.isRestatable(first) {
		d.restate(top, first)
	} else if d.isPredicate(top) || d.isPredicate(first) {
		d.requireSubject(first)
	}
	for _, n := range chain {
		d.requireArguments(n)
	}
	return d
}

// detach bars what ties the chain to clauses that the summary leaves out.
func (d *draft) detach(chain []int) {
	for _, n := range chain {
		d.bar(n, "cc")
		if d.isPredicate(n) || d.isEvent(n) {
			for _, c := range d.children[n] {
				d.barred[c] = d.barred[c] || d.rel(c) == "conj" && (d.isVerb(c) || d.isEvent(c)) && !slices.Contains(chain, c)
			}
		}
		if first := d.firstConjunct(n); first != n && !slices.Contains(chain, first) {
			d.barred[first] = true
		}
	}
	top := chain[len(chain)-1]
	if !d.isPredicate(top) {
		d.barLead(top)
	}
	for _, n := range []int{top, d.firstConjunct(top)} {
		for _, c := range d.children[n] {
			isLink := d.rel(c) == "mark" || d.rel(c) == "case" && d.child(n, "cop") == none || d.tag(c) == "WRB"
			isKept := d.is(c, conditions) || d.is(c, "without") || d.lower(c) == "as" && d.lower(c+1) == "if"
			if isLink && (c < d.subject(n) || d.subject(n) == none) && !isKept {
				d.barred[c] = true
			}
		}
	}
}

// borrowVerbGroup gives n what it shares with the conjunct before it.
func (d *draft) borrowVerbGroup(n int) {
	first := d.firstConjunct(n)
	if first == n {
		return
	}
	sharesGroup := d.verbGroup(n) != n
	for _, c := range d.children[first] {
		switch rel := d.rel(c); {
		case rel == "mark" && d.child(n, "mark") == none, rel == "case" && d.child(n, "case") == none && !d.isPredicate(n):
			d.require(c, inPlace)
		case !d.isPredicate(first) && rel == "det" && d.is(c, "no") && d.child(n, "det") == none:
			d.require(c, inPlace)
		case sharesGroup && (rel == "aux" || rel == "cop" && d.child(n, "cop") == none):
			if d.child(n, "aux cop") == none || d.lemma(c) != "be" {
				d.require(c, inPlace)
			}
		case sharesGroup && rel == "advmod" && d.role(c) == bound && c < first && !d.has(n, "cc", "but"):
			d.require(c, inPlace)
		case c > n && (rel == "obj" || rel == "obl") && d.role(c) != unwanted: // "bought and sold the shares"
			d.require(c, inPlace)
		}
	}
}

// addSpan adds the rest of an event that the user marked as several words.
func (d *draft) addSpan(first, end int) {
	if end-first > maxWords {
		return
	}
	var words []int
	for n := first; n < end; n++ {
		if !d.isChosen(n) && !d.isPunctuation(n) && !d.isTime(n) {
			words = append(words, n)
		}
	}
	d.add(words, inPlace, 0)
}

func (d *draft) requireSubject(n int) {
	if subject := d.subject(n); subject != none {
		d.bar(subject, "cc")
		d.require(subject, inPlace)
	}
}

func (d *draft) requireArguments(n int) {
	for _, c := range d.children[n] {
		if d.roleOf(c) == argument {
			d.require(c, inPlace)
		}
	}
}

// resolveRelative returns the noun that the relative clause around n speaks
// of and where it goes, so that "a depot that the fire destroyed" can become
// "the fire destroyed a depot". It returns none if the clause stands alone.
func (d *draft) resolveRelative(n int) (int, slot) {
	clause := d.firstConjunct(n)
	noun := d.head(clause)
	if d.rel(clause) == "conj" && d.isRelative(noun) && d.is(d.subject(clause), "who which that") {
		noun = d.head(noun) // "…, and who …"
	} else if !d.isRelative(clause) {
		return none, inPlace
	}
	if noun == none {
		return none, inPlace
	}
	if d.rel(noun) == "appos" && d.pos(d.head(noun)) == "PROPN" {
		noun = d.head(noun)
	}
	d.bar(noun, "acl appos")
	d.barred[clause] = clause != n
	pronoun := d.find(clause, func(c int) bool { return c < clause && d.is(c, "who whom which that") })
	switch subject := d.subject(clause); {
	case subject == none, d.tag(noun) == "WP":
		return noun, inPlace
	case pronoun == subject:
		d.barred[pronoun] = true
		return noun, inPlace
	case d.tag(d.possessor(subject)) == "WP$", d.find(subject, func(c int) bool { return d.is(c, "whom which") }) != none:
		return noun, inPlace
	}
	if pronoun != none {
		d.barred[pronoun] = true
	}
	hasGap := d.rel(pronoun) == "obj" || pronoun == none && d.tag(d.leftEdge(clause)) != "WRB" && !d.is(noun, "way reason time place")
	if !hasGap || d.isTime(noun) || !d.isVerb(n) || d.isPassive(n) || d.child(n, "xcomp ccomp") != none {
		return none, inPlace
	}
	if object := d.child(n, "obj"); object != none && object != pronoun {
		return none, inPlace
	}
	if stranded := d.find(n, func(c int) bool { return c == n+1 && d.pos(c) == "ADP" }); stranded != none {
		d.require(stranded, inPlace)
		return noun, after(stranded)
	}
	return noun, after(n)
}
