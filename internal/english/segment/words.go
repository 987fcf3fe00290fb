package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/document"
)

// scanWords returns every word of text.
func scanWords(text string) []document.Word {
	const bytesPerWord = 5
	words := make([]document.Word, 0, len(text)/bytesPerWord)
	for at := prefixLength(text, isSpace); at < len(text); at += prefixLength(text[at:], isSpace) {
		// No word reaches beyond a chunk, the run of characters between two spaces.
		end := at + prefixLength(text[at:], func(r rune) bool { return !isSpace(r) || isJoiner(r) })
		for at < end {
			c := cursor{before: text[:at], chunk: text[at:end], after: text[end:]}
			n := c.wordLength()
			n += prefixLength(c.chunk[n:], isModifier)
			words = appendWord(words, c.chunk[:n], at)
			at += n
		}
	}
	return words
}

// A cursor stands at the start of a word.
type cursor struct {
	before string
	chunk  string // from here to the next space
	after  string
}

func (c cursor) wordLength() int {
	n := prefixLength(c.chunk, unicode.IsLetter)
	if n == len(c.chunk) {
		return n
	}
	if n := addressLength(c.chunk); n > 0 {
		return n
	}
	if n := codeLength(c.chunk); n > 0 {
		return n
	}
	switch r := firstRune(c.chunk); {
	case unicode.IsDigit(r):
		return numberLength(c.chunk)
	case unicode.IsLetter(r):
		return c.letterWordLength()
	}
	return c.symbolLength()
}

// letterWordLength measures a word that starts with a letter, with its full
// stop if it is an abbreviation.
func (c cursor) letterWordLength() int {
	if n := fixedFormLength(c.chunk); n > 0 {
		return n
	}
	n := compoundLength(c.chunk)
	rest, dotted := strings.CutPrefix(c.chunk[n:], ".")
	if !dotted || strings.HasPrefix(rest, "..") {
		return n
	}
	if rest == "" {
		rest = c.after[prefixLength(c.after, isSpace):]
	}
	if isAbbreviation(c.chunk[:n], rest) && (n > 1 || !c.followsLetteredNoun()) {
		return n + 1
	}
	return n
}

// followsLetteredNoun reports whether a letter here names a thing, as in
// "hepatitis C", and so is not an initial.
func (c cursor) followsLetteredNoun() bool {
	before, spaced := strings.CutSuffix(c.before, " ")
	return spaced && letteredNouns.has(before[len(strings.TrimRightFunc(before, unicode.IsLetter)):])
}

// isAbbreviation reports whether the full stop between stem and rest is stem's own.
func isAbbreviation(stem, rest string) bool {
	if i := strings.LastIndexByte(stem, '-'); i >= 0 { // "mid-Sept.", "anti-U.S."
		stem = stem[i+1:]
	}
	next := rest[:prefixLength(rest, unicode.IsLetter)]
	switch {
	case leadIns.has(stem), abbreviations.has(stem), strings.Contains(stem, ".") && fixedForms.matches(stem):
		return true
	case titles.has(stem), namesakes.has(stem):
		shouted := len(next) > 1 && !isCapitalized(next) && startsUpper(next) // "DR. LEE", but not "has MS. He"
		if isCapitalized(stem) || startsUpper(stem) && shouted {
			return true
		}
	case references.has(stem):
		if startsWithDigit(rest) || isMonth(next) {
			return true
		}
	}
	isCitation := isCapitalized(stem) && len(stem) <= len("Compl") && strings.ContainsRune("¶§", firstRune(rest))
	isInitial := utf8.RuneCountInString(stem) == 1 && startsUpper(stem) && (stem != "I" || startsUpper(rest))
	return isInitial || isCitation || strings.HasPrefix(rest, ",")
}

// compoundLength measures the letters and digits at the start of s, with the
// marks between them that do not part words.
func compoundLength(s string) int {
	for start := 0; ; {
		end := start + prefixLength(s[start:], isWordPart)
		mark, size := utf8.DecodeRuneInString(s[end:])
		next := s[end+size:]
		next = next[:prefixLength(next, isWordPart)]
		if next == "" || !joins(s[start:end], mark, next) {
			return end
		}
		start = end + size
	}
}

// joins reports whether left, mark and right are one word.
func joins(left string, mark rune, right string) bool {
	switch {
	case isApostrophe(mark), mark == '_':
		return true
	case isHyphen(mark):
		return prefixes.has(left)
	case mark == '&': // "AT&T"
		return len(left) <= 3 && len(right) <= 2
	case mark == '/': // "b/c", "N/A"
		return len(left) == 1 && len(right) == 1 && !startsWithDigit(right)
	case mark == '.': // "report.pdf" and "v1.2", but not "left.Then" or "Sept.11"
		if startsWithDigit(right) {
			return unicode.IsDigit(lastRune(left))
		}
		return !isCapitalized(right) && right != "I" && right != "A" && !leadIns.has(left)
	}
	return false
}

// numberLength measures a word that starts with a digit.
func numberLength(s string) int {
	n := prefixLength(s, unicode.IsDigit)
	for n < len(s) {
		digits := prefixLength(s[n+1:], unicode.IsDigit)
		if digits == 0 || s[n] != '.' && s[n] != ':' && (s[n] != ',' || digits != 3) {
			break
		}
		n += 1 + digits
	}
	rest := s[n:]
	suffix := rest[:prefixLength(rest, isWordPart)]
	switch {
	case units.has(suffix), len(rest) >= 3 && units.has(rest[:3]) && rest[1] == '.':
		return n
	case len(suffix) > 3 && prefixLength(suffix, unicode.IsLower) == len(suffix): // "10minutes"
		return n
	case suffix != "", strings.HasPrefix(rest, "_") && isAlphanumeric(firstRune(rest[1:])):
		return n + compoundLength(rest)
	}
	if r, size := utf8.DecodeRuneInString(rest); isApostrophe(r) && isWholeWord(rest[size:], "s") { // "1990's"
		return n + size + 1
	}
	return n
}

// isWholeWord reports whether s starts with word and no more letters or digits.
func isWholeWord(s, word string) bool {
	rest, ok := strings.CutPrefix(s, word)
	return ok && !isAlphanumeric(firstRune(rest))
}

// appendWord appends word, which starts at the byte at, and apart from it its clitics.
func appendWord(words []document.Word, word string, at int) []document.Word {
	const mostClitics = 2 // "shouldn't've"
	cuts := [mostClitics + 2]int{mostClitics + 1: len(word)}
	for i := mostClitics; i > 0; i-- {
		cuts[i] = cliticStart(word[:cuts[i+1]])
	}
	for i, end := range cuts[1:] {
		if start := cuts[i]; start < end {
			words = append(words, document.Word{Span: document.Span{Start: at + start, End: at + end}, Text: word[start:end]})
		}
	}
	return words
}

// cliticStart returns where the clitic at the end of word starts, or 0 if there is none.
func cliticStart(word string) int {
	i := strings.LastIndexFunc(word, isApostrophe)
	if i < 0 {
		return fusedCliticStart(word)
	}
	_, size := utf8.DecodeRuneInString(word[i:])
	host, tail := word[:i], word[i+size:]
	switch {
	case strings.EqualFold(tail, "t") && unicode.ToLower(lastRune(host)) == 'n':
		return i - 1
	case clitics.has(tail) && prefixLength(host, unicode.IsDigit) < len(host):
		return i
	}
	return 0
}

// fusedCliticStart is cliticStart for words with no apostrophe.
func fusedCliticStart(word string) int {
	if prefixLength(word, func(r rune) bool { return r < utf8.RuneSelf }) < len(word) {
		return 0
	}
	if bareNegatives.has(word) {
		return len(word) - len("nt")
	}
	switch strings.ToLower(word) {
	case "cannot", "gonna", "wanna", "gotta", "outta", "youre":
		return 3
	case "thats", "whats", "theyre":
		return 4
	case "im", "ive":
		if word[1] != 'M' && word[1] != 'V' { // in capitals they are acronyms
			return 1
		}
	}
	return 0
}
