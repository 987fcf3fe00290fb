package timex

import (
	"strings"

	"thence/internal/syntax"
)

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
	case p.follows(lead, "ended"), p.match(e.end, "' s") > e.end && e.point != nil && e.point.weekday > 0 && r.verbTense(e) != future:
		return past
	case p.follows(lead, "until|till|to|for"):
		for i := lead - 2; i > lead-9 && p.token(i).alphanumeric(); i-- {
			if delays.has(p.token(i).text) && !p.follows(i, "had") && (!p.follows(lead, "for") || i == lead-2) {
				return future
			}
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
	for i := e.first - 1; i > e.first-7 && p.token(i).alphanumeric() && !looksPast(p.token(i).text); i-- {
		if p.token(i).text == "to" && r.isInfinitive(i) {
			return r.verbTense(e) == future
		}
	}
	return true
}

// isInfinitive reports whether the "to" at token i marks a verb.
func (r *resolver) isInfinitive(i int) bool {
	if len(r.sentences) > 0 {
		at := syntax.Locate(r.sentences, r.parser.token(i).Span)
		if tag := r.sentences[at.Sentence][at.First].Tag; tag != "" {
			return tag == "TO"
		}
	}
	return r.parser.token(i+1).text == "be"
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

func (r *resolver) verbTense(e expression) tense {
	if len(r.sentences) == 0 {
		return untensed
	}
	at := syntax.Locate(r.sentences, r.parser.span(e))
	s := r.sentences[at.Sentence]
	if s[at.First].Tag != "" {
		if t := tenseInTree(s, at.End-1); t != untensed {
			return t
		}
	}
	return tenseNearby(s, at.First, at.End)
}

// tenseInTree climbs from word i to the first clause that has a tense.
func tenseInTree(s syntax.Sentence, i int) tense {
	infinitive := false
	for range reach {
		if infinitive && plans.has(strings.ToLower(s[i].Text)) {
			return future
		}
		t, to := clauseTense(s, i)
		if t != untensed {
			return when(infinitive && t == present, future, t)
		}
		infinitive = infinitive || to
		if i = s[i].Head; i < 0 || i >= len(s) {
			break
		}
	}
	return untensed
}

// clauseTense reads the tense of word i from its auxiliaries, or else its own form.
func clauseTense(s syntax.Sentence, i int) (t tense, infinitive bool) {
	for j := max(0, i-reach); j < i; j++ {
		w := s[j]
		if w.Head != i {
			continue
		}
		word := strings.ToLower(strings.TrimLeft(w.Text, "'’"))
		switch {
		case w.Tag == "TO":
			infinitive = true
		case !strings.HasPrefix(w.Rel, "aux") && w.Rel != "cop":
		case w.Tag == "MD":
			if strings.EqualFold(s[j+1].Text, "have") && !list("will|ll").has(word) {
				return past, false
			}
			return when(word == "could", present, future), false
		case word == "had":
			return pluperfect, false
		case w.Tag == "VBD", list("has|have|ve").has(word):
			return past, false
		case w.Tag == "VBZ" || w.Tag == "VBP":
			return present, false
		}
	}
	switch s[i].Tag {
	case "VBD":
		return past, false
	case "VBN":
		if s[i].Rel != "conj" && !infinitive {
			return when(plans.has(strings.ToLower(s[i].Text)), future, past), false
		}
	case "VBZ", "VBP":
		return present, false
	case "VB":
		if s[i].Head == syntax.Root && !infinitive {
			return future, false // an order
		}
	}
	return untensed, infinitive
}

// tenseNearby takes the tense of the nearest verb before words [first, end), or else after them.
func tenseNearby(s syntax.Sentence, first, end int) tense {
	for i := first - 1; i >= max(0, first-reach); i-- {
		if t := tenseOfWord(s, i); t != untensed {
			return t
		}
	}
	for i := end; i < min(len(s), end+reach); i++ {
		if t := tenseOfWord(s, i); t != untensed {
			return t
		}
	}
	return untensed
}

func tenseOfWord(s syntax.Sentence, i int) tense {
	word := func(i int) string {
		if i < 0 || i >= len(s) {
			return ""
		}
		return strings.ToLower(strings.TrimLeft(s[i].Text, "'’"))
	}
	w := word(i)
	switch {
	case modals.has(w) && s[i].Text != "May", w == "would", plans.has(w) && (word(i+1) == "to" || w == "please"), w == "to" && list("is|are").has(word(i-1)):
		return future
	case list("is|are|am|starts|begins|opens|reopens|closes|ends|expires|resumes|arrives|leaves|runs|meets").has(w):
		return present
	case !looksPast(w):
		return untensed
	case w == "had" || word(i-1) == "had" || word(i-2) == "had":
		return pluperfect
	case list("be|is|are").has(word(i - 1)):
		return untensed // the auxiliary decides
	}
	return past
}
