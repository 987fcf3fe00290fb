package layout

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"thence/document"
	"thence/internal/read/timex"
)

// A Message is one e-mail of a document: its own, or one that it quotes.
type Message struct {
	Head   document.Block
	Blocks []int // the indexes of its head and its body
	// opening is the first letters of its own words, or of its subject if it has none.
	opening string
}

// Messages returns those of doc, in the order of their heads.
func Messages(doc *document.Document) (messages []Message) {
	const openingLetters = 200
	latest, current := map[voice]int{}, -1 // An answer may stand between the parts of a quotation.
	for i, b := range doc.Blocks {
		v := voice{speaker: b.Speaker, quoted: b.Quoted}
		if b.Quoted {
			v.date = b.Date
		}
		if b.Kind == document.Message {
			latest[v], messages = len(messages), append(messages, Message{Head: b})
		}
		if m, ok := latest[v]; ok {
			current = m
		} else if b.Kind != document.Entry || current < 0 {
			continue
		}
		m := &messages[current]
		if m.Blocks = append(m.Blocks, i); b.Kind != document.Message && b.Kind != document.Furniture && len(m.opening) < openingLetters {
			m.opening += Letters(doc.Text[b.Start:min(b.End, b.Start+4*openingLetters)])
		}
	}
	for i := range messages {
		m := &messages[i]
		if m.opening == "" {
			m.opening = Letters(Topic(m.Head.Subject))
		}
		m.opening = strings.Clone(m.opening[:min(len(m.opening), openingLetters)])
	}
	return messages
}

// Letters returns what quoting and wrapping leave alone of a text.
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

var replyMarks = pattern(`(?i)^(?:\s*(?:re|fwd?|aw|wg|sv)\s*(?:\[\d+\])?:)*\s*`)

// Topic returns a subject without "Re:" and "Fwd:".
func Topic(subject string) string { return replyMarks().ReplaceAllString(subject, "") }

// Key is the same for all the copies of a message, and for few others.
func (m Message) Key() string { return m.opening[:min(len(m.opening), 12)] }

// IsCopy reports whether two messages are one. A reply gives the time of what it
// quotes by its own clock, and may cut the text short.
func (m Message) IsCopy(other Message) bool {
	const widestZones = 20 * time.Hour
	a, hasA := timex.Bounds(m.Head.Date)
	b, hasB := timex.Bounds(other.Head.Date)
	apart := a.Start.Sub(b.Start).Abs()
	switch {
	case !strings.HasPrefix(m.opening, other.opening) && !strings.HasPrefix(other.opening, m.opening), !isSamePerson(m.Head.Speaker, other.Head.Speaker):
		return false
	case !hasA || !hasB:
		return len(m.opening) > 40 && len(other.opening) > 40
	case a.Zoned && b.Zoned:
		return apart <= time.Minute
	case !a.Clock || !b.Clock:
		return m.Head.Date[:10] == other.Head.Date[:10]
	}
	return apart < widestZones && (apart+time.Minute)%(30*time.Minute) <= 2*time.Minute
}

// isSamePerson reports whether two names or addresses share a word: Tom Vane may be tvane@example.org.
func isSamePerson(a, b string) bool {
	a, _, _ = strings.Cut(a, "@")
	b, _, _ = strings.Cut(b, "@")
	holds := func(whole, parts string) bool {
		return slices.ContainsFunc(strings.FieldsFunc(parts, func(r rune) bool { return !unicode.IsLetter(r) }), func(part string) bool {
			return len(part) > 2 && strings.Contains(Letters(whole), Letters(part))
		})
	}
	return a == b || holds(a, b) || holds(b, a)
}

// foldCopies makes furniture of what a text quotes for the second time.
func foldCopies(doc *document.Document) {
	const mostRivals = 64
	type told struct {
		Message
		letters string
	}
	seen := map[string][]told{}
	for _, m := range Messages(doc) {
		rivals := seen[m.Key()]
		rivals = rivals[max(0, len(rivals)-mostRivals):]
		first := slices.IndexFunc(rivals, func(t told) bool { return t.IsCopy(m) })
		var all strings.Builder
		for _, i := range m.Blocks {
			b := &doc.Blocks[i]
			letters := Letters(doc.Text[b.Start:b.End])
			if all.WriteString(letters); first >= 0 && (b.Kind == document.Message || strings.Contains(rivals[first].letters, letters)) {
				b.Kind = document.Furniture
			}
		}
		if first < 0 {
			seen[m.Key()] = append(rivals, told{m, all.String()})
		}
	}
}
