package order

import (
	"strings"

	"thence/document"
	"thence/internal/read/timex"
)

// A quotation keeps this many words at each end, and none longer than maxWord.
const (
	quotedEnds = 5
	maxWord    = 40
	maxQuoted  = 2048 // bytes that are looked at, from each end
)

// quoted returns words in quotation marks, with the middle of a long run left out.
func quoted(words string) string {
	if len(words) > 2*maxQuoted {
		words = strings.ToValidUTF8(words[:maxQuoted]+" "+words[len(words)-maxQuoted:], "")
	}
	fields := strings.Fields(words)
	if n := len(fields); n > 2*quotedEnds+2 {
		fields = append(append(fields[:quotedEnds], "…"), fields[n-quotedEnds:]...)
	}
	for i, field := range fields {
		if runes := []rune(field); len(runes) > maxWord {
			fields[i] = string(runes[:maxWord]) + "…"
		}
	}
	return "“" + strings.Join(fields, " ") + "”"
}

func quotedSpan(doc *document.Document, span document.Span) string {
	return quoted(doc.Text[span.Start:span.End])
}

// quotedTime gives a time's words, and its value if they do not spell it.
func quotedTime(t document.Time) string {
	if t.Type == document.Duration {
		return quoted(t.Text)
	}
	if t.Text == t.Value || t.Text == "" {
		return quoted(t.Value)
	}
	return quoted(t.Text) + " (" + timex.Spell(t.Value) + ")"
}
