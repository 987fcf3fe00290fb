package export

import (
	"strings"
	"unicode"

	"thence/internal/ansi"
)

// Plain returns s as one line that is safe to show: white space becomes single
// spaces, and control characters, colours and bidirectional overrides are dropped.
func Plain(s string) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == 0xFEFF, r == 0xFFFE, r == 0xFFFF:
			return -1
		}
		return r
	}, ansi.Strip(s))
	return strings.Join(strings.Fields(s), " ")
}
