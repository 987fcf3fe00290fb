package order

import (
	"strings"
	"unicode"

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
	fields := shortened(words)
	for i, field := range fields {
		if runes := []rune(field); len(runes) > maxWord {
			fields[i] = string(runes[:maxWord]) + "…"
		}
	}
	return "“" + strings.Join(fields, " ") + "”"
}

// shortened returns the words of text, or those at its ends. It does not read the middle.
func shortened(text string) (fields []string) {
	for field := range strings.FieldsSeq(text) {
		if fields = append(fields, field); len(fields) > 2*quotedEnds+2 {
			fields = fields[:2*quotedEnds+1]
			fields[quotedEnds] = "…"
			for i := 2 * quotedEnds; i > quotedEnds; i-- {
				text = strings.TrimRightFunc(text, unicode.IsSpace)
				rest := strings.TrimRightFunc(text, func(r rune) bool { return !unicode.IsSpace(r) })
				text, fields[i] = rest, text[len(rest):]
			}
			break
		}
	}
	return fields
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
