package chronology

import (
	"slices"
	"strings"
	"unicode"
)

// splitWords returns the runs of letters and digits in s, in lower case.
func splitWords(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// contentWords drops the words that two tellings of one event may differ in.
func contentWords(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		switch word {
		case "a", "an", "the", "this", "that", "its", "his", "her", "their", "s", "by", "of", "in", "at", "on",
			"is", "are", "was", "were", "been", "has", "have", "had":
			return true
		}
		return false
	})
}

func isPossessive(word string) bool {
	return slices.Contains([]string{"my", "our", "his", "her", "its", "their"}, word)
}

func isSubset(part, whole []string) bool {
	return !slices.ContainsFunc(part, func(word string) bool { return !slices.Contains(whole, word) })
}

func isSubsequence(part, whole []string) bool {
	for _, word := range whole {
		if len(part) > 0 && part[0] == word {
			part = part[1:]
		}
	}
	return len(part) == 0
}
