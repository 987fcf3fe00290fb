// Package inflect knows how English spells the forms of a verb or a noun.
// Words are in lower case, and tags are the Penn Treebank's.
package inflect

import (
	"slices"
	"strings"
)

// Bases returns the lemmas that a word with the tag can have, the likeliest
// first. It returns none for a tag or a form that it has no rule for.
func Bases(word, tag string) []string {
	if strings.ContainsFunc(word, func(r rune) bool { return (r < 'a' || r > 'z') && r != '-' }) {
		return nil
	}
	switch tag {
	case "VB":
		if len(word) > 3 && !endsIn(word, "ed", "ing") {
			return []string{word}
		}
	case "VBD", "VBN":
		if verbs := irregulars(); lookUp(verbs, word) != "" {
			return []string{lookUp(verbs, word)}
		}
		return before("ed", word)
	case "VBG":
		return before("ing", word)
	case "VBZ":
		return beforeS(word)
	case "NNS":
		return singulars(word)
	}
	return nil
}

// before returns the verbs that give word when they take the ending "ed" or "ing".
func before(ending, word string) []string {
	stem, ok := strings.CutSuffix(word, ending)
	n := len(stem)
	switch {
	case !ok || n < 2 || syllables(stem) == 0:
		return nil
	case ending == "ed" && stem[n-1] == 'i' && n > 2:
		return []string{stem[:n-1] + "y"}
	case ending == "ed" && endsIn(stem, "i", "e"): // "died", "agreed"
		return []string{stem + "e", word}
	case ending == "ing" && n == 2 && stem[1] == 'y' && stem[0] != 'e': // "dying"
		return []string{stem[:1] + "ie"}
	case stem[n-1] == stem[n-2] && !isVowel(stem, n-1):
		return undoubled(stem)
	case endsIn(stem, "c", "v", "u", "dg"):
		return []string{stem + "e"}
	case syllables(stem) == 1 && endsShort(stem): // "fir" would give "firred"
		return []string{stem + "e"}
	case lostE(stem):
		return []string{stem + "e", stem}
	case endsIn(stem, "ick") && syllables(stem) > 1: // "panicked"
		return []string{stem[:n-1], stem}
	}
	return []string{stem, stem + "e"}
}

// undoubled is before for a stem that ends in a double consonant.
func undoubled(stem string) []string {
	single := stem[:len(stem)-1]
	switch {
	case len(stem) <= 3, endsIn(stem, "l", "s", "f", "z") && syllables(stem) == 1:
		return []string{stem}
	case endsIn(stem, "s", "f", "all", "ill"):
		return []string{stem, single}
	case syllables(stem) == 1:
		return []string{single}
	}
	return []string{single, stem}
}

// lostE reports whether few verbs end as stem does, and many do with an "e" after it.
func lostE(stem string) bool {
	n := len(stem)
	return endsIn(stem, "s", "z", "rg", "lg", "ang", "eng", "iat", "uat", "creat", "th", "pon") ||
		stem[n-1] == 'l' && !isVowel(stem, n-2) && !endsIn(stem, "rl", "wl") ||
		endsShort(stem) && !endsIn(stem, "er", "or", "en", "on", "el", "al", "op", "om")
}

// beforeS returns the verbs or nouns that give word when they take an "s".
func beforeS(word string) []string {
	stem, ok := strings.CutSuffix(word, "s")
	switch n := len(stem); {
	case !ok || n < 3 || endsIn(stem, "s", "u", "i"):
		return nil
	case endsIn(stem, "ie") && n > 3:
		return []string{stem[:n-2] + "y", stem}
	case endsIn(stem, "sse", "she", "che", "xe", "zze"):
		return []string{stem[:n-1], stem}
	case endsIn(stem, "se", "oe"):
		return []string{stem, stem[:n-1]}
	}
	return []string{stem}
}

// singulars passes over the plurals that spelling does not settle: "lives", "crises", "series".
func singulars(word string) []string {
	if endsIn(word, "ves", "ses", "ics", "series", "species", "means", "news", "quarters", "clothes", "thanks") && !endsIn(word, "sses") {
		return nil
	}
	return beforeS(word)
}

func endsIn(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// endsShort reports whether word ends in one vowel and one consonant that can double.
func endsShort(word string) bool {
	n := len(word)
	return !isVowel(word, n-1) && !endsIn(word, "w", "x", "y", "h") && isVowel(word, n-2) && !isVowel(word, n-3)
}

func isVowel(word string, i int) bool {
	switch {
	case i < 0, word[i] == 'u' && i > 0 && word[i-1] == 'q':
		return false
	case word[i] == 'y':
		return i > 0 && strings.IndexByte("aeiouy", word[i-1]) < 0
	}
	return strings.IndexByte("aeiou", word[i]) >= 0
}

// syllables counts the runs of vowels after the last hyphen.
func syllables(word string) (n int) {
	for i := strings.LastIndexByte(word, '-') + 1; i < len(word); i++ {
		if isVowel(word, i) && !isVowel(word, i-1) {
			n++
		}
	}
	return n
}

// ThirdPerson returns the form that a verb in the present takes after "she": "tries" for "try".
func ThirdPerson(verb string) string {
	stem, endsInY := strings.CutSuffix(verb, "y")
	switch {
	case verb == "am" || verb == "are":
		return "is"
	case verb == "have":
		return "has"
	case endsInY && strings.TrimRight(stem, "aeiou") == stem:
		return stem + "ies"
	case strings.TrimRight(verb, "sxzo") != verb || strings.HasSuffix(verb, "ch") || strings.HasSuffix(verb, "sh"):
		return verb + "es"
	}
	return verb + "s"
}
