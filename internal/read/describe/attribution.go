package describe

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"thence/document"
)

// maxSourceWords is the most words in the name of a source.
const maxSourceWords = 8

// source returns who says that the event at word n took place, or "" if the
// text says so itself.
func (t *tree) source(n int) string {
	return shorten(cmp.Or(t.speakerOf(n), t.citedSource(n)))
}

// citedSource returns the X of an "according to X" that opens or closes the
// sentence of n, or that hangs on its clause.
func (t *tree) citedSource(n int) string {
	const reach = 60 // words
	for at := max(0, n-reach); at < min(len(t.words)-2, n+reach); at++ {
		if !strings.EqualFold(t.words[at].Text, "according") || t.lower(at+1) != "to" {
			continue
		}
		noun := at + 2
		for t.head(noun) > noun && !wordList("obl nsubj obj").has(t.rel(noun)) && !t.isVerb(t.head(noun)) {
			noun = t.head(noun)
		}
		if t.covers(at, noun, n) && !t.is(noun, "plan schedule") {
			return t.name(noun)
		}
	}
	return ""
}

// covers reports whether the "according to" at word at, which cites noun,
// vouches for n.
func (t *tree) covers(at, noun, n int) bool {
	if n >= at && n <= noun || t.parts[n] != t.parts[at] {
		return false
	}
	if n < at {
		return t.lower(at-1) == "," || t.head(noun) == n
	}
	// What follows is covered once a comma has ended the phrase.
	return slices.ContainsFunc(t.words[noun:n], func(w document.Word) bool { return w.Text == "," }) && t.head(n) != noun
}

// speakerOf returns who says the clause that n is in, or "".
func (t *tree) speakerOf(n int) string {
	part := t.parts[n]
	for range 2 * maxDepth {
		if verb := t.reporter(n); verb != none && (t.parts[verb] == part || t.lower(t.nextWord(verb)-1) == ".") {
			return t.name(t.speaker(verb))
		}
		g := t.head(n)
		isReported := t.rel(n) == "ccomp" || t.rel(n) == "xcomp" && t.is(g, "claim allege report admit")
		switch {
		case g != none && t.parts[g] != part && t.reporter(g) == none:
			return ""
		case isReported && t.isReporting(g) && !t.isNegated(g):
			return t.name(t.speaker(g))
		case g == none, t.rel(n) == "parataxis" && t.isReporting(n):
			return ""
		case t.rel(n) == "conj" && t.subject(n) != none && t.reporter(g) == none && t.rel(g) != "ccomp":
			return "" // a clause of its own
		}
		n = g
	}
	return ""
}

func (t *tree) isReporting(n int) bool {
	return t.is(n, reporting) || t.isEvent(n) && t.events[n].Class == document.Reporting && !t.is(n, "deny")
}

// reporter returns the verb of a tag on n's clause, as in "…, police said", or none.
func (t *tree) reporter(n int) int {
	return t.find(n, func(c int) bool {
		return t.rel(c) == "parataxis" && t.isReporting(c) && t.child(c, "ccomp xcomp") == none
	})
}

// speaker returns who does the reporting that verb names, or none.
func (t *tree) speaker(verb int) int {
	if t.isPassive(verb) {
		return t.find(verb, func(c int) bool { return t.rel(c) == "obl" && t.has(c, "case", "by") && !t.isTime(c) })
	}
	for range maxDepth {
		verb = t.firstConjunct(verb)
		subject := t.child(verb, "nsubj")
		if t.rel(verb) == "acl" && (subject == none || t.is(subject, "who which that")) {
			return t.head(verb)
		}
		if subject != none || !wordList("advcl xcomp").has(t.rel(verb)) {
			return subject
		}
		verb = t.head(verb) // "…, adding that"
	}
	return none
}

// name spells out the noun phrase headed by n. The writer is not a source.
func (t *tree) name(n int) string {
	if t.isRelativePronoun(n) {
		n = t.antecedent(n)
	}
	if n == none || wordList("i we you").has(t.lower(n)) || t.isTime(n) {
		return ""
	}
	d := newDraft(t, maxSourceWords, false)
	d.bar(n, "acl")
	d.requireNoun(n, inPlace)
	if len(d.chosen) == 0 {
		d.chosen[n] = inPlace
	}
	d.fill()
	words := d.order()
	for i := 1; i < len(words); i++ {
		if words[i] > n && (!d.isChosen(words[i-1]) || words[i] > t.nextWord(words[i-1]) && t.opensNoun(words[i])) {
			delete(d.chosen, words[i]) // it would run on from another phrase
		}
	}
	first := words[0]
	if first == t.label || t.pos(first) == "PRON" || t.pos(first) == "DET" {
		return uncapitalize(d.render(), t.words[first])
	}
	return d.render()
}

// attributeQuotations gives every event within a quotation the source that
// one of its sentences names.
func attributeQuotations(text string, mentions []mention) {
	quotes := quotations(text)
	within := func(m mention) int {
		i := sort.Search(len(quotes), func(i int) bool { return quotes[i].End > m.Start })
		if i < len(quotes) && quotes[i].Overlaps(m.Span) {
			return i
		}
		return none
	}
	sources := map[int]string{}
	for _, m := range mentions {
		if q := within(m); q != none && sources[q] == "" {
			sources[q] = m.AttributedTo
		}
	}
	for _, m := range mentions {
		if m.AttributedTo == "" {
			m.AttributedTo = sources[within(m)]
		}
	}
}

// quotations returns the spans between double quotation marks. One that is
// still open at a blank line is dropped.
func quotations(text string) []document.Span {
	var quotes []document.Span
	start, newlines, previous := none, 0, ' '
	for i, r := range text {
		switch {
		case r == '“' || r == '"' && (previous <= ' ' || previous == '('):
			start = i
		case (r == '”' || r == '"') && start != none:
			quotes, start = append(quotes, document.Span{Start: start, End: i}), none
		}
		if r == '\n' {
			newlines++
		} else if r > ' ' {
			newlines = 0
		}
		if newlines > 1 {
			start = none
		}
		previous = r
	}
	return quotes
}
