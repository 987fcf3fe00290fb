package describe

import "thence/document"

// A role says how much a dependent matters to its head in a summary. From
// complement on, roles are costs: the cheapest details are added first.
type role int

const (
	unwanted   role = iota
	bound           // goes wherever its head goes: "the", "not", "up"
	argument        // its head is incomplete without it
	complement      // a detail is left out rather than shown without it
	closeDetail
	detail
	looseDetail
	aside
)

// role returns what the word c is to its head.
func (t *tree) role(c int) role {
	h := t.head(c)
	if t.isPunctuation(c) || c < t.label && t.children[c] == nil {
		return unwanted
	}
	if t.isTime(c) && t.times[c] == t.times[h] || t.areJoined(c, h) && !t.isTime(c) {
		return bound
	}
	if t.has(c, "case mark", "until till") && h != none && t.delay(h) == c && t.isDenied(h) {
		return argument // without it, the summary would deny what happened
	}
	if t.isTime(c) && !t.isNeededTime(c) {
		if t.isUnplaced(c) && c >= t.label && wordList("obl nmod advmod").has(t.rel(c)) {
			return looseDetail
		}
		return unwanted
	}
	if t.isApart(c) || t.splitsPreposition(c) || t.rel(c) == "nsubj" && c > h && t.child(h, "nsubj") < h {
		return unwanted
	}
	switch t.rel(c) {
	case "det", "case", "mark", "aux", "cop", "cc", "compound", "flat", "fixed", "goeswith", "nummod", "amod":
		return bound
	case "nsubj", "csubj", "expl", "obj", "iobj", "xcomp", "ccomp":
		return argument
	case "advmod":
		return t.adverbRole(c)
	case "obl":
		return t.obliqueRole(c)
	case "nmod":
		return t.modifierRole(c)
	case "conj":
		return t.conjunctRole(c)
	case "acl", "advcl":
		return t.clauseRole(c)
	case "appos":
		if t.pos(c) == "PROPN" && t.pos(h) != "PROPN" && t.lower(t.leftEdge(c)-1) == "," {
			return looseDetail
		}
		if t.leftEdge(c) == h+1 { // "version 2.4", "the film Jaws"
			return closeDetail
		}
	}
	return unwanted
}

func (t *tree) isLinkingNoun(n int) bool {
	return t.pos(n-1) == "ADP" && t.pos(n+1) == "ADP" && t.is(n, linkingNouns)
}

// splitsPreposition reports whether the parse has put the two halves of "in
// response to the fire" side by side, and c is one of them.
func (t *tree) splitsPreposition(c int) bool {
	before := t.leftEdge(c) - 1
	return t.isLinkingNoun(c) && t.child(c, "nmod") == none || t.rel(c) == "obl" && t.isLinkingNoun(before)
}

// isApart reports whether the text sets c off from its head, whatever their
// relation: by brackets, a semicolon or "according to".
func (t *tree) isApart(c int) bool {
	h, edge := t.head(c), t.leftEdge(c)
	if h == none {
		return false
	}
	return t.lower(edge-1) == "(" && h < edge-1 || t.lower(edge) == "according" && t.rel(c) != "nsubj" ||
		t.parts[c] != t.parts[h] && t.rel(c) != "conj"
}

// isNeededTime reports whether the time expression headed by c says something
// that the event's date does not, or holds the sentence together.
func (t *tree) isNeededTime(c int) bool {
	h := t.head(c)
	switch rel := t.rel(c); {
	case t.isEvent(c), rel == "nsubj", t.words[c].Rel == "nmod:poss", t.tag(c+1) == "POS":
		return true
	case wordList("compound nummod amod").has(rel): // "a 2019 audit"
		det := t.child(h, "det")
		return det != none && det < c || t.times[c].Type == document.Duration
	case t.times[c].Type == document.Duration:
		return rel == "obj" || t.lower(t.afterTime(c)) == "of" || t.has(c, "case", "for to of by") || t.is(h, lasting) && t.child(c, "case") == none
	case t.times[c].Type == document.Set:
		return true
	}
	return t.is(h, retiming) && t.has(c, "case", "to until till")
}

func (t *tree) adverbRole(c int) role {
	h := t.head(c)
	switch {
	case t.is(c, negativeAdverbs), t.is(c, hedges), t.lower(c) == "no", t.has(c, "advmod det", "no not"):
		return bound
	case t.is(c-1, negativeAdverbs) && t.is(c, "only just yet"), t.is(c, "yet instead") && t.is(c+1, "to of"):
		return bound
	case t.tag(c) == "WRB" && (t.rel(h) == "ccomp" || !t.isVerb(h) && c == h-1), t.is(c, "too so") && c == h-1 && !t.isVerb(h):
		return bound
	case t.is(c, connectives), t.find(c, t.isTime) != none:
		return unwanted
	case !t.isVerb(h) && c < h && c > t.child(h, "cop"): // "about forty", "very high"
		return bound
	case c < t.subject(h):
		return unwanted
	case c > h && t.child(h, "obj") == none: // "went home"
		return closeDetail
	}
	return looseDetail
}

func (t *tree) obliqueRole(c int) role {
	h := t.head(c)
	switch {
	case t.child(c, "case") == none && c < h && !t.isPredicate(h): // "two metres deep"
		return bound
	case t.has(c, "case", temporalMarkers) || t.has(c, "case", "despite"):
		if t.find(c, t.isTime) != none {
			return unwanted
		}
		return aside
	case t.child(c, "case") == none && (c < h || t.lower(t.leftEdge(c)-1) == ","):
		return unwanted
	case c < h:
		return aside
	case t.isTimeFrame(c):
		return unwanted
	case t.words[c].Rel == "obl:agent":
		return closeDetail
	case t.child(h, "obj xcomp ccomp") == none && c == t.firstComplement(h),
		t.child(h, "obj") == none && c < t.child(h, "xcomp"): // "called on them to leave"
		return argument
	}
	return detail
}

// isTimeFrame reports whether c only leads to a time: "at the end of March".
func (t *tree) isTimeFrame(c int) bool {
	return t.is(c, "end start beginning middle morning afternoon evening night hour week time") &&
		t.find(c, func(d int) bool { return t.rel(d) == "nmod" && t.isTime(d) }) != none
}

// firstComplement returns the first prepositional phrase after n that is no time.
func (t *tree) firstComplement(n int) int {
	return t.find(n, func(c int) bool { return c > n && t.rel(c) == "obl" && !t.isTime(c) && !t.isTimeFrame(c) })
}

func (t *tree) modifierRole(c int) role {
	h := t.head(c)
	switch {
	case c < h: // possessors and titles
		return bound
	case t.isLinkingNoun(h) && t.leftEdge(c) == h+1:
		return bound
	case t.child(c, "case") == none && t.pos(c) == "NUM" && !t.glued(c) && c > h+1:
		return unwanted
	case t.has(c, "case", "including like such"):
		return aside
	case !t.has(c, "case", "of"):
		return detail
	case t.is(h, quantities) || t.pos(h) != "NOUN" || t.child(h, "nummod") != none:
		return argument
	}
	return complement
}

func (t *tree) conjunctRole(c int) role {
	h := t.head(c)
	switch {
	case wordList("amod compound nummod").has(t.rel(h)) && c < t.head(h):
		return bound
	case t.subject(c) != none, t.isVerb(c) && t.isFinite(c), t.isVerb(h) && !t.isVerb(c):
		return unwanted
	case t.isVerb(c):
		return aside
	}
	return argument // half of a list would mislead
}

// clauseRole leaves out most clauses, since they have lines of their own.
func (t *tree) clauseRole(c int) role {
	h := t.head(c)
	switch {
	case t.isRelative(c) && (t.pos(h) == "PRON" || t.pos(h) == "DET"): // "those who left"
		return argument
	case t.rel(c) == "advcl" && t.isConditional(c):
		return detail
	case t.isRelative(c), c < h, t.isRestatable(c), t.is(c, reporting) && t.tag(c) == "VBG":
		return unwanted
	case t.rel(c) == "acl" && t.child(c, "mark") != none: // "a plan to close"
		return closeDetail
	case t.subject(c) != none, !t.isPredicate(c) && t.isTimeClause(c):
		return unwanted
	case t.has(c, "mark", "without of from with for in into"): // "accused of stealing"
		return closeDetail
	case t.find(c, t.isTime) != none && t.isEvent(c):
		return unwanted
	}
	return aside
}

// leftEdge returns the first word of n's phrase, punctuation aside.
func (t *tree) leftEdge(n int) int {
	for range maxDepth {
		c := t.find(n, func(c int) bool { return c < n && !t.isPunctuation(c) })
		if c == none {
			break
		}
		n = c
	}
	return n
}
