package timex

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
	case p.follows(lead, "ended"), p.match(e.end, "' s") > e.end && e.point != nil && e.point.weekday > 0 && (r.verbTense(e) != future || !r.saysWill(e)):
		return past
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
	if p.follows(lead, "until|till") && t == past && r.perfectBefore(lead) {
		return future
	}
	return t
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
	case p.follows(e.first, "until|till|through|by|around|payable|effective"):
		t := r.tenseOf(e)
		return t == future || t == pluperfect || p.startsSentence(e.first-1)
	}
	return !r.underInfinitive(e) || r.verbTense(e) == future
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
