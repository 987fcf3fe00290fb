// Package subword splits text into the pieces that an encoder reads. It loads a
// Hugging Face tokenizer.json, WordPiece, byte-level BPE or Unigram,
// and gives the ids and offsets of Python's tokenizers library.
//
// The file's truncation and padding settings are ignored: callers cut windows.
// Character classes come from Go's Unicode tables, while Python's library mixes
// older and newer ones, so the two may differ on rare marks and punctuation
// added or changed since Unicode 8, and on letters newer than Go's tables.
package subword

import (
	"slices"
	"strings"
)

// Token is one piece of a text.
type Token struct {
	ID int32
	// Start and End are byte offsets into the text, on character boundaries.
	// Pieces that share a character overlap, and a piece made of spaces may
	// be empty.
	Start, End int
}

// Tokenizer splits text into pieces. It is safe for concurrent use.
type Tokenizer struct {
	model               model
	begin, end, unknown int32
	separator           []int32 // between the texts of a pair
	size                int
}

// model is one way of splitting.
type model interface {
	encode(text string) []Token
	encodeWord(word string, afterSpace bool) []Token
}

// Encode returns the pieces of text, without special tokens. A literal "[SEP]"
// or "<s>" is ordinary text, though Unigram may have it as one piece.
func (t *Tokenizer) Encode(text string) []Token {
	return t.model.encode(text)
}

// AppendWord appends the ids of one word's pieces to ids. There is always at
// least one: a word that normalises to nothing is unknown. afterSpace, which
// WordPiece ignores, says that white space comes before the word.
func (t *Tokenizer) AppendWord(ids []int32, word string, afterSpace bool) []int32 {
	var tokens []Token
	if strings.TrimSpace(word) != "" {
		tokens = t.model.encodeWord(word, afterSpace)
	}
	if len(tokens) == 0 {
		return append(ids, t.unknown)
	}
	for _, token := range tokens {
		ids = append(ids, token.ID)
	}
	return ids
}

// IsWord reports whether the vocabulary holds word in one piece.
func (t *Tokenizer) IsWord(word string) bool {
	tokens := t.model.encodeWord(word, true)
	return len(tokens) == 1 && tokens[0].ID != t.unknown
}

// Special returns the ids that begin and end a sequence, and the id of a piece
// that is not in the vocabulary.
func (t *Tokenizer) Special() (begin, end, unknown int32) {
	return t.begin, t.end, t.unknown
}

// Pair joins the ids of two texts as the encoder was pretrained to read them:
// "[CLS] a [SEP] b [SEP]", or "<s> a </s></s> b </s>" for RoBERTa. The ids of a
// start at 1, and those of b at second.
func (t *Tokenizer) Pair(a, b []int32) (ids []int32, second int) {
	return slices.Concat([]int32{t.begin}, a, t.separator, b, []int32{t.end}), 1 + len(a) + len(t.separator)
}

// Size returns one more than the largest id.
func (t *Tokenizer) Size() int { return t.size }
