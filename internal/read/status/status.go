package status

import (
	"strings"

	"thence/document"
	"thence/internal/english/lexicon"
)

// status says whether the event at word n took place. depth counts the
// governors that are being asked on behalf of another word.
func (t *tree) status(n, depth int) document.Status {
	if n == none || depth > maxDepth {
		return document.Happened
	}
	if !t.isPredicate(n) && t.verbGroup(n) == n {
		return t.nounStatus(n, depth)
	}
	group := t.verbGroup(n)
	modal := t.find(group, t.isModal)
	switch {
	case t.isConditional(n) || t.isQuestion(n):
		return document.Hypothetical
	case t.isNegated(n):
		if t.is(modal, "may might should must ought") || modal != none && t.hasCondition(n) || t.implication(t.firstConjunct(n)) == open {
			return document.Hypothetical
		}
		return document.Negated
	case t.has(n, "advmod", "possibly perhaps maybe"):
		return document.Hypothetical
	}
	if status, ok := t.governedStatus(n, depth); ok {
		return status
	}
	if modal != none {
		return t.modalStatus(n, modal)
	}
	return t.tenseStatus(n, depth)
}

func (t *tree) isModal(n int) bool {
	return t.rel(n) == "aux" && !t.is(n, "be is are") && (t.tag(n) == "MD" || t.is(n, lexicon.FutureModals) || t.is(n, lexicon.DoubtfulModals))
}

// isNegated reports whether n's own clause denies it.
func (t *tree) isNegated(n int) bool {
	if t.isDenied(n) {
		return t.delay(n) == none
	}
	return t.has(n, "cc", "nor neither rather instead")
}

func (t *tree) isDenied(n int) bool {
	group := t.verbGroup(n)
	return t.hasNot(n) || group != n && !t.has(n, "cc", "but") && t.hasNot(group) ||
		t.isNegative(t.child(t.firstConjunct(n), "nsubj")) || !t.isVerb(n) && t.isNegative(n) ||
		t.isNegative(t.child(n, "obj")) && !t.is(n, lexicon.Showing)
}

// delay returns the "until" phrase of n, if n is past or future. What "did not
// happen until Monday" did happen, and if "nobody came until Monday" someone came.
func (t *tree) delay(n int) int {
	if group := t.verbGroup(n); t.tag(t.firstVerb(group)) != "VBD" && !t.has(group, "aux", lexicon.FutureModals) {
		return none
	}
	return t.find(n, func(c int) bool { return t.has(c, "case mark", "until till") })
}

func (t *tree) hasNot(n int) bool {
	return t.find(n, func(c int) bool {
		switch t.rel(c) {
		case "mark":
			return t.is(c, "without instead rather") || t.is(c-1, "instead rather")
		case "advmod":
			return t.is(c, lexicon.NegativeAdverbs) && !t.is(c+1, "only just merely") ||
				t.lower(c) == "longer" && t.is(c-1, "no") || t.lower(c) == "no" && t.is(c+1, "longer") ||
				t.isVerb(n) && t.is(c, "almost nearly") && c == n-1 && !t.is(n, "double triple halve finish complete")
		}
		return false
	}) != none
}

// isNegative reports whether the noun n names nothing: "nobody", "no crate".
func (t *tree) isNegative(n int) bool {
	return t.is(n, lexicon.NegativePronouns) && !t.has(t.child(n, "nmod"), "case", "but except") || t.has(n, "det cc", "no neither") ||
		t.has(n, "advmod", "not") && !t.isPredicate(n)
}

// isConditional reports whether n is in the "if" half of a conditional.
func (t *tree) isConditional(n int) bool {
	if t.rel(n) == "conj" && t.child(n, "mark") == none {
		n = t.head(n)
	}
	if t.has(n, "mark", lexicon.Conditions) || t.has(t.child(n, "mark"), "fixed", "case long") {
		return true
	}
	verb := t.firstVerb(n) // "Had he known, …", "Should it fail, …"
	return (t.rel(n) == "advcl" || verb == 0) && verb < t.subject(n) && lexicon.List("had should were").Has(t.lower(verb))
}

func (t *tree) hasCondition(n int) bool {
	isCondition := func(c int) bool { return t.rel(c) == "advcl" && t.isConditional(c) }
	return t.find(n, isCondition) != none || t.find(t.firstConjunct(n), isCondition) != none
}

// isQuestion reports whether n is what a yes-or-no question asks about.
func (t *tree) isQuestion(n int) bool {
	verb := t.firstVerb(n)
	return t.has(n, "punct", "?") && verb < t.subject(n) && t.leftEdge(n) == verb
}

func (t *tree) modalStatus(n, modal int) document.Status {
	first := t.firstConjunct(n)
	if t.rel(first) == "conj" { // "said that it had won and that it would leave"
		first = t.head(first)
	}
	switch {
	case t.hasCondition(n):
		return document.Hypothetical
	case t.is(modal, lexicon.FutureModals), t.is(modal, "should must ought") && t.when(n) == later:
		return document.Future
	case !t.is(modal, "would") || t.has(n, "aux", "have") || t.is(n, "like prefer"):
		return document.Hypothetical
	case t.has(n, "advmod", "later eventually often") || t.is(n, "go") && t.has(n, "compound advmod", "on"):
		return document.Happened // the storyteller's "would later become"
	case t.rel(first) == "ccomp" && t.tag(t.head(first)) == "VBD", t.reporter(first) != none:
		return document.Future // "said that it would close" reports a "will"
	}
	return document.Hypothetical
}

// tenseStatus judges a clause that nothing negates, supposes or governs.
func (t *tree) tenseStatus(n, depth int) document.Status {
	group := t.verbGroup(n)
	tense := t.tag(t.firstVerb(group))
	isPerfect := t.has(group, "aux", "have")
	isProgressive := t.tag(n) == "VBG" && t.child(group, "aux") != none || t.has(group, "aux", "being")
	when := t.when(n)
	switch {
	case tense == "VBD":
		return document.Happened
	case when == later && !isPerfect, t.isImperative(n) && when != earlier:
		return document.Future
	case t.isBeTo(group):
		return document.Future
	case !t.isFinite(group):
		return t.participleStatus(n, depth)
	case isPerfect:
		if isProgressive || t.lastsToNow(n) {
			return document.Ongoing
		}
		return document.Happened
	case t.hasCondition(n):
		return document.Hypothetical
	case when == earlier, !isProgressive && t.is(n, lexicon.Reporting) && !t.is(n, "believe think"):
		return document.Happened
	case !isProgressive && t.isHeadline() && t.isVerb(n) && !t.is(n, "be have need") && !t.is(n, lexicon.Continuing):
		return document.Happened
	}
	return document.Ongoing
}

// participleStatus judges a verb with no tense by the clause that it hangs on.
func (t *tree) participleStatus(n, depth int) document.Status {
	first := t.firstConjunct(n)
	g := t.head(first)
	switch {
	case t.has(t.verbGroup(n), "mark", "to") && (g == none || t.rel(first) == "parataxis"): // "Council to close pool"
		return document.Future
	case t.tag(n) == "VBN" || t.has(n, "aux", "have") || t.rel(first) != "advcl" && t.rel(first) != "csubj":
		if t.tag(n) == "VBG" && (t.has(n, "advmod", "still now currently") || t.rel(first) == "amod" && t.is(n, lexicon.Continuing)) {
			return document.Ongoing
		}
		return document.Happened
	}
	status := t.status(g, depth+1)
	if status == document.Negated || status == document.Ongoing && t.has(first, "mark", "after since for") {
		return document.Happened
	}
	return status
}

// isBeTo reports whether n is arranged, as in "they are to meet".
func (t *tree) isBeTo(n int) bool {
	verb := t.firstVerb(n)
	return verb != n && t.is(verb, "be") && t.lower(verb+1) == "to" && t.isVerb(n)
}

// lastsToNow reports whether a present perfect is "has lived there since 2010".
func (t *tree) lastsToNow(n int) bool {
	return (t.is(n, lexicon.Stative) || t.is(n, lexicon.Continuing) || !t.isVerb(n)) && t.find(n, func(c int) bool {
		return t.has(c, "case mark", "since") || t.isTime(c) && t.has(c, "case", "for")
	}) != none
}

func (t *tree) isImperative(n int) bool {
	first := t.firstConjunct(n)
	return t.tag(n) == "VB" && t.tag(first) == "VB" && lexicon.List("root parataxis").Has(t.rel(first)) &&
		t.subject(first) == none && t.child(first, "aux mark") == none
}

// isHeadline reports whether the sentence is a title or log line, where the
// present tense tells of the past.
func (t *tree) isHeadline() bool {
	return t.label > 0 || !t.isPunctuation(len(t.words)-1)
}

// A side places an event's own date against the date of writing.
type side int

const (
	unplaced side = iota
	earlier
	later
)

// when looks at the time expression that hangs on n, or else at the line's label.
func (t *tree) when(n int) side {
	c := t.find(n, func(c int) bool { return t.isTime(c) && !t.has(c, "case", "since until till through") })
	for i := 0; c == none && i < t.label; i++ {
		if t.isTime(i) {
			c = i
		}
	}
	if c == none {
		return unplaced
	}
	value := t.times[c].Value
	if value == "FUTURE_REF" {
		return later
	}
	// Only the digits of a calendar date compare as text.
	size := min(len(value), len(t.date), len("2006-01-02"))
	if i := strings.IndexFunc(value[:size], func(r rune) bool { return r != '-' && (r < '0' || r > '9') }); i >= 0 {
		size = i
	}
	switch strings.Compare(value[:size], t.date[:size]) {
	case -1:
		return earlier
	case 1:
		return later
	}
	return unplaced
}

// reporter returns the verb of a tag on n's clause, as in "…, police said", or none.
func (t *tree) reporter(n int) int {
	return t.find(n, func(c int) bool {
		return t.rel(c) == "parataxis" && t.is(c, lexicon.Reporting) && t.child(c, "ccomp xcomp") == none
	})
}
