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
	words   []string
	vectors []float32 // of length 1, for the first words

	roots      map[string]root
	likenesses map[[2]*Text]likeness
}

// NewLexicon returns an empty one.
func (m *Model) NewLexicon() *Lexicon {
	return &Lexicon{model: m, ids: map[string]int32{}, roots: map[string]root{}, likenesses: map[[2]*Text]likeness{}}
}

// An Account is one line, as the network reads it.
type Account struct {
	words []word
	head  int // among words
	// Roots and sentence are those of the line's words and its sentence's, rising.
	Roots, sentence []root
	names           []root // those of the sentence's that have a capital or a digit
	before, after   []root // those of the sentence's that are next to the event
	denied          []root // those of the line's that follow a negation
	text            *Text
}

// Head returns the root of the event's word.
func (a *Account) Head() uint32 { return a.words[a.head].root }

type word struct {
	id             int32
	root           root
	capital, digit bool
}

// maxWords bounds the cost of a long line.
const maxWords = 32

// Words returns the runs of letters and digits in s.
func Words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) })
}

// Account prepares a line, given the words of its event, its sentence and its document.
func (x *Lexicon) Account(line, event, sentence string, text *Text) *Account {
	words, head := Words(line), append(Words(event), "it")[0]
	a := &Account{text: text, head: slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, head) })}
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
	around := Words(sentence)
	for i, w := range around {
		if a.sentence = append(a.sentence, x.root(strings.ToLower(w))); startsWith(w, unicode.IsDigit) || i > 0 && startsWith(w, unicode.IsUpper) {
			a.names = append(a.names, a.sentence[i])
		}
	}
	if at := slices.Index(around, head); at >= 0 {
		const reach = 5
		a.before = distinct(slices.Clone(a.sentence[max(0, at-reach):at]))
		a.after = distinct(slices.Clone(a.sentence[at+1 : min(len(around), at+1+reach)]))
	}
	a.Roots, a.sentence, a.names, a.denied = distinct(a.Roots), distinct(append(a.sentence, a.Roots...)), distinct(a.names), x.deniedIn(a.words)
	return a
}

func startsWith(s string, is func(rune) bool) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return is(r)
}

func (x *Lexicon) word(text string) word {
	lower := strings.ToLower(text)
	id, ok := x.ids[lower]
	if !ok {
		id = int32(len(x.words))
		x.ids[lower], x.words = id, append(x.words, lower)
	}
	return word{id, x.root(lower), startsWith(text, unicode.IsUpper), startsWith(text, unicode.IsDigit)}
}

func (x *Lexicon) root(lower string) root {
	r, known := x.roots[lower]
	if !known {
		r = rootOf(lower)
		x.roots[lower] = r
	}
	return r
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
