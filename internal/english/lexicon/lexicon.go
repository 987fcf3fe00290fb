// Package lexicon holds the lists of English words, by what the words mean. A rule
// that looks for a few particular words spells them itself.
//
// The chronicle network is told what the rules find, so measure it after changing a list.
package lexicon

import "strings"

// A List is words in lower case, parted by white space.
type List string

// Has reports whether word is in the list.
func (l List) Has(word string) bool {
	for from := 0; word != ""; {
		i := strings.Index(string(l[from:]), word)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || l[start-1] <= ' ') && (end == len(l) || l[end] <= ' ') {
			return !strings.ContainsAny(word, " \t\n")
		}
		from = start + 1
	}
	return false
}

// Words returns the words of the list.
func (l List) Words() []string { return strings.Fields(string(l)) }
