package people

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"thence/internal/english/lexicon"
)

// A Name is a proper name in a form that can be compared.
type Name struct {
	Words    []string // folded, and without a title or a legal form
	Courtesy string   // "mr", "ms" and the like
}

// ParseName reads a name as a text or a user spells it.
func ParseName(s string) Name {
	n := Name{Words: Fold(s)}
	for ; len(n.Words) > 1 && lexicon.Titles.Has(n.Words[0]); n.Words = n.Words[1:] {
		if lexicon.Courtesies.Has(n.Words[0]) {
			n.Courtesy = n.Words[0]
		}
	}
	for len(n.Words) > 1 && lexicon.LegalForms.Has(n.Words[len(n.Words)-1]) {
		n.Words = n.Words[:len(n.Words)-1]
	}
	return n
}

// Fold returns the runs of letters and digits in s, without case or accents.
func Fold(s string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(s))
	return strings.FieldsFunc(plain, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// MayBe reports whether one name is a shorter form of the other: "Ms Kowalska",
// "M. Kowalska" and "Marta Kowalska" are, and "Jan Kowalska" is not.
func (n Name) MayBe(other Name) bool {
	return !n.isOtherSex(other) && (n.shortens(other) || other.shortens(n))
}

func (n Name) isOtherSex(other Name) bool {
	return n.Courtesy != "" && other.Courtesy != "" && (n.Courtesy == "mr") != (other.Courtesy == "mr")
}

func (n Name) shortens(full Name) bool {
	initials := ""
	for _, w := range full.Words {
		initials += w[:1]
	}
	return strings.Join(n.Words, "") == initials || !slices.ContainsFunc(n.Words, func(part string) bool {
		return !slices.ContainsFunc(full.Words, func(w string) bool { return w == part || w[:1] == part })
	})
}

// GoesBy reports whether one who has the name n is also called short: Marta
// Kowalska is "Marta" and "M. Kowalska", but New York is not "York".
func (n Name) GoesBy(short Name) bool {
	if len(short.Words) == 0 || len(short.Words) > len(n.Words) || n.isOtherSex(short) {
		return false
	}
	last := short.Words[len(short.Words)-1]
	keepsEnd := last == n.Words[len(n.Words)-1] || len(short.Words) == 1 && last == n.Words[0] && short.Courtesy == ""
	return slices.Equal(n.Words, short.Words) || n.mayBePerson() && keepsEnd && short.shortens(n)
}

func (n Name) mayBePerson() bool {
	const mostWords = 4
	return len(n.Words) <= mostWords && !slices.ContainsFunc(n.Words, func(w string) bool { return lexicon.InNamesOfThings.Has(w) || lexicon.Openers.Has(w) && len(w) > 1 })
}
