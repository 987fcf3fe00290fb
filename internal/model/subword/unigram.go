package subword

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"
)

// unigram is SentencePiece's tokenizer, which DeBERTa-v3 uses: normalise, mark
// the start of each word, then cover it with the likeliest pieces.
type unigram struct {
	vocab        vocabulary
	scores       []float64 // log probabilities, by id
	longest      int       // piece, in bytes
	unknown      int32
	unknownScore float64

	normalizers []normalizer
	dropSpaces  bool // so that several count as one
}

// wordMark stands for the space before a word.
const wordMark = '▁'

func newUnigram(f *file, unknown int32) (*unigram, error) {
	const unknownPenalty = 10
	if len(f.Model.Vocab.scores) == 0 {
		return nil, errors.New("its pieces have no scores")
	}
	u := &unigram{vocab: f.Model.Vocab.ids, scores: f.Model.Vocab.scores, unknown: unknown}
	u.unknownScore = slices.Min(u.scores) - unknownPenalty
	u.dropSpaces = len(f.PreTokenizer.Steps) == 2
	for piece := range u.vocab {
		u.longest = max(u.longest, len(piece))
	}
	for _, config := range f.Normalizer.steps() {
		n, err := config.build()
		if err != nil {
			return nil, err
		}
		u.normalizers = append(u.normalizers, n)
	}
	return u, nil
}

// checkUnigram is the part of checkSupported for Unigram.
func (f *file) checkUnigram() error {
	if f.Model.ByteFallback {
		return errors.New("its Unigram has byte_fallback")
	}
	for _, n := range f.Normalizer.steps() {
		if err := n.checkSupported(); err != nil {
			return err
		}
	}
	steps := f.PreTokenizer.Steps
	if len(steps) == 0 {
		steps = []preTokenizerConfig{f.PreTokenizer}
	} else if len(steps) == 2 && steps[0].Type == "WhitespaceSplit" {
		steps = steps[1:]
	}
	p := steps[0]
	if len(steps) > 1 || p.Type != "Metaspace" {
		return fmt.Errorf("its pre_tokenizer is %s; Unigram needs Metaspace", cmp.Or(p.Type, "missing"))
	}
	marksFirst := p.PrependScheme == "always" || p.PrependScheme == "" && p.AddPrefixSpace
	if p.Replacement != string(wordMark) || !marksFirst || p.Split != nil && !*p.Split {
		return errors.New("its Metaspace differs from DeBERTa's in replacement, prepend_scheme or split")
	}
	return nil
}

func (u *unigram) encode(text string) []Token { return u.encodeWord(text, true) }

func (u *unigram) encodeWord(text string, afterSpace bool) (tokens []Token) {
	chars := make([]char, 0, len(text))
	for start, end := 0, 0; start < len(text); start = end {
		r, size := utf8.DecodeRuneInString(text[start:])
		end = start + size
		chars = append(chars, char{r, start, end})
	}
	for _, normalize := range u.normalizers {
		chars = normalize(chars)
	}

	var word []char
	for _, c := range chars {
		switch {
		case u.dropSpaces && unicode.IsSpace(c.r):
			tokens, word, afterSpace = u.cover(tokens, word), word[:0], true
		case c.r == ' ' || c.r == wordMark:
			tokens, word = u.cover(tokens, word), append(word[:0], char{wordMark, c.start, c.end})
		case len(word) == 0 && afterSpace: // An added mark belongs to the first character.
			word = append(word, char{wordMark, c.start, c.end}, c)
		default:
			word = append(word, c)
		}
	}
	return u.cover(tokens, word)
}

// cover appends the pieces of word whose scores have the highest sum, by
// Viterbi's algorithm. A run of unknown characters is one piece.
func (u *unigram) cover(tokens []Token, word []char) []Token {
	// best[i] is the last piece of the best cover of word[:i].
	type piece struct {
		id    int32
		first int
		sum   float64
	}
	best := slices.Repeat([]piece{{id: u.unknown, sum: math.Inf(-1)}}, len(word)+1)
	best[0].sum = 0
	offer := func(id int32, score float64, first, end int) {
		if sum := best[first].sum + score; sum > best[end].sum {
			best[end] = piece{id, first, sum}
		}
	}
	key := make([]byte, 0, 64)
	for first := range word {
		key = key[:0]
		for end := first + 1; end <= len(word) && len(key) < u.longest; end++ {
			key = utf8.AppendRune(key, word[end-1].r)
			if id, ok := u.vocab[string(key)]; ok {
				offer(id, u.scores[id], first, end)
			} else if end == first+1 {
				offer(u.unknown, u.unknownScore, first, end)
			}
		}
	}

	before := len(tokens)
	for end := len(word); end > 0; end = best[end].first {
		token := Token{best[end].id, word[best[end].first].start, word[end-1].end}
		if last := len(tokens) - 1; last >= before && token.ID == u.unknown && tokens[last].ID == u.unknown {
			tokens[last].Start = token.Start
		} else {
			tokens = append(tokens, token)
		}
	}
	slices.Reverse(tokens[before:])
	return tokens
}
