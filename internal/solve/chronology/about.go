package chronology

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
)

// A token is a word of the text, as names are matched against it.
type token struct {
	key      string // folded
	sentence int
	capital  bool // and not part of a date
	opens    bool // the first word of its sentence
	// joined says that only spaces or a title's full stop part it from the word before.
	joined bool
}

// A passage is the words of a document.
type passage struct {
	tokens    []token
	sentences []document.Span
	lower     map[string]bool // the keys that occur without a capital
	proper    map[string]bool // those that have one inside a sentence
}

// newPassage returns the words of doc, and then those of each of the further texts as one sentence.
func newPassage(doc *document.Document, further ...string) *passage {
	p := &passage{lower: map[string]bool{}, proper: map[string]bool{}}
	sentences := sentencesOf(doc)
	for _, s := range sentences {
		p.sentences = append(p.sentences, s.Span())
	}
	p.add(sentences, 0, doc.Times)
	for i, text := range further {
		p.add([]document.Sentence{syntax.Join(segment.Split(text))}, len(sentences)+i, nil)
	}
	return p
}

func (p *passage) add(sentences []document.Sentence, first int, times []document.Time) {
	for i, s := range sentences {
		next := token{sentence: first + i, opens: true}
		for _, w := range s {
			for len(times) > 0 && times[0].End <= w.Start {
				times = times[1:]
			}
			initial, _ := utf8.DecodeRuneInString(w.Text)
			next.capital = unicode.IsUpper(initial) && (len(times) == 0 || !times[0].Overlaps(w.Span))
			keys := foldWords(w.Text)
			for _, next.key = range keys {
				p.tokens = append(p.tokens, next)
				p.lower[next.key] = p.lower[next.key] || unicode.IsLower(initial)
				p.proper[next.key] = p.proper[next.key] || next.capital && !next.opens
				next.opens, next.joined = false, true
			}
			if len(keys) == 0 && w.Text != "-" {
				next.joined = false
			}
		}
	}
}

// at returns the token i, or a blank one.
func (p *passage) at(i int) token {
	if i < 0 || i >= len(p.tokens) {
		return token{}
	}
	return p.tokens[i]
}

// isNameWord reports whether the token i may be part of a proper name.
func (p *passage) isNameWord(i int) bool {
	t := p.at(i)
	switch {
	case !t.capital, isTitle(t.key), isCommonOpener(t.key):
		return false
	case !t.opens, p.proper[t.key]:
		return true
	}
	isInflected := slices.ContainsFunc([]string{"ors", "ers", "als", "nts", "ly", "ing", "ed"}, func(s string) bool { return strings.HasSuffix(t.key, s) })
	return !p.lower[t.key] && (!isInflected || len(t.key) < 6)
}

// find marks the tokens that spell name: in full or, for a name such as "Marta
// Kowalska", by a part that does not stand in someone else's name.
func (p *passage) find(name string, marks []bool) {
	words := bareName(name)
	if len(words) == 0 {
		return
	}
	first, last, inFull := words[0], words[len(words)-1], false
	for i := range p.tokens {
		run := p.tokens[i:min(len(p.tokens), i+len(words))]
		// Where "Will" is a name, "will" is not.
		if slices.EqualFunc(run, words, func(t token, w string) bool { return t.key == w }) &&
			(len(words) > 1 || run[0].capital || !p.proper[last] || !isCommonName(last)) {
			inFull = true
			for j := range run {
				marks[i+j] = true
			}
		}
	}
	if len(words) == 1 || len(words) > 3 || slices.ContainsFunc(words, func(w string) bool { return isCommonOpener(w) || isThingWord(w) }) {
		return
	}
	isStranger := func(i int) bool {
		key := p.at(i).key
		return p.isNameWord(i) && !slices.Contains(words, key) && key != first[:1]
	}
	for i, t := range p.tokens {
		isPart := t.key == last && (!p.lower[last] || p.proper[last]) || t.key == first && inFull && !p.lower[first]
		// "Marta J. Kowalska" has a middle name.
		hasMiddle := t.key == last && p.at(i-2).key == first && p.at(i-1).capital
		if hasMiddle {
			marks[i] = true
		} else if isPart && t.capital {
			isInOtherName := t.joined && isStranger(i-1) || p.at(i+1).joined && isStranger(i+1)
			marks[i] = marks[i] || !isInOtherName
		}
	}
}

// concern reports which lines are about any of the names. A line is if its
// summary, which has names in place of pronouns, or its source has the name. If its
// sentence has the name and none of that sentence's lines of the least worth
// or more does, they all are.
func concern(doc *document.Document, names []string, least document.Worth) []bool {
	told := make([]string, len(doc.Lines))
	for i, l := range doc.Lines {
		told[i] = l.Summary + "; " + l.AttributedTo
		if slices.ContainsFunc(foldWords(l.Summary), func(w string) bool { return isOneOf(w, "i me my") }) {
			told[i] += "; " + l.Sources[0].Author
		}
	}
	p := newPassage(doc, told...)
	marks := make([]bool, len(p.tokens))
	for _, name := range names {
		p.find(name, marks)
	}
	named := make([]bool, len(p.sentences)+len(told))
	for i, t := range p.tokens {
		named[t.sentence] = named[t.sentence] || marks[i]
	}

	found, sentenceOf, claimed := named[len(p.sentences):], make([]int, len(told)), make([]bool, len(p.sentences))
	if len(p.sentences) == 0 {
		return found
	}
	for i, l := range doc.Lines {
		s := sort.Search(len(p.sentences)-1, func(s int) bool { return p.sentences[s].End > l.Sources[0].Event.Start })
		sentenceOf[i], claimed[s] = s, claimed[s] || found[i] && !isBelow(l.Worth, least)
	}
	for i, s := range sentenceOf {
		found[i] = found[i] || named[s] && !claimed[s] && !doc.Lines[i].Sources[0].Event.Pinned.Added
	}
	return found
}
