package same

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/internal/english/inflect"
	"thence/internal/nn"
)

// A Lexicon numbers the words of accounts, and holds their embeddings. It is for one goroutine.
type Lexicon struct {
	model   *Model
	ids     map[string]int32 // of words, in lower case
	roots   map[string]int32
	words   []string
	rootOf  []int32
	vectors []float32 // of length 1, for the first words
}

// NewLexicon returns an empty one.
func (m *Model) NewLexicon() *Lexicon {
	return &Lexicon{model: m, ids: map[string]int32{}, roots: map[string]int32{}}
}

// An Account is one line, as the network reads it.
type Account struct {
	words []word
	head  int // among words
	// Roots and sentence number the roots of the line's words and its sentence's, rising.
	Roots, sentence []int32
	names           []int32 // those of the sentence's that have a capital or a digit
}

type word struct {
	id, root       int32
	capital, digit bool
}

// maxWords bounds the cost of a long line.
const maxWords = 32

// Words returns the runs of letters and digits in s.
func Words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) })
}

// Account prepares a line, given the words of its event and its sentence.
func (x *Lexicon) Account(line, event, sentence string) *Account {
	words, head := Words(line), append(Words(event), "it")[0]
	a := &Account{head: slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, head) })}
	if a.head < 0 { // A person has reworded the line.
		a.head, words = len(words), append(words, head)
	}
	first := max(0, a.head-maxWords/2)
	words, a.head = words[first:min(len(words), first+maxWords)], a.head-first
	words[a.head] = inflect.Plain(strings.ToLower(head))
	for _, w := range words {
		a.words = append(a.words, x.word(w))
		a.Roots = append(a.Roots, a.words[len(a.words)-1].root)
	}
	a.sentence = slices.Clone(a.Roots)
	for i, text := range Words(sentence) {
		root := x.root(strings.ToLower(text))
		if a.sentence = append(a.sentence, root); startsWith(text, unicode.IsDigit) || i > 0 && startsWith(text, unicode.IsUpper) {
			a.names = append(a.names, root)
		}
	}
	a.Roots, a.sentence, a.names = distinct(a.Roots), distinct(a.sentence), distinct(a.names)
	return a
}

func distinct(ids []int32) []int32 {
	slices.Sort(ids)
	return slices.Compact(ids)
}

func startsWith(s string, is func(rune) bool) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return is(r)
}

func (x *Lexicon) word(text string) word {
	lower := strings.ToLower(text)
	id, ok := x.ids[lower]
	if !ok {
		id, x.rootOf = int32(len(x.words)), append(x.rootOf, x.root(lower))
		x.ids[lower], x.words = id, append(x.words, lower)
	}
	return word{id, x.rootOf[id], startsWith(text, unicode.IsUpper), startsWith(text, unicode.IsDigit)}
}

func (x *Lexicon) root(lower string) int32 {
	if id, ok := x.ids[lower]; ok {
		return x.rootOf[id]
	}
	root := inflect.Root(lower)
	if _, ok := x.roots[root]; !ok {
		x.roots[root] = int32(len(x.roots))
	}
	return x.roots[root]
}

func (x *Lexicon) width() int { return x.model.kind.Weight.Cols }

// embed gives an embedding to each word that has none yet.
func (x *Lexicon) embed() {
	for fresh := range slices.Chunk(x.words[len(x.vectors)/x.width():], 1024) {
		t := nn.NewTape(nn.Mode{Threads: 1})
		x.vectors = append(x.vectors, t.UnitRows(x.model.embed(t, fresh)).Values()...)
		t.Release()
	}
}

func (x *Lexicon) vector(id int32) []float32 { return x.vectors[int(id)*x.width():][:x.width()] }

func (x *Lexicon) rows(ids []int32) *nn.Tensor {
	data := make([]float32, 0, len(ids)*x.width())
	for _, id := range ids {
		data = append(data, x.vector(id)...)
	}
	return nn.Constant(len(ids), x.width(), data)
}
