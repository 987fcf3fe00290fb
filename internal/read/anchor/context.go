package anchor

import (
	"strings"

	"thence/internal/english/lexicon"
)

// maxLook bounds a look along a sentence, in words.
const maxLook = 60

// clauseOpened returns the event of the clause that the phrase p opens after a
// conjunction: "..., and in 1970 she left", "said that in May he fled". Parsers
// often hang such a date on the verb before it.
func (r *reader) clauseOpened(p phrase, preposition string) int {
	opener, next := p.first-1, p.end
	for opener > p.first-maxClimb && lexicon.TimeModifiers.Has(r.lowerAt(p.head, opener)) {
		opener--
	}
	if preposition != "" && r.lowerAt(p.head, opener) == preposition {
		opener--
	}
	conjunction := r.lowerAt(p.head, opener)
	if !oneOf(conjunction, "and", "but", ";", "because", "although") && (conjunction != "that" || r.words[opener].rel != "mark") {
		return none
	}
	if r.lowerAt(p.head, next) == "," {
		next++
	}
	if next > p.end && r.lowerAt(p.head, opener-1) != "" && r.words[opener-1].time != none {
		return none // "on Monday and on Tuesday, police said"
	}
	return r.clauseAt(p, next)
}

// delayedClause returns the replying of "it was not until July that they replied".
func (r *reader) delayedClause(p phrase, preposition string) int {
	if preposition != "until" || !oneOf(r.lowerAt(p.head, p.first-2), "not", "n't", "n’t") || r.lowerAt(p.head, p.end) != "that" {
		return none
	}
	return r.clauseAt(p, p.end+1)
}

// clauseAt returns the event of the clause that starts at the word next, in the sentence of p.
func (r *reader) clauseAt(p phrase, next int) int {
	for i := next; i < next+2*maxClimb && r.lowerAt(p.head, i) != ""; i++ {
		switch w := r.words[i]; {
		case w.rel == "nsubj" && w.head > i:
			return r.eventOf(w.head)
		case i == next && w.Tag == "VBD":
			return w.event
		case oneOf(w.POS, "VERB", "AUX", "CCONJ", "SCONJ"), strings.HasPrefix(w.Tag, "W"), w.lower == ",":
			return none
		}
	}
	return none
}

// isQuotedDay reports whether t is a word such as "today" in a quotation. It
// counts from the day of speaking, which need not be the day of writing.
func (r *reader) isQuotedDay(t int) bool {
	p := r.times[t]
	if !oneOf(r.words[p.first].lower, "today", "tonight", "yesterday", "tomorrow") {
		return false
	}
	for i := p.first - 1; i > p.first-maxLook && r.lowerAt(p.head, i) != ""; i-- {
		if w := r.words[i]; oneOf(w.Text, `"`, "“", "”") {
			return w.Text == "“" || w.Text == `"` && r.words[i+1].Start == w.End && r.words[i+1].POS != "PUNCT"
		}
	}
	return false
}

// isNear reports whether the time t follows words such as "shortly before".
func (r *reader) isNear(t int) bool {
	p := r.times[t]
	return oneOf(r.lowerAt(p.head, p.first-1), "before", "after") &&
		oneOf(r.lowerAt(p.head, p.first-2), "shortly", "just", "soon", "right", "immediately", "moments")
}
