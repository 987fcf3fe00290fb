package model

import (
	"slices"

	"thence/internal/model/encoder"
	"thence/internal/nn"
)

// piecesOf returns the subwords of each of some words that stand apart.
func (m *Model) piecesOf(words []string) [][]int32 {
	pieces := make([][]int32, len(words))
	for i, w := range words {
		ids := m.tokenizer.AppendWord(nil, plainQuotes.Replace(w), true)
		pieces[i] = ids[:min(len(ids), maxWordPieces)]
	}
	return pieces
}

// embedWords returns the mean of each word's subwords, with no context.
func (m *Model) embedWords(t *nn.Tape, words []string) *nn.Tensor {
	var ids []int
	lengths := make([]int, len(words))
	for i, pieces := range m.piecesOf(words) {
		lengths[i] = len(pieces)
		for _, id := range pieces {
			ids = append(ids, int(id))
		}
	}
	return t.Mean(m.Encoder.Subwords(t, ids), nn.Runs(lengths))
}

// encodeWords takes short texts through so many layers of e, each text alone. It
// returns for each a row for each word, and then the mean of all its subwords.
func (m *Model) encodeWords(e *encoder.Model, layers int, texts [][]string) []*nn.Tensor {
	t := nn.NewTape(nn.Mode{Threads: 1})
	defer t.Release()
	windows := make([]Window, len(texts))
	for i, words := range texts {
		windows[i] = m.window(nil, m.piecesOf(words))
	}
	sequences := sequencesOf(windows)
	x, done := e.Through(t, e.Embed(t, sequences), sequences, 0, layers), 0
	encoded := make([]*nn.Tensor, len(texts))
	for i, w := range windows {
		rows := t.Mean(t.Slice(x, done, done+w.Tokens()), append(w.words, nn.Run{Hi: w.Tokens()}))
		encoded[i], done = nn.Constant(rows.Rows, rows.Cols, slices.Clone(rows.Values())), done+w.Tokens()
	}
	return encoded
}
