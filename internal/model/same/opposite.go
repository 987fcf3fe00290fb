package same

import (
	_ "embed" // for the lists
	"slices"
	"strings"
	"sync"
)

// Opposites keep the same company, so their embeddings are close and the network
// cannot be trusted with them. Those that are listed, or spelled as opposites, are
// never one, whatever it says.

var (
	//go:embed verbs.txt
	verbList string
	//go:embed contrasts.txt
	contrastList string
)

// A Family is words about one matter, in groups that exclude each other.
type Family [][]string

// Verbs returns the families of verbs.
func Verbs() []Family { return families(verbList) }

func families(list string) (all []Family) {
	for row := range strings.Lines(list) {
		if row[0] == '#' {
			continue
		}
		var f Family
		for group := range strings.SplitSeq(row, "|") {
			f = append(f, strings.Fields(group))
		}
		all = append(all, f)
	}
	return all
}

// exclusions says, of each two roots that share a row of a list, whether no row joins them.
func exclusions(list string) map[[2]root]bool {
	excludes := map[[2]root]bool{}
	for _, f := range families(list) {
		var roots []root
		var groups []int
		for i, group := range f {
			for _, w := range group {
				roots, groups = append(roots, rootOf(w)), append(groups, i)
			}
		}
		for i, a := range roots {
			for k, b := range roots {
				was, known := excludes[[2]root{a, b}]
				excludes[[2]root{a, b}] = groups[i] != groups[k] && (was || !known)
			}
		}
	}
	return excludes
}

var (
	opposedVerbs = sync.OnceValue(func() map[[2]root]bool { return exclusions(verbList) })
	opposedWords = sync.OnceValue(func() map[[2]root]bool { return exclusions(contrastList) })
)

func areSynonyms(a, b root) bool {
	opposed, known := opposedVerbs()[[2]root{a, b}]
	return a != b && known && !opposed
}

// AreOpposed reports whether the lines have opposite words in one place, or one denies a word of the other.
func (x *Lexicon) AreOpposed(p Pair) bool {
	a, b := p[0], p[1]
	if opposedVerbs()[[2]root{a.words[a.head].root, b.words[b.head].root}] || a.denies(b) || b.denies(a) {
		return true
	}
	for i, u := range a.words {
		if has(b.Roots, u.root) {
			continue
		}
		for k, v := range b.words {
			isInOnePlace := i == a.head && k == b.head || i > 0 && k > 0 && a.words[i-1].root == b.words[k-1].root ||
				i+1 < len(a.words) && k+1 < len(b.words) && a.words[i+1].root == b.words[k+1].root
			if isInOnePlace && !has(a.Roots, v.root) && (opposedWords()[[2]root{u.root, v.root}] || x.undoes(u, v) || x.undoes(v, u)) {
				return true
			}
		}
	}
	return false
}

// undoes reports whether a word is another with a prefix, as in "unlock", "reopen" and "decrypt".
func (x *Lexicon) undoes(w, plain word) bool {
	const shortest = 3
	return slices.ContainsFunc(strings.Fields("un dis de ex re in im il ir mis non counter over under"), func(prefix string) bool {
		rest, ok := strings.CutPrefix(x.words[w.id], prefix)
		return ok && len(rest) >= shortest && (rootOf(rest) == plain.root || slices.Contains([]string{"en" + rest, "in" + rest, "con" + rest}, x.words[plain.id]))
	})
}

// denies reports whether a has "not guilty" or "no damage", and the other has the word plain.
func (a *Account) denies(other *Account) bool {
	return len(other.denied) == 0 && slices.ContainsFunc(a.denied, func(r root) bool { return has(other.Roots, r) })
}

// deniedIn returns the roots of the words that follow a negation.
func (x *Lexicon) deniedIn(words []word) (denied []root) {
	const reach = 2 // "no serious damage"
	for i, w := range words {
		switch text := x.words[w.id]; {
		case text == "t" && (i == 0 || !strings.HasSuffix(x.words[words[i-1].id], "n")):
		case text == "not", text == "no", text == "never", text == "without", text == "t":
			for _, next := range words[i+1 : min(len(words), i+1+reach)] {
				if len(x.words[next.id]) > 3 || next == words[i+1] {
					denied = append(denied, next.root)
				}
			}
		}
	}
	return denied
}

// AreReworded reports whether the lines have listed synonyms between the same two names.
// The network doubts those where the documents are too short to bear it out.
func (x *Lexicon) AreReworded(p Pair) bool {
	a, b := p[0], p[1]
	if a.head == 0 || b.head == 0 || !areSynonyms(a.Head(), b.Head()) {
		return false
	}
	isOneName := func(v, w word) bool { return v.capital && w.capital && v.root == w.root }
	return isOneName(a.words[a.head-1], b.words[b.head-1]) && isOneName(a.words[len(a.words)-1], b.words[len(b.words)-1])
}
