package describe

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/document"
)

// maxBytes cuts short a summary whose few words are endless.
const maxBytes = 240

// order returns the chosen words as they are read.
func (d *draft) order() []int {
	key := func(n int) slot {
		if at := d.chosen[n]; at != inPlace {
			return at
		}
		return slot(2 * n)
	}
	return slices.SortedFunc(maps.Keys(d.chosen), func(a, b int) int {
		return cmp.Or(cmp.Compare(key(a), key(b)), cmp.Compare(a, b))
	})
}

// render spells out the chosen words with the text's own spacing.
func (d *draft) render() string {
	words := d.order()
	if slices.Max(words) >= d.label {
		words = slices.DeleteFunc(words, func(n int) bool { return n < d.label && !d.isEvent(n) })
	}
	// A word that leads into a phrase is no use without the phrase.
	for last := len(words) - 1; last > 0 && !d.isQuote && wordList("mark det cc").has(d.rel(words[last])) && !d.isEvent(words[last]); last-- {
		words = words[:last]
	}
	if len(words) > 1 && !d.cutBefore && d.is(words[0], "and but or") {
		words = words[1:]
	}
	words = d.balanced(d.punctuated(words))
	var b strings.Builder
	for i, n := range words {
		text := d.spelling(n, i == 0)
		if i > 0 && text != "," && (words[i-1] != n-1 || !d.glued(n)) && d.tag(n) != "POS" {
			b.WriteByte(' ')
		}
		b.WriteString(text)
	}
	return b.String()
}

func (d *draft) spelling(n int, isFirst bool) string {
	if text, ok := d.respelt[n]; ok {
		return text
	}
	if !isFirst && n == d.label {
		return uncapitalize(d.words[n].Text, d.words[n])
	}
	return d.words[n].Text
}

// punctuated adds the marks that stand between words that are neighbours in
// both the text and the summary, and the commas that lists and names need.
func (d *draft) punctuated(words []int) []int {
	var out []int
	for i, n := range words {
		start := n
		for n-start < 3 && start > 0 && d.isPunctuation(start-1) && !d.isChosen(start-1) {
			start--
		}
		joined := i > 0 && words[i-1] == start-1
		if _, isRestated := d.respelt[n]; isRestated { // no comma parts a subject from its verb
			start = n
		}
		for p := start; p < n; p++ {
			if d.lower(p) == "," && i > 0 && (joined || !d.isQuote && d.needsComma(words[i-1], n)) || d.lower(p) != "," && (joined || d.opens(p)) {
				out = append(out, p)
			}
		}
		out = append(out, n)
		if p := n + 1; d.closes(p) && (i+1 == len(words) || words[i+1] != d.nextWord(n)) {
			out = append(out, p)
		}
	}
	return out
}

func (t *tree) nextWord(n int) int {
	next := n + 1
	for next-n <= 3 && next < len(t.words) && t.isPunctuation(next) {
		next++
	}
	return next
}

func (d *draft) opens(p int) bool {
	return d.is(p, `( [ “ ‘ " '`) && p+1 < len(d.words) && d.glued(p+1)
}
func (d *draft) closes(p int) bool { return d.is(p, `) ] ” ’ " '`) && d.glued(p) && !d.isChosen(p) }

// needsComma reports whether the comma before the word n is kept although
// the words between previous and it are left out.
func (d *draft) needsComma(previous, n int) bool {
	phrase := n
	for i := 0; i < maxDepth && d.isChosen(d.head(phrase)) && d.head(phrase) > phrase && d.leftEdge(d.head(phrase)) == n; i++ {
		phrase = d.head(phrase)
	}
	if wordList("conj appos advcl").has(d.rel(phrase)) && d.isChosen(d.head(phrase)) && d.head(phrase) < phrase {
		return d.rel(n) != "cc"
	}
	for i := 0; i < maxDepth && previous != none && previous < n; i, previous = i+1, d.head(previous) {
		opensSentence := wordList("advcl obl").has(d.rel(previous)) && d.head(previous) >= n
		if (d.rel(previous) == "appos" || opensSentence) && d.isChosen(previous) && d.isChosen(d.head(previous)) {
			return true
		}
	}
	return false
}

// balanced drops the quotation marks and brackets that have lost their partner.
func (d *draft) balanced(words []int) []int {
	var open, lone []int
	for _, n := range words {
		switch {
		case !d.isPunctuation(n) || !d.is(n, `( [ “ ‘ " ' ) ] ” ’`):
		case len(open) > 0 && wordList(`() [] “” ‘’ "" ''`).has(d.lower(open[len(open)-1])+d.lower(n)):
			open = open[:len(open)-1]
		case d.opens(n):
			open = append(open, n)
		default:
			lone = append(lone, n)
		}
	}
	lone = append(lone, open...)
	if len(lone) == len(words) {
		return words
	}
	return slices.DeleteFunc(words, func(n int) bool { return slices.Contains(lone, n) })
}

// shorten cuts s after maxWords words or maxBytes bytes. Only a single token,
// such as a long address, can make a draft that long.
func shorten(s string) string {
	count, within := 0, false
	for i, r := range s {
		was := within
		if within = isWordRune(r); within && !was {
			count++
		}
		if count > maxWords || i > maxBytes {
			return s[:i] + "…"
		}
	}
	return s
}

// capitalize starts s, whose first word is w, with a capital. Names and
// identifiers such as "nginx" and "db-2" keep their spelling.
func capitalize(s string, w document.Word) string {
	first, _, _ := strings.Cut(s, " ")
	isOdd := func(r rune) bool { return !unicode.IsLower(r) && !strings.ContainsRune("'’,-", r) }
	if s == "" || wordList("PROPN X SYM").has(w.POS) || strings.ContainsFunc(first, isOdd) {
		return s
	}
	r, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(r)) + s[size:]
}

// uncapitalize drops the capital that w, the first word of s, has only
// because it opens a sentence.
func uncapitalize(s string, w document.Word) string {
	r, size := utf8.DecodeRuneInString(w.Text)
	if !strings.HasPrefix(s, w.Text) || isName(w) || !unicode.IsUpper(r) || strings.ContainsFunc(w.Text[size:], unicode.IsUpper) {
		return s
	}
	return string(unicode.ToLower(r)) + s[size:]
}

// isName reports whether w has a capital wherever it stands, as "French" has.
func isName(w document.Word) bool {
	isNationality := w.POS == "ADJ" && slices.ContainsFunc([]string{"an", "ish", "ese", "ch", "i", "iss", "eek", "lsh"},
		func(ending string) bool { return strings.HasSuffix(w.Text, ending) })
	return w.POS == "PROPN" || w.Tag == "NNP" || w.Text == "I" || isNationality
}
