package timex

import "strings"

// A tense says on which side of the reference a clause puts its times.
type tense int

const (
	untensed tense = iota
	present
	past
	pluperfect
	future
)

func (t tense) isPast() bool { return t == past || t == pluperfect }

const (
	// plans put what they govern in the future, whatever their own tense.
	plans list = "scheduled|rescheduled|slated|due|set|expected|expects|expect|planned|plans|plan|planning|going|intends|intend|hopes|hope|" +
		"aims|wants|want|booked|forecast|projected|likely|payable|effective|deadline|upcoming|promised|agreed|needs|need|please"
	// delays put the time after "until" or "to" in the future.
	delays list = "adjourned|postponed|delayed|deferred|extended|moved|pushed|remanded|suspended|put|rescheduled|recessed|continued"
	modals list = "will|ll|shall|wo|must|should|can|may|might"
	// reach bounds how far from a time its verb is sought, in words or in links of the tree.
	reach = 40
)

// tenseOf returns the tense that governs e.
func (r *resolver) tenseOf(e expression) tense {
	p := r.parser
	lead := e.first
	if p.follows(lead, "the") {
		lead--
	}
	switch {
	case p.follows(lead, "since"):
		return past
	case p.follows(lead, "due|effective|starting|beginning") && !r.verbTense(e).isPast(), p.follows(lead, "for|on|by") && p.follows(lead-1, "scheduled|rescheduled|set|slated|planned|due|booked"):
		return future
	case p.follows(lead, "on|in") && p.match(lead-4, "to be") == lead-2 && !p.follows(lead-4, "was|were|had|appeared|proved|found|seemed"):
		return future // "a vote to be held on 3 May"
	case p.follows(lead, "ended"), p.match(e.end, "' s") > e.end && e.point != nil && e.point.weekday > 0 &&
		(r.verbTense(e) != future || !r.saysWill(e) || p.follows(lead, "after|following") && !r.modalBefore(lead)):
		return past
	case p.follows(lead, "from") && p.follows(lead-1, delays) && p.follows(lead-2, "been"):
		return untensed // the old date may or may not have passed
	case p.follows(lead, "for") && r.isAppointed(e) && r.verbTense(e).isPast():
		return untensed // the booking is past, and its day may be
	case p.follows(lead, "until|till|to|for"):
		for i := lead - 2; i > lead-9 && p.token(i).alphanumeric(); i-- {
			if delays.has(p.token(i).text) && !p.follows(i, "had") && (!p.follows(lead, "for") || i == lead-2) {
				return future
			}
		}
	}
	for i := lead - 2; i > lead-7 && p.token(i).alphanumeric() && !looksPast(p.token(i+1).text); i-- {
		if p.token(i).text == "to" && p.follows(i, "set|scheduled|slated|expected") && !p.follows(i-1, "been") {
			return future
		}
	}
	t := r.verbTense(e)
	if i := r.priorPhrase(e); i >= 0 && !t.isPast() && r.isOver(e, i, t) || t == present && r.followsParticiple(e) {
		return past
	}
	if t == past && r.isWondered(lead) {
		return untensed
	}
	if p.follows(lead, "until|till") && t == past && r.perfectBefore(lead) {
		return future
	}
	return t
}

// isWondered reports whether token i is in a polite question, whose past tense
// says nothing of time: "I was wondering what your plans were in June".
func (r *resolver) isWondered(i int) bool {
	p := r.parser
	for j := i - 1; j > i-12 && p.token(j).alphanumeric(); j-- {
		if p.token(j).text == "wondering" {
			return p.follows(j, "was|were") && p.follows(i-1, "was|were|free|available")
		}
	}
	return false
}

// isAppointed reports whether e is the day that something was booked for or moved to.
func (r *resolver) isAppointed(e expression) bool {
	const bookings list = "booked|reserved|scheduled|rescheduled|arranged"
	p := r.parser
	if e.point == nil || e.point.day == 0 || !p.follows(e.first, "for|to|until") {
		return false
	}
	for i := e.first - 2; i > e.first-9 && p.token(i).alphanumeric(); i-- {
		if word := p.token(i).text; when(p.follows(e.first, "for"), bookings, delays).has(word) {
			return !p.follows(i, "had") && !p.follows(i-1, "had")
		}
	}
	return false
}

// priorPhrase returns the token that opens the phrase of e, if that tells what
// came before its clause: "after talks on Friday", "having voted on Sunday".
// Otherwise it returns -1.
func (r *resolver) priorPhrase(e expression) int {
	p := r.parser
	for i := e.first - 2; i > e.first-10 && p.token(i).alphanumeric(); i-- {
		switch word := p.token(i).text; {
		case word == "having" && looksPast(p.token(i+1).text), word == "after", word == "following" && !p.follows(i, "the|is|are"):
			return i
		case modals.has(word), plans.has(word), list("is|are|and|but").has(word):
			return -1
		}
	}
	return -1
}

// isOver reports whether the prior phrase of e, which opens at token i, is past
// though its clause has the tense t. After "will" it may be yet to come.
func (r *resolver) isOver(e expression, i int, t tense) bool {
	p := r.parser
	if p.token(i).text == "having" {
		return true
	}
	gerund := strings.HasSuffix(p.token(i+1).text, "ing")
	return !r.modalBefore(i) && (gerund && t != untensed || t == present && !r.hasOwnVerb(i, e.first))
}

// modalBefore reports whether a word such as "will" precedes token i in its sentence.
func (r *resolver) modalBefore(i int) bool {
	p := r.parser
	for j := i - 1; j > i-reach && p.token(j).kind != barrier && p.token(j).text != "."; j-- {
		if modals.has(p.token(j).text) {
			return true
		}
	}
	return false
}

// hasOwnVerb reports whether a verb in the present tense lies between two tokens.
func (r *resolver) hasOwnVerb(first, end int) bool {
	s, at := r.wordOf(expression{first: first, end: first + 1})
	for ; at >= 0 && at < len(s) && s[at].Start < r.parser.token(end).Start; at++ {
		if s[at].Tag == "VBZ" || s[at].Tag == "VBP" {
			return true
		}
	}
	return false
}

// datesVerb reports whether e says when its clause's verb happens, so that the
// verb's tense binds it. "The 3 May deadline" and "by 3 May" are bound loosely.
func (r *resolver) datesVerb(e expression) bool {
	p := r.parser
	switch {
	case p.follows(e.first, "since"):
		return true
	case p.follows(e.first, "the|a|an|its|their|s"):
		return p.follows(e.first-1, "on")
	case r.namesMonthOf(e):
		return false
	case p.follows(e.first, "until|till|through|by|around|payable|effective"):
		t := r.tenseOf(e)
		return t == future || t == pluperfect || p.startsSentence(e.first-1)
	}
	return !r.underInfinitive(e) || r.verbTense(e) == future
}

// namesMonthOf reports whether e is a month that says which of some things is meant: "May production".
func (r *resolver) namesMonthOf(e expression) bool {
	s, i := r.wordOf(e)
	return e.end == e.first+1 && e.point.month > 0 && i >= 0 && i+1 < len(s) && (s[i+1].Tag == "NN" || s[i+1].Tag == "NNS") &&
		!r.parser.follows(e.first, timeCues) && !r.tenseOf(e).isPast()
}

// wasPlanned reports whether e is the time of a plan that was once made: "was due to end on 3 May".
func (r *resolver) wasPlanned(e expression) bool {
	p := r.parser
	for i := e.first - 1; i > e.first-12 && p.token(i).alphanumeric(); i-- {
		if list("expected|due|scheduled|set|slated|planned|supposed").has(p.token(i).text) {
			return p.follows(i, "was|were|been|originally|initially")
		}
	}
	return false
}

// perfectBefore reports whether "has" or "have" comes shortly before token i.
func (r *resolver) perfectBefore(i int) bool {
	for j := i - 1; j > i-9 && r.parser.token(j).alphanumeric(); j-- {
		if list("has|have").has(r.parser.token(j).text) {
			return true
		}
	}
	return false
}
