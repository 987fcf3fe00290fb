package ask

import (
	"cmp"
	"fmt"
	"slices"

	"thence/document"
)

// A match is the event that a phrase names.
type match struct {
	*event
	score    int
	missing  phrase // the words of the phrase that the event's sentence lacks
	presumed phrase // those that a pronoun or a name there may stand for, or that misspell a name
	rivals   int    // other events that fit as well
	// standsIn is set if the phrase names a word that is no event. The event is
	// then the nearest to that word, and lies on the side given.
	standsIn bool
	side     side
}

// What a word adds to the score of a match.
const (
	sameWordScore   = 30 // it is the event's word
	otherFormScore  = 25 // "arrest" for "arrested"
	synonymScore    = 18 // "blaze" for "fire"
	argumentScore   = 10 // "the storm" for "the storm struck"
	headScore       = 15 // it is also the phrase's main word
	summaryScore    = 10
	impliedScore    = 7
	sentenceScore   = 4
	sameStatusScore = 3
)

var ordinals = []string{"first", "second", "third", "fourth", "fifth"}

// find returns the event that p names, or else the answer that says why not.
func (t *Text) find(p phrase) (match, *document.Answer) {
	words := p.content()
	if len(words) == 0 { // "before he went"
		words = slices.DeleteFunc(slices.Clone(p), func(w token) bool { return w.POS != "VERB" || w.is("happen occur do") })
	}
	if len(words) == 0 {
		return match{}, new(unknown("The question does not say which event it means."))
	}
	// "The second fire" counts fires, unless the text itself calls one so.
	nth := 0
	if i := slices.IndexFunc(words, func(w token) bool { return w.time == nil && (slices.Contains(ordinals, w.lower) || w.is("last")) }); i >= 0 && len(words) > 1 {
		if best := t.bestMatches(p, words); len(best) == 0 || !words[i].isIn(best[0].own) {
			nth = slices.Index(ordinals, words[i].lower) + 1
			if nth == 0 {
				nth = -1
			}
			words = slices.Delete(words, i, i+1)
		}
	}
	best := t.bestMatches(p, words)
	switch {
	case len(best) == 0:
		return t.standIn(words)
	case nth > len(best):
		return match{}, new(unknown(fmt.Sprintf("The text does not say: it has only %d that fit %q.", len(best), words.String())))
	case nth > 0:
		return best[nth-1], nil
	case nth < 0:
		return best[len(best)-1], nil
	}
	m := slices.MaxFunc(best, func(a, b match) int { return cmp.Compare(a.preference(), b.preference()) })
	m.rivals = len(best) - 1
	if len(m.missing) > len(words)/2 || slices.ContainsFunc(m.missing, func(w token) bool { return w.POS == "PROPN" && !t.hasTerm(w) }) {
		return match{}, new(t.notQuite(m))
	}
	return m, nil
}

// preference chooses among events that fit equally: one with a date, then the
// first told.
func (m match) preference() float64 {
	if m.when.IsBounded() {
		return 1 / float64(m.index+1)
	}
	return -float64(m.index)
}

// bestMatches returns the distinct events that fit best, in the timeline's order.
func (t *Text) bestMatches(p, words phrase) []match {
	head := mainWord(words)
	var best []match
	for _, e := range t.events {
		m := t.fit(e, words, head)
		if m.score == 0 {
			continue
		}
		if isDenied := p.has(negations) && !p.at(1, negations); isDenied && e.Status == document.Negated || !isDenied && e.isReal() {
			m.score += sameStatusScore
		}
		switch {
		case len(best) == 0 || m.score > best[0].score:
			best = []match{m}
		case m.score == best[0].score && e.first != best[len(best)-1].first:
			best = append(best, m)
		}
	}
	return best
}

// mainWord returns the index of the first verb that says what happened, or else
// of the end of the first run of nouns.
func mainWord(words phrase) int {
	if i := slices.IndexFunc(words, func(w token) bool { return w.POS == "VERB" && w.Rel != "amod" && !w.is(starting) }); i >= 0 {
		return i
	}
	i := max(0, slices.IndexFunc(words, func(w token) bool { return w.POS == "NOUN" }))
	for i+1 < len(words) && words[i+1].POS == "NOUN" && words[i+1].Start <= words[i].End+1 {
		i++
	}
	return i
}

// fit scores e as what words name. The score is 0 unless one of them names it.
func (t *Text) fit(e *event, words phrase, head int) match {
	m, named := match{event: e}, -1
	for i, w := range words {
		score := t.naming(w, e)
		if i == head && score > 0 {
			score += headScore
		} else if i == head && w.POS != "VERB" && t.term(e).is(vehicles) && w.isIn(t.dependents(e, "nsubj nsubj:pass obj")) {
			score = argumentScore
		}
		if score > m.score {
			m.score, named = score, i
		}
	}
	// A "began" fits only if it is the start of the right thing.
	isAbout := func(w token) bool { return w.End != words[named].End && (w.isIn(e.own) || w.isIn(e.implied)) }
	if named < 0 || len(words) > 1 && (words[named].is(starting) || words[named].is(ending)) && !slices.ContainsFunc(words, isAbout) {
		return match{}
	}
	for i, w := range words {
		switch {
		case i == named:
		case w.isIn(e.own):
			m.score += summaryScore
		case w.isIn(t.terms[e.sentence]):
			m.score += sentenceScore
		case w.isIn(e.implied), w.is(roles), t.misspellsNameIn(w, e.sentence):
			m.score, m.presumed = m.score+impliedScore, append(m.presumed, w)
		case !w.is(starting): // An event's date is that of its start anyway.
			m.missing = append(m.missing, w)
		}
	}
	return m
}

// naming scores w as a name for e by itself.
func (t *Text) naming(w token, e *event) int {
	switch own := t.term(e); {
	case w.lower == own.lower || w.isFormOf(own) && w.POS == t.head(e).POS:
		return sameWordScore
	case slices.ContainsFunc(e.names, w.isFormOf):
		return otherFormScore
	case w.isIn(e.names):
		return synonymScore
	}
	return 0
}

func (t *Text) hasTerm(w token) bool { return t.vocabulary[w.lower] || t.vocabulary[w.stem] }

// misspellsNameIn reports whether w is a name that the text lacks, one slip of
// the finger away from a name in the sentence.
func (t *Text) misspellsNameIn(w token, sentence int) bool {
	const shortest = 5 // letters: shorter names are too often alike
	if w.POS != "PROPN" || len(w.lower) < shortest || t.hasTerm(w) {
		return false
	}
	for i, name := range t.sentences[sentence] {
		if name.POS == "PROPN" && differByOneSlip([]rune(w.lower), []rune(t.terms[sentence][i].lower)) {
			return true
		}
	}
	return false
}

// differByOneSlip reports whether one letter is changed, added or left out, or two are swapped.
func differByOneSlip(a, b []rune) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && slices.Equal(b, []rune{a[1], a[0]})
}

// standIn finds the words in the text, though they are no event, and returns the
// nearest event in their sentence.
func (t *Text) standIn(words phrase) (match, *document.Answer) {
	head := words[mainWord(words)]
	var m match
	for i, terms := range t.terms {
		at := slices.IndexFunc(terms, head.means)
		if at < 0 || len(t.inSentence[i]) == 0 {
			continue
		}
		found := len(slices.DeleteFunc(slices.Clone(words), func(w token) bool { return !w.isIn(terms) }))
		if found <= m.score || 2*found < len(words) {
			continue
		}
		m = match{event: t.governor(i, at), score: found, missing: phrase{head}, standsIn: true}
		if m.event == nil {
			m.event = slices.MinFunc(t.inSentence[i], func(a, b *event) int { return max(a.word-at, at-a.word) - max(b.word-at, at-b.word) })
		} else if t.hasMarker(i, at, "after following since") {
			m.side = after
		} else if t.hasMarker(i, at, "before until prior ahead") {
			m.side = before
		}
	}
	switch {
	case m.event != nil:
		return m, nil
	case t.hasTerm(head):
		return m, new(unknown(fmt.Sprintf("No event in the text fits %q.", words.String())))
	}
	return m, new(unknown(fmt.Sprintf("The text does not mention %q.", head.Text)))
}

// notQuite is the answer about an event that fits only some of the words.
func (t *Text) notQuite(m match) document.Answer {
	line := fmt.Sprintf("The text does not say: no such event fits %q. The closest is: %s.", m.missing.String(), m.line())
	if m.standsIn {
		line = fmt.Sprintf("%q is in the text, but was not found as an event. Its sentence has: %s.", m.missing.String(), m.line())
	}
	return t.about(document.AnswerUnknown, guess, line, m.event)
}
