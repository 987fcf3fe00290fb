package status

import (
	"thence/document"
	"thence/internal/english/lexicon"
)

// An implication is what a governor says of the event that it governs.
type implication int

const (
	neutral implication = iota
	denied              // "failed to sound"
	planned             // "plans to add"
	open                // "hopes to win"
)

// implication returns what the head of n implies of it.
func (t *tree) implication(n int) implication {
	g := t.head(n)
	switch {
	case g == none || t.isRelative(n):
		return neutral
	case !t.isPredicate(n) && t.rel(n) != "xcomp":
		return t.nounImplication(g, n)
	case t.has(n, "mark", "before") && t.has(n, "aux", "could"): // "left before he could finish"
		return denied
	case t.rel(n) == "ccomp" || t.rel(n) == "acl" && t.isFinite(n):
		return t.clauseImplication(g, n)
	case !lexicon.List("xcomp advcl acl csubj").Has(t.rel(n)) || t.isFinite(n) || !t.isVerb(n) && t.child(n, "cop") == none:
		return neutral
	}
	isInfinitive := t.has(n, "mark", "to")
	switch {
	case t.rel(n) == "advcl" && g != n-1 && !t.has(n, "mark", "to from of with on about for against"), t.rel(n) == "acl" && t.child(n, "mark") == none:
		return neutral
	case t.is(g, lexicon.Negating), t.is(g, lexicon.Blocking) && t.has(n, "mark", "from"), isInfinitive && t.is(g, "forget forbid"):
		return denied
	case isInfinitive && t.is(t.child(n, "mark")-1, "yet"):
		return denied
	case t.is(g, lexicon.Planning), isInfinitive && (t.lower(g) == "going" || t.is(g, "be") && t.rel(n) == "xcomp"):
		return planned
	case t.is(g, lexicon.Supposing), isInfinitive && t.is(g, lexicon.Directing), t.is(g, lexicon.Charging):
		return open
	}
	return neutral
}

// clauseImplication is for a clause with its own subject: "denied that he left".
func (t *tree) clauseImplication(g, n int) implication {
	switch {
	case t.is(g, "deny denial pretend untrue false"):
		return denied
	case t.is(g, "expect predict forecast anticipate") && t.find(n, t.isModal) != none:
		return planned
	case t.is(g, "say claim confirm state suggest believe think") && t.hasNot(g):
		return open
	case t.is(g, lexicon.Supposing), t.isForTo(n), t.is(g, "suggest insist order") && t.tag(t.firstVerb(n)) == "VB":
		return open
	}
	return neutral
}

func (t *tree) nounImplication(g, n int) implication {
	isObject := t.rel(n) == "obj" || t.word(n).Rel == "nsubj:pass" || t.rel(n) == "nsubj" && (!t.isVerb(g) || t.tag(g) == "VBN")
	isComplement := (t.rel(n) == "nmod" || t.rel(n) == "obl") && t.has(n, "case", "of for with")
	isOff := t.is(g, "call") && t.has(g, "compound", "off") || t.is(g, "rule") && t.has(g, "compound", "out")
	switch {
	case !isObject && !isComplement:
		return neutral
	case (isObject || !t.isVerb(g)) && (t.is(g, lexicon.Cancelling) || isOff):
		return denied
	case isObject && (t.is(g, lexicon.Postponing) || t.is(g, "plan schedule expect due book await slate forecast")),
		isObject && t.is(g, "set") && t.isPassive(g), isComplement && t.is(g, "plan schedule prepare book wait"):
		return planned
	case t.has(t.child(n, "nmod"), "case", "of") && (isObject && t.is(g, "demand seek propose recommend urge request") || t.is(g, "call") && t.has(n, "case", "for")):
		return open // "demanded the release of the crew"
	case t.isDefinite(n):
		return neutral
	case isObject && t.is(g, "deny refuse decline"), isComplement && (t.is(g, "negative lack absence") || t.is(g, "evidence sign history") && t.isNegative(g)):
		return denied
	case isObject && t.is(g, "promise pledge arrange predict anticipate"):
		return planned
	case t.is(g, lexicon.Supposing) && !t.is(g, "try offer like"), isComplement && (t.is(g, "call") || t.is(g, lexicon.Charging)), isObject && t.is(g, "face"):
		return open
	}
	return neutral
}

// impliedStatus joins what a governor implies with whether it took place itself.
func (t *tree) impliedStatus(n, depth int) (document.Status, bool) {
	implied := t.implication(n)
	if implied == neutral {
		return "", false
	}
	g := t.head(n)
	switch governor := t.status(g, depth+1); {
	case governor == document.Hypothetical:
		return document.Hypothetical, true
	case governor == document.Negated && implied == denied && t.isPredicate(g):
		if t.is(g, "deny") {
			return document.Hypothetical, true
		}
		return document.Happened, true // "could not prevent the fire"
	case implied == denied, governor == document.Negated && (implied == planned || !t.isFinite(n) && t.isPredicate(n)):
		return document.Negated, true
	case implied == planned && !t.isLapsedPlan(g):
		return document.Future, true
	}
	return document.Hypothetical, true
}

// isLapsedPlan reports whether g is a plan of the past, which says nothing of
// what came of it: "had planned to", "was due to".
func (t *tree) isLapsedPlan(g int) bool {
	aux := t.firstVerb(g)
	return aux != g && t.tag(aux) == "VBD" && !t.is(g, lexicon.Postponing) && !t.is(g, "agree promise pledge") &&
		t.when(g) != later && t.when(t.child(g, "xcomp")) != later
}

// governedStatus returns the status of a clause, if its governor settles it.
func (t *tree) governedStatus(n, depth int) (document.Status, bool) {
	first := t.firstConjunct(n)
	if t.isFinite(n) && !t.isFinite(first) {
		return "", false
	}
	if status, ok := t.impliedStatus(first, depth); ok {
		return status, true
	}
	g, group := t.head(first), t.verbGroup(n)
	isInfinitive := t.has(group, "mark", "to") && t.tag(t.firstVerb(n)) == "VB"
	switch rel := t.rel(first); {
	case g == none:
	case rel == "xcomp" || rel == "ccomp" && !t.isFinite(first) && !t.is(g, lexicon.Reporting):
		return t.complementStatus(n, g, depth), true
	case rel == "ccomp" && t.is(g, lexicon.Reporting) && t.isConditional(g): // "if they think that you took it"
		return document.Hypothetical, true
	case isInfinitive && (rel == "advcl" || rel == "acl" || rel == "csubj"):
		return t.purposeStatus(n, g, depth), true
	case rel == "advcl" && t.isTimeClause(first) && t.tag(t.firstVerb(group)) != "VBD":
		// "will resume when the rain stops"
		status := t.status(g, depth+1)
		if t.has(g, "aux", lexicon.FutureModals) && status == document.Negated {
			status = document.Future
		}
		return status, t.isFinite(first) && (status == document.Future || status == document.Hypothetical)
	case rel == "advcl" && t.has(first, "mark advmod", "until till once when") && t.has(g, "aux", "would"),
		rel == "advcl" && t.has(first, "mark", "until till") && t.is(g, "promise pledge vow threaten"):
		// "said it would resume when the rain stopped" reports a future.
		return document.Hypothetical, t.status(g, depth+1) != document.Hypothetical && !t.has(g, "advmod", "later eventually often")
	}
	return "", false
}

func (t *tree) isTimeClause(n int) bool {
	return t.has(n, "mark advmod", lexicon.TemporalMarkers) && !t.has(n, "mark", "since")
}

// complementStatus is for "began to leak" and "forced them to leave", which
// hold if their governor does.
func (t *tree) complementStatus(n, g, depth int) document.Status {
	status := t.status(g, depth+1)
	switch {
	case status == document.Negated && t.is(g, "stop cease"):
		return document.Ongoing
	case status == document.Negated || status == document.Hypothetical:
		return status
	case t.when(n) == later:
		return document.Future
	case t.has(n, "aux", "have"):
		return document.Happened
	case status == document.Ongoing && t.is(g, "have able"): // an obligation or an ability
		return document.Hypothetical
	case t.is(g, "decide choose") && t.has(g, "aux", "have"):
		return document.Future
	}
	return status
}

// purposeStatus is for an infinitive such as "went out to buy milk", which
// names an aim and not its outcome.
func (t *tree) purposeStatus(n, g, depth int) document.Status {
	switch {
	case t.when(n) == later:
		return document.Future
	case t.has(n, "advmod", "only"), t.is(g, "first last") || t.has(g, "amod", "first last only second youngest oldest"):
		return document.Happened
	case t.status(g, depth+1) == document.Future, t.is(g, "decision"):
		return document.Future
	}
	return document.Hypothetical
}

// nounStatus judges an event with no clause of its own by its modifiers and
// its governor.
func (t *tree) nounStatus(n, depth int) document.Status {
	first := t.firstConjunct(n)
	g, rel := t.head(first), t.rel(first)
	shared := func(test func(int) bool) bool {
		return test(n) || !t.has(n, "cc", "but") && t.child(n, "det case") == none && test(first)
	}
	switch {
	case shared(t.isNegative), shared(func(n int) bool { return t.has(n, "case", "without instead") }), t.has(n, "amod", "cancelled canceled aborted"):
		return document.Negated
	case t.has(n, "amod", lexicon.FutureAdjectives) && !t.isTime(t.child(n, "amod")) && t.when(n) != earlier, t.when(n) == later, t.has(n, "case", "pending"):
		return document.Future
	case t.has(n, "amod", lexicon.DoubtfulAdjectives), t.is(g, "case event") && t.has(g, "case", "in") && t.has(n, "case", "of"):
		return document.Hypothetical
	case t.has(n, "amod", lexicon.OngoingAdjectives), t.has(n, "case", "under") && t.is(n, "investigation review construction"):
		return document.Ongoing
	case t.when(n) == earlier:
		return document.Happened
	case rel == "xcomp":
		return t.complementStatus(n, g, depth)
	}
	if status, ok := t.impliedStatus(first, depth); ok {
		return status
	}
	if g == none || !t.isPredicate(g) || t.pos(n) == "ADJ" && rel == "amod" {
		return document.Happened
	}
	return t.argumentStatus(first, g, depth)
}

// argumentStatus is for the noun n in the clause of g. "The trial will begin"
// and "will hold a vote" lie ahead, but "will investigate the crash" does not.
func (t *tree) argumentStatus(n, g, depth int) document.Status {
	status := t.status(g, depth+1)
	isSubject, isObject := t.rel(n) == "nsubj", t.rel(n) == "obj"
	isEnd := t.is(g, "end finish complete close resume last") || t.is(g, lexicon.Continuing)
	isFrame := t.is(g, lexicon.Light) && (isObject || isSubject && (t.child(g, "obj") == none || t.has(g, "obj", "place")))
	switch {
	case isEnd && (isSubject || isObject) && status != document.Happened:
		return document.Ongoing
	case isSubject && t.is(g, "underway way ongoing progress") && status == document.Ongoing, isFrame:
		return status
	case t.isDefinite(n) || status == document.Ongoing || t.has(n, "case", "after following since"):
		return document.Happened
	case status == document.Negated && !isObject && !t.isPassive(g):
		return document.Happened
	}
	return status
}
