package prose

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

const (
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
	onTheLine    = "0123456789-"
)

var (
	// noteMark matches the marks of notes and citations: 1, 2–4, [7], *, a, iv.
	noteMark = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[\d\s,;*†‡§¶#()–−-]|\[[^]]*\]|\b(?:[a-z]|[ivx]+)\b)+$`)
	})
	// takesPower matches the end of a text that an exponent may follow. The 10
	// of "May 10" takes none.
	takesPower = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:(?:[×x*·(<>=~] ?|\b[a-z]+ |\d )10|(?:[\d /]|^)(?:[kcmµμn]?m|ft|mi))$`)
	})
	power = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-−–]?\d{1,2}$`) })
)

// Raise adds a superscript. The mark of a note is dropped, since it would run
// into the number before it; the "th" of a day and an exponent stay.
func (b *Builder) Raise(s string) { b.raised = append(b.raised, strings.Map(lower, s)...) }

func (b *Builder) settleRaised(next rune) {
	if len(b.raised) == 0 {
		return
	}
	raised := string(b.raised)
	b.raised = b.raised[:0]
	bare := strings.TrimSpace(raised)
	switch {
	case b.due == NoGap && power().MatchString(bare) && takesPower().Match(b.text[max(0, len(b.text)-20):]),
		next == '⁄' && power().MatchString(bare): // a fraction
		b.put(strings.Map(raise, bare))
	case !noteMark().MatchString(bare):
		b.Write(raised)
	}
	if !strings.HasSuffix(raised, bare) {
		b.due = max(b.due, WordGap)
	}
}

func raise(r rune) rune {
	if i := strings.IndexRune(onTheLine, r); i >= 0 {
		return []rune(superscripts)[i]
	}
	return '⁻'
}

func lower(r rune) rune {
	if before, _, found := strings.Cut(superscripts, string(r)); found {
		return rune(onTheLine[utf8.RuneCountInString(before)])
	}
	return r
}
