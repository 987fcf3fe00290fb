package inflect

import "strings"

// Root returns one key for all the forms of a verb and of its nouns: produce and
// production, notified and notification, stole and theft. It needs no tag.
func Root(word string) string {
	word = Plain(word)
	for range 3 {
		word = single(Stem(word))
	}
	for _, pair := range [][2]string{{"uct", "uc"}, {"ific", "if"}, {"plic", "pl"}, {"iz", ""}, {"is", ""}, {"yment", "i"}, {"e", ""}, {"y", "i"}} {
		shortest := 1
		if len(pair[0]) == 2 {
			shortest = 4
		}
		if base, ok := strings.CutSuffix(word, pair[0]); ok && len(base) >= shortest {
			return base + pair[1]
		}
	}
	return word
}

// Plain returns the likeliest lemma of a word whose tag is not known.
func Plain(word string) string {
	for _, tag := range []string{"VBD", "VBG", "NNS"} {
		if bases := Bases(word, tag); len(bases) > 0 {
			return bases[0]
		}
	}
	return word
}

// single makes "plan" of "plann", and leaves "fill" and "pass".
func single(s string) string {
	if n := len(s); n > 3 && s[n-1] == s[n-2] && !strings.Contains("sfzeo", s[n-1:]) && (s[n-1] != 'l' || n > 5) {
		return s[:n-1]
	}
	return s
}
