package ask

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/inflect"
)

// A term is a word in the forms by which it can match another.
type term struct {
	lower string
	base  string // with no inflection, and perhaps no final "e"
	stem  string // what a verb and its nouns share
	sense int    // its line of synonyms, or 0
}

// newTerm trusts the tagger's lemma only for what is not a regular verb form,
// since a word must get the same stem in a question as in the text.
func newTerm(w document.Word) term {
	t := term{lower: strings.ToLower(w.Text), base: w.Lemma}
	if base, ok := uninflected(t.lower); ok {
		t.base, t.stem = base, stem(base+choose(strings.HasSuffix(base, "y"), "", "e"))
	} else {
		if t.base == t.lower && (w.Tag == "NNS" || w.Tag == "VBZ") {
			t.base = strings.TrimSuffix(t.base, "s")
		}
		t.stem = stem(t.base)
	}
	t.sense = senses()[t.stem]
	return t
}

// uninflected takes the "ed" or "ing" off a word.
func uninflected(word string) (string, bool) {
	if base, ok := strings.CutSuffix(word, "ied"); ok && len(base) > 1 {
		return base + "y", true
	}
	for _, suffix := range []string{"ed", "ing"} {
		if base, ok := strings.CutSuffix(word, suffix); ok && strings.ContainsAny(base, "aeiouy") && !strings.HasSuffix(word, "eed") {
			return undoubled(base), true
		}
	}
	return "", false
}

// undoubled makes "plan" of "plann", and leaves "fill" and "pass".
func undoubled(s string) string {
	if n := len(s); n > 3 && s[n-1] == s[n-2] && !strings.Contains("sfzeo", s[n-1:]) && (s[n-1] != 'l' || n > 5) {
		return s[:n-1]
	}
	return s
}

// stem gives one key to a verb and its nouns: produce and production, notify
// and notification, marry and marriage.
func stem(s string) string {
	for range 3 {
		s = undoubled(inflect.Stem(s))
	}
	for _, pair := range [][2]string{{"uct", "uc"}, {"ific", "if"}, {"plic", "pl"}, {"iz", ""}, {"is", ""}, {"yment", "i"}, {"e", ""}, {"y", "i"}} {
		if base, ok := strings.CutSuffix(s, pair[0]); ok && len(base) >= choose(len(pair[0]) == 2, 4, 1) {
			return base + pair[1]
		}
	}
	return s
}

func (a term) is(l wordList) bool {
	return l.has(a.lower) || l.has(a.base) || a.base != a.lower && l.has(a.base+"e")
}

func (a term) isFormOf(b term) bool { return a.lower == b.lower || a.stem == b.stem }

func (a term) means(b term) bool { return a.isFormOf(b) || a.sense != 0 && a.sense == b.sense }

func (a term) isIn(terms []term) bool { return slices.ContainsFunc(terms, a.means) }
