package same

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"thence/internal/english/inflect"
)

// A root stands for all the forms of a word. It is a hash, so that a Text needs no Lexicon.
type root = uint32

func rootOf(lower string) root { return hash(inflect.Root(lower)) }

func hash(s string) uint32 {
	h := fnv.New32a()
	_, _ = h.Write([]byte(s)) // It never fails.
	return h.Sum32()
}

// A Text is what the network knows of the document around a line: which words it uses, and how often.
type Text struct {
	uses map[root]int32
	// names and numbers are rising. A name has a capital inside a sentence, and never lacks one.
	names, numbers []root
}

// NewText counts the words of a document.
func NewText(text string) *Text {
	type use struct {
		count        int32
		lower, inner bool
	}
	spellings, opens := map[string]use{}, true
	for field := range strings.FieldsSeq(text) {
		for _, w := range Words(field) {
			key := strings.ToLower(w)
			u := spellings[key]
			spellings[key], opens = use{u.count + 1, u.lower || startsWith(w, unicode.IsLower), u.inner || !opens}, false
		}
		opens = opens || strings.ContainsAny(field[len(field)-1:], ".!?:")
	}
	t := &Text{uses: make(map[root]int32, len(spellings))}
	for key, u := range spellings {
		r := rootOf(key)
		if t.uses[r] += u.count; startsWith(key, unicode.IsDigit) {
			t.numbers = append(t.numbers, r)
		} else if u.inner && !u.lower {
			t.names = append(t.names, r)
		}
	}
	t.names, t.numbers = distinct(t.names), distinct(t.numbers)
	return t
}

// A likeness says how much two texts have in common.
type likeness [4]float32

func (x *Lexicon) likeness(a, b *Text) likeness {
	l, known := x.likenesses[[2]*Text{a, b}]
	if !known {
		l = a.likeness(b)
		x.likenesses[[2]*Text{a, b}], x.likenesses[[2]*Text{b, a}] = l, l
	}
	return l
}

// likeness goes by the text that has less to match, since a note may tell of the same matter as a long report.
func (t *Text) likeness(other *Text) likeness {
	return likeness{
		max(t.shareIn(other, t.names, false), other.shareIn(t, other.names, false)),
		max(t.shareIn(other, t.names, true), other.shareIn(t, other.names, true)),
		max(t.shareIn(other, t.numbers, false), other.shareIn(t, other.numbers, false)),
		amount(min(len(t.names), len(other.names))),
	}
}

// shareIn returns the share of some words of t that the other has too, or a half if there are none.
// Of very many it takes the first, whose hashes make them a fair sample.
func (t *Text) shareIn(other *Text, roots []root, byUse bool) float32 {
	const sample = 256
	var found, all int32
	for _, r := range roots[:min(len(roots), sample)] {
		weight := int32(1)
		if byUse {
			weight = t.uses[r]
		}
		if all += weight; other.uses[r] > 0 {
			found += weight
		}
	}
	return (float32(found) + 0.5) / float32(all+1)
}

func distinct(roots []root) []root {
	slices.Sort(roots)
	return slices.Compact(roots)
}
