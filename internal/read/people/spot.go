package people

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/document"
	"thence/internal/english/lexicon"
)

// A mention is one place where a name is spelled.
type mention struct {
	document.Span        // with any title
	bare          string // without it
	isPerson      bool   // as far as this one shows
}

// A spotter finds proper names by their capitals and, if there is one, the parse.
type spotter struct {
	doc    *document.Document
	lower  map[string]bool // the words that occur without a capital
	proper map[string]bool // those that have one inside a sentence
}

// spot returns the names in doc, in text order.
func spot(doc *document.Document) (found []mention) {
	s := spotter{doc, map[string]bool{}, map[string]bool{}}
	for _, words := range doc.Sentences {
		first := firstWord(words)
		for i, w := range words {
			if !hasCapital(w) {
				s.lower[key(w)] = true
			} else if i > first {
				s.proper[key(w)] = true
			}
		}
	}
	for _, words := range doc.Sentences {
		first := firstWord(words)
		for lo := first; lo < len(words); lo++ {
			if !s.isNameWord(words[lo], lo == first) {
				continue
			}
			hi := s.end(words, lo)
			if m, ok := s.mention(words, lo, hi); ok {
				found = append(found, m)
			}
			lo = hi - 1
		}
	}
	return found
}

func (s spotter) isNameWord(w document.Word, opens bool) bool {
	times := s.doc.Times
	t := sort.Search(len(times), func(t int) bool { return times[t].End > w.Start })
	switch {
	case !hasCapital(w), lexicon.Titles.Has(key(w)), lexicon.Openers.Has(strings.ToLower(w.Text)), t < len(times) && times[t].Overlaps(w.Span):
		return false
	case !opens, s.proper[key(w)]:
		return true
	}
	return w.POS == "PROPN" || w.POS == "" && !s.lower[key(w)]
}

// end returns the word after the name that starts at lo.
func (s spotter) end(words document.Sentence, lo int) int {
	hi := lo + 1
	for hi < len(words) && !strings.Contains(s.doc.Text[words[hi-1].End:words[hi].Start], "\t") {
		next := hi
		if w := words[hi]; hi+1 < len(words) && w.Text == "-" && w.Start == words[hi-1].End {
			next++
		}
		if !s.isNameWord(words[next], false) {
			break
		}
		hi = next + 1
	}
	return hi
}

// mention reports false for words that the parse takes for no name, as in a heading.
func (s spotter) mention(words document.Sentence, lo, hi int) (m mention, ok bool) {
	m.Span = words[lo:hi].Span()
	m.bare = strings.Join(strings.Fields(s.doc.Text[m.Start:m.End]), " ")
	for _, w := range words[lo:hi] {
		ok = ok || w.POS == "PROPN" || w.POS == ""
		m.isPerson = m.isPerson || w.Rel == "flat" // The treebank joins other names as compounds.
	}
	if lo > 0 && hasCapital(words[lo-1]) && lexicon.Titles.Has(key(words[lo-1])) {
		m.Start, m.isPerson, ok = words[lo-1].Start, true, true
	}
	return m, ok && len(Fold(m.bare)) > 0
}

func key(w document.Word) string { return strings.TrimSuffix(strings.ToLower(w.Text), ".") }

func hasCapital(w document.Word) bool {
	initial, _ := utf8.DecodeRuneInString(w.Text)
	return unicode.IsUpper(initial)
}

// firstWord passes over opening marks and the number of an item.
func firstWord(words document.Sentence) (i int) {
	for i < len(words) && !strings.ContainsFunc(words[i].Text, unicode.IsLetter) {
		i++
	}
	return i
}
