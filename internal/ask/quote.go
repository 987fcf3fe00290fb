package ask

import (
	"slices"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/english/syntax"
)

// A question about a passage mostly quotes it, and may point at any of its
// words. This file looks such a quotation up.

// A quotation is an event that a phrase has the word of.
type quotation struct {
	*event
	score   int
	missing int // how many words of the phrase the event's sentence lacks
}

// What a word adds to the score of a quotation.
const (
	sameWordScore   = 30 // it is the event's word
	otherFormScore  = 25 // "arrest" for "arrested"
	argumentScore   = 10 // "the storm" for "the storm struck"
	headScore       = 15 // it is also the phrase's main word
	summaryScore    = 10
	sentenceScore   = 4
	sameStatusScore = 3
)

// quoted returns the event of a passage that p quotes, if it quotes one.
func (t *Text) quoted(p phrase) (referent, bool) {
	words := p.content()
	if len(words) == 0 { // "before he went"
		words = slices.DeleteFunc(slices.Clone(p), func(w token) bool { return w.POS != "VERB" || w.is("happen occur do") })
	}
	if len(words) == 0 {
		return referent{}, false
	}
	head, isDenied := mainWord(words), p.has(lexicon.Denying) && !p.at(1, lexicon.Denying)
	var best quotation
	for _, e := range t.events {
		q := t.fit(e, words, head)
		if q.score > 0 && choose(isDenied, e.Status == document.Negated, e.isReal()) {
			q.score += sameStatusScore
		}
		if q.score > best.score || q.score == best.score && q.score > 0 && q.isPreferredTo(best.event) {
			best = q
		}
	}
	if best.event == nil {
		return t.standIn(words, 0, len(t.sentences))
	}
	isCounted := slices.ContainsFunc(words, func(w token) bool { return lexicon.Ordinals.Has(w.lower) && !t.hasTerm(w) })
	isStrange := slices.ContainsFunc(words, func(w token) bool { return w.isName() && !t.hasTerm(w) })
	return referent{option: option{best.event, choose(best.missing > 0, guess, 1)}}, best.missing <= len(words)/2 && !isCounted && !isStrange
}

// isPreferredTo chooses among events that fit equally: one with a date, then the first told.
func (e *event) isPreferredTo(other *event) bool {
	if e.when.IsBounded() != other.when.IsBounded() {
		return e.when.IsBounded()
	}
	return e.index < other.index
}

// mainWord returns the index of the first verb that says what happened, or else
// of the end of the first run of nouns.
func mainWord(words phrase) int {
	if i := slices.IndexFunc(words, func(w token) bool { return w.POS == "VERB" && w.Rel != "amod" && !w.is(lexicon.Starting) }); i >= 0 {
		return i
	}
	i := max(0, slices.IndexFunc(words, func(w token) bool { return w.POS == "NOUN" }))
	for i+1 < len(words) && words[i+1].POS == "NOUN" && words[i+1].Start <= words[i].End+1 {
		i++
	}
	return i
}

// fit scores e as what words quote. The score is 0 unless one of them names it.
func (t *Text) fit(e *event, words phrase, head int) quotation {
	q, named := quotation{event: e}, -1
	for i, w := range words {
		score := t.naming(w, e)
		if i == head && score > 0 {
			score += headScore
		} else if i == head && w.POS != "VERB" && e.term.is(lexicon.Light) && w.isIn(t.dependents(e, "nsubj nsubj:pass obj")) {
			score = argumentScore
		}
		if score > q.score {
			q.score, named = score, i
		}
	}
	// A "began" fits only if it is the start of the right thing.
	isAbout := func(w token) bool { return w.End != words[named].End && w.isIn(e.own()) }
	if named < 0 || len(words) > 1 && (words[named].is(lexicon.Starting) || words[named].is(lexicon.Ending)) && !slices.ContainsFunc(words, isAbout) {
		return quotation{}
	}
	for i, w := range words {
		switch {
		case i == named:
		case w.isIn(e.own()):
			q.score += summaryScore
		case w.isIn(t.termsIn(e.sentence)):
			q.score += sentenceScore
		case !w.is(lexicon.Starting): // An event's date is that of its start anyway.
			q.missing++
		}
	}
	return q
}

// naming scores w as a name for e by itself.
func (t *Text) naming(w token, e *event) int {
	at := syntax.Locate(t.sentences, e.Span)
	switch {
	case w.lower == e.term.lower || w.isFormOf(e.term) && w.POS == t.head(e).POS:
		return sameWordScore
	case w.isIn(t.termsIn(e.sentence)[at.First:at.End]):
		return otherFormScore
	}
	return 0
}

// standIn finds the words in the sentences [lo, hi), though they are no event, and returns the
// nearest event in their sentence.
func (t *Text) standIn(words phrase, lo, hi int) (r referent, ok bool) {
	head, most := words[mainWord(words)], 0
	for i := lo; i < hi; i++ {
		terms := t.termsIn(i)
		at := slices.IndexFunc(terms, head.isFormOf)
		if at < 0 || len(t.inSentence[i]) == 0 {
			continue
		}
		found := len(slices.DeleteFunc(slices.Clone(words), func(w token) bool { return !w.isIn(terms) }))
		if found <= most || 2*found < len(words) {
			continue
		}
		r, most = referent{option: option{t.governor(i, at), guess}, asked: phrase{head}, standsIn: true}, found
		if r.event == nil {
			r.event = slices.MinFunc(t.inSentence[i], func(a, b *event) int { return max(a.word-at, at-a.word) - max(b.word-at, at-b.word) })
		} else if t.hasMarker(i, at, "after following since") {
			r.side = after
		} else if t.hasMarker(i, at, "before until prior ahead") {
			r.side = before
		}
	}
	return r, r.event != nil
}
