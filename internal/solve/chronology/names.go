package chronology

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"thence/document"
)

// A name is the folded words of a proper name, without its title or legal form.
type name struct {
	words    []string
	courtesy string // "mr", "ms" and the like
}

// mayBe reports whether one name is a shorter form of the other: "Ms Kowalska",
// "M. Kowalska" and "Marta Kowalska" are, and "Jan Kowalska" is not.
func (n name) mayBe(other name) bool {
	if n.courtesy != "" && other.courtesy != "" && (n.courtesy == "mr") != (other.courtesy == "mr") {
		return false
	}
	return n.shortens(other) || other.shortens(n)
}

func (n name) shortens(full name) bool {
	initials := ""
	for _, w := range full.words {
		initials += w[:1]
	}
	return strings.Join(n.words, "") == initials || !slices.ContainsFunc(n.words, func(part string) bool {
		return !slices.ContainsFunc(full.words, func(w string) bool { return w == part || w[:1] == part })
	})
}

// foldWords returns the runs of letters and digits in s, without case or accents.
func foldWords(s string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(s))
	return strings.FieldsFunc(plain, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// bareName returns the folded words of a name, without its title or legal form.
func bareName(s string) []string {
	words := foldWords(s)
	for len(words) > 1 && isTitle(words[0]) {
		words = words[1:]
	}
	for len(words) > 1 && isOneOf(words[len(words)-1], "ltd limited inc plc corp corporation llc llp co gmbh ag") {
		words = words[:len(words)-1]
	}
	return words
}

// A cast is the people, places and bodies that a document names.
type cast struct {
	words map[string]bool
	// given has, for each surname that only one person bears, the name before it.
	given map[string]string
}

func castOf(doc *document.Document) *cast {
	p, c := newPassage(doc), &cast{map[string]bool{}, map[string]string{}}
	for i, t := range p.tokens {
		if !p.isNameWord(i) {
			continue
		}
		if !p.lower[t.key] {
			c.words[t.key] = true
		}
		if !t.joined || !p.isNameWord(i-1) {
			continue
		}
		if known, ok := c.given[t.key]; !ok {
			c.given[t.key] = p.at(i - 1).key
		} else if known != p.at(i-1).key {
			c.given[t.key] = ""
		}
	}
	return c
}

// overlap is the share of the smaller cast that the other has too, or a half if one is empty.
func (c *cast) overlap(other *cast) float32 {
	if len(c.words) > len(other.words) {
		c, other = other, c
	}
	shared := 0
	for word := range c.words {
		if other.words[word] {
			shared++
		}
	}
	return (float32(shared) + 0.5) / float32(len(c.words)+1)
}

func isOneOf(word, list string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if item == word {
			return true
		}
	}
	return false
}

func isCourtesy(word string) bool { return isOneOf(word, "mr mrs ms miss") }

func isTitle(word string) bool {
	return isCourtesy(word) || isOneOf(word, "sir lord dame lady mx dr prof professor rev pc dc sgt judge justice president senator")
}

// isThingWord reports whether a name with this word is no person's.
func isThingWord(word string) bool {
	return isOneOf(word, "new north south east west united national royal general city county state states street road river bank "+
		"hospital clinic school college university court council department ministry office company group airlines airport police utc")
}

// isCommonName reports whether a name is also a word of grammar or a month.
func isCommonName(word string) bool {
	return isOneOf(word, "will may mark bill rose march april june sue rob pat grant hope brown white black green young long page price")
}

func isCommonOpener(word string) bool {
	return isOneOf(word, "a an the this that these those there he she his her it its i we our you your they their my in on at by for from to of with "+
		"after before during since until when while as although because if but and or so then later earlier however no not nobody "+
		"both all some one two three four five six seven eight nine ten twelve twenty several last next police once what who")
}
