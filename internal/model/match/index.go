package match

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/internal/english/inflect"
	"thence/internal/nn"
)

// Traits is how many numbers a caller may say of a candidate.
const Traits = 8

// A Candidate is the words that tell a happening, in rings around it.
type Candidate struct {
	Heads    []string // the main word of each mention; there must be one
	Line     []string // who did what
	Near     []string // the words next to its mentions
	Sentence []string // their sentences
	Context  []string // what comes just before
	// Traits mean what they meant in training, and lie from about 0 to 1.
	Traits [Traits]float32
	Prior  float32 // is added to its logit
}

// The fields of a candidate. The first three are also compared by the projection.
const (
	headField = iota
	lineField
	sentenceField
	nearField
	contextField
	fields
	learnedFields = 3
)

// An Index is candidates that are ready for phrases. It is for one goroutine.
type Index struct {
	model      *Model
	candidates []candidate
	ids        map[string]int // of words, in lower case
	stems      map[string]int
	words      []word
	vectors    []float32 // of length 1, for the first words
}

type candidate struct {
	words   [fields][]int
	traits  [Traits]float32
	prior   float32
	wording Wording

	line []string   // as the encoder reads it
	head int        // in the line
	read *nn.Tensor // the encoder's rows, of length 1, once they have been needed
}

type word struct {
	text         string
	stem, prefix int
	// inLines and inSentences count the candidates that have it there.
	inLines, inSentences int
	isCapital, isCommon  bool // the text has it with a capital, and without
}

func (w *word) isName() bool { return w.isCapital && !w.isCommon }

// Index prepares candidates, at a cost that is linear in their words.
func (m *Model) Index(candidates []Candidate) *Index {
	x := &Index{model: m, ids: map[string]int{}, stems: map[string]int{}, candidates: make([]candidate, len(candidates))}
	for i, c := range candidates {
		own := &x.candidates[i]
		own.traits, own.prior, own.wording = c.Traits, c.Prior, c.Wording()
		if own.line, own.head = c.Line, max(0, slices.Index(c.Line, c.Heads[0])); len(c.Line) == 0 {
			own.line = c.Heads[:1]
		}
		for f, words := range [fields][]string{c.Heads, c.Line, c.Sentence, c.Near, c.Context} {
			if own.words[f] = x.intern(words); len(words) == 0 {
				own.words[f] = own.words[headField]
			}
			for n, text := range words {
				initial, _ := utf8.DecodeRuneInString(text)
				w := &x.words[own.words[f][n]]
				w.isCapital, w.isCommon = w.isCapital || unicode.IsUpper(initial), w.isCommon || unicode.IsLower(initial)
			}
		}
		for _, id := range distinct(own.words[lineField]) {
			x.words[id].inLines++
		}
		for _, id := range distinct(own.words[sentenceField]) {
			x.words[id].inSentences++
		}
	}
	return x
}

func distinct(ids []int) []int { return slices.Compact(slices.Sorted(slices.Values(ids))) }

func (x *Index) intern(words []string) []int {
	const prefixBytes = 5
	ids := make([]int, len(words))
	for i, w := range words {
		w = strings.ToLower(w)
		id, ok := x.ids[w]
		if !ok {
			id = len(x.words)
			x.ids[w], x.words = id, append(x.words, word{text: w, stem: x.stem(inflect.Root(w)), prefix: x.stem(w[:min(len(w), prefixBytes)])})
		}
		ids[i] = id
	}
	return ids
}

func (x *Index) stem(s string) int {
	if _, ok := x.stems[s]; !ok {
		x.stems[s] = len(x.stems)
	}
	return x.stems[s]
}

// embeddings returns a row for each word so far.
func (x *Index) embeddings(t *nn.Tape) *nn.Tensor {
	width := x.model.project.Weight.Cols
	var fresh []string
	for _, w := range x.words[len(x.vectors)/width:] {
		fresh = append(fresh, w.text)
	}
	if fresh != nil {
		x.vectors = append(x.vectors, t.UnitRows(x.model.embed(t, fresh)).Values()...)
	}
	return nn.Constant(len(x.words), width, x.vectors)
}

// rarity is 1 for what no candidate has, and 0 for what all have.
func (x *Index) rarity(count int) float32 {
	return float32(1 - math.Log1p(float64(count))/math.Log1p(float64(len(x.candidates))))
}

// MostScored is how many candidates the network scores for a phrase.
const MostScored = 64

// Shortlist returns the query of a phrase, with the candidates whose words are
// most like its rare ones.
func (x *Index) Shortlist(t *nn.Tape, phrase []string) Query {
	q := Query{phrase, upTo(len(x.candidates))}
	if len(q.Among) <= MostScored {
		return q
	}
	ids := x.intern(phrase)
	all := x.embeddings(t)
	cosines, scores := t.Dense(t.Gather(all, ids), all, nil), make([]float32, len(x.candidates))
	for i, id := range ids {
		row, weight := cosines.Row(i), x.rarity(x.words[id].inSentences)
		for c := range x.candidates {
			for _, words := range x.candidates[c].words[:learnedFields] {
				best := row[nearest(row, words)]
				scores[c] += weight * best * best
			}
		}
	}
	slices.SortStableFunc(q.Among, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	q.Among = slices.Sorted(slices.Values(q.Among[:MostScored]))
	return q
}

// nearest returns the one of the words that has the greatest cosine.
func nearest(cosines []float32, words []int) int {
	best := words[0]
	for _, w := range words[1:] {
		if cosines[w] > cosines[best] {
			best = w
		}
	}
	return best
}
