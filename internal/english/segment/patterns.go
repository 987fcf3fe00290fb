package segment

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A pattern matches at the start of a string. It is compiled when first used.
type pattern func() *regexp.Regexp

func newPattern(alternatives ...string) pattern {
	return sync.OnceValue(func() *regexp.Regexp {
		re := regexp.MustCompile(`^(?:` + strings.Join(alternatives, "|") + `)`)
		re.Longest()
		return re
	})
}

// lookahead bounds the work done for one word, however long its chunk is.
const lookahead = 128

// length returns the length of the longest match at the start of s, or 0.
func (p pattern) length(s string) int {
	if match := p().FindStringIndex(s[:min(len(s), lookahead)]); match != nil {
		return match[1]
	}
	return 0
}

func (p pattern) matches(word string) bool {
	return word != "" && len(word) <= lookahead && p.length(word) == len(word)
}

const (
	monthName = `(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}`
	offset    = `[+-]\d\d(?::?\d\d)?`
	seconds   = `:\d\d(?:[.,]\d+)?`
	// A minus after hours and minutes starts a range, unless a date came first.
	clock     = `\d\d?:\d\d(?:` + seconds + `(?:Z|\+\d\d(?::?\d\d)?|-\d{4})?|Z|\+\d\d:?\d\d)?`
	dateClock = `(?:[T_:]\d\d(?::?\d\d(?::?\d\d(?:[.,]\d+)?)?)?(?:Z|` + offset + `)?)`
	date      = `(?:\d{4}-\d\d?-\d\d?|\d{4}/\d\d?/\d\d?|\d{4}\.\d\d?\.\d\d?|\d{4}-W\d\d(?:-\d)?` +
		`|\d\d?/\d\d?/\d{2,4}|\d\d?-\d\d?-\d{2,4}|\d\d?\.\d\d?\.\d{2,4}` +
		`|\d\d?[-/]` + monthName + `[-/]\d{2,4}|\d{4}[-/]` + monthName + `[-/]\d\d?)`
	timestamp = date + dateClock + `?|\d{8}` + dateClock + `|` + clock
)

var (
	timestamps = newPattern(timestamp)
	// codes are words of digits and marks that would otherwise be split.
	codes = newPattern(timestamp,
		`[12]\d{3}-(?:0[1-9]|1[0-2]|[QH]\d)`,
		`\d\d?/(?:\d\d?|\d{4})`,
		`(?:1-)?(?:\d{3}[-/])?\d{3}-\d{4}`, `\d{5}-\d{4}`, `\d{3}-\d\d-\d{4}`,
	)
	uuids  = newPattern(`[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`)
	emails = newPattern(`(?:mailto:)?[\pL\d][\pL\d._%+'-]*@[\pL\d-]*[\pL\d](?:\.[\pL\d-]*[\pL\d])*`)
	// urlStarts match as much as tells a web address from other text.
	urlStarts = newPattern(`(?i:[a-z]{2,10}://|www\.)[\pL\d/]`, `(?:[a-z\d-]+\.)+(?:com|org|net|edu|gov|io|uk)/`)
	// fixedForms have marks inside: "U.S.", "a.m", "Ph.D.", "w/".
	fixedForms = newPattern(`\pL\.(?:\pL\.)+`, `\pL(?:\.\pL)+`, `(?:Ph|Ed|LL|[BM])\.(?:[DBM]|Sc)\.?`, `w/(?:o|out)?`, `C\+\+`)
	emoticons  = newPattern(`[:;=]-?[()DP]`, `<3`, `\^_?\^`)
)

// codeLength measures the date, time, telephone number or UUID at the start of s, if any.
func codeLength(s string) int {
	const uuidLength = 36
	if len(s) >= uuidLength && s[8] == '-' && uuids.matches(s[:uuidLength]) {
		return uuidLength
	}
	digits := prefixLength(s, unicode.IsDigit)
	if digits == 0 || digits+1 >= len(s) || !strings.ContainsRune("-/.:T_", rune(s[digits])) {
		return 0
	}
	n := codes.length(s)
	if rest := s[n:]; startsWithDigit(rest) || rest != "" && strings.ContainsRune(".:", rune(rest[0])) && startsWithDigit(rest[1:]) {
		return 0 // part of a longer number, such as an IP address
	}
	return n
}

// addressLength measures the web or e-mail address at the start of s, if any.
func addressLength(s string) int {
	head := s[:min(len(s), lookahead)]
	if (strings.Contains(head, "/") || strings.Contains(head, "ww.") || strings.Contains(head, "WW.")) && urlStarts.length(s) > 0 {
		return urlLength(s)
	}
	if strings.Contains(head, "@") {
		return emails.length(s)
	}
	return 0
}

// urlLength measures a web address, less the punctuation of the sentence around it.
func urlLength(s string) int {
	depth := 0
	n := prefixLength(s, func(r rune) bool {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		return depth >= 0 && !strings.ContainsRune(`<>"“”|—`, r)
	})
	return len(strings.TrimRight(s[:n], ".,;:!?'’*…"))
}

// fixedFormLength measures the fixed form at the start of s, if any.
func fixedFormLength(s string) int {
	letters := prefixLength(s, unicode.IsLetter)
	if letters > 2 || letters == len(s) || !strings.ContainsRune("./+", rune(s[letters])) {
		return 0
	}
	n := fixedForms.length(s)
	if n > 0 && isAlphanumeric(lastRune(s[:n])) && isAlphanumeric(firstRune(s[n:])) {
		return strings.LastIndexAny(s[:n], "./") + 1 // the last letter starts another word: "U.S.Army"
	}
	return n
}

// symbolLength measures a word that starts with neither a letter nor a digit.
func (c cursor) symbolLength() int {
	s := c.chunk
	r, size := utf8.DecodeRuneInString(s)
	rest := s[size:]
	if rest == "" {
		return size
	}
	previous := lastRune(c.before)
	free := c.before == "" || isSpace(previous) || previous == '(' || previous == '[' || unicode.Is(unicode.Sc, previous)
	switch {
	case strings.ContainsRune(":;=<^", r) && emoticons.matches(s):
		return len(s)
	case r == '.' && free && startsWithDigit(rest): // ".45"
		return size + prefixLength(rest, unicode.IsDigit)
	case (r == '@' || r == '#') && free && unicode.IsLetter(firstRune(rest)):
		return size + compoundLength(rest)
	case strings.ContainsRune(terminals, r):
		return prefixLength(s, func(r rune) bool { return strings.ContainsRune(terminals, r) })
	case isApostrophe(r):
		return size + afterApostrophe(r, rest, free)
	case strings.ContainsRune("-–—*=_+~#<>/\\$", r):
		return prefixLength(s, func(next rune) bool { return next == r })
	}
	return symbolClusterLength(s)
}

// afterApostrophe returns how much of rest is one word with the apostrophe before it.
func afterApostrophe(mark rune, rest string, free bool) int {
	if more, doubled := strings.CutPrefix(rest, string(mark)); doubled { // a newswire double quote
		if firstRune(more) == mark && mark != '`' {
			return 0 // of three closing marks, the single one comes first
		}
		return len(rest) - len(more)
	}
	word := rest[:prefixLength(rest, isWordPart)]
	digits := strings.TrimSuffix(word, "s")
	isYear := free && len(digits) == 2 && prefixLength(digits, unicode.IsDigit) == 2 // "'90s"
	if quoted := isApostrophe(firstRune(rest[len(word):])); !quoted && (isYear || clitics.has(word) && mark != '`' && mark != '‘') {
		return len(word)
	}
	return 0
}

// symbolClusterLength measures one symbol as a reader sees it: a flag or a
// joined emoji is several runes.
func symbolClusterLength(s string) int {
	r, n := utf8.DecodeRuneInString(s)
	if next, size := utf8.DecodeRuneInString(s[n:]); unicode.Is(unicode.Regional_Indicator, r) && unicode.Is(unicode.Regional_Indicator, next) {
		return n + size
	}
	for {
		n += prefixLength(s[n:], isModifier)
		next, size := utf8.DecodeRuneInString(s[n:])
		if size == 0 || lastRune(s[:n]) != zeroWidthJoiner || !unicode.IsSymbol(next) {
			return n
		}
		n += size
	}
}
