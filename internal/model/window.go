package model

import (
	"fmt"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/nn"
)

const (
	// maxWordPieces is as much of an endless word as the encoder sees.
	maxWordPieces = 16
	// specials is the room that the tokens around a sequence take.
	specials  = 2
	minWindow = maxWordPieces + specials
)

// A Window is whole sentences that the encoder reads together, perhaps with
// some of their surroundings.
type Window struct {
	Sentences []document.Sentence
	// sequences has one element, unless one sentence is too long for that.
	sequences [][]int32
	words     []nn.Run // each word's subwords, counted over all the sequences
	second    int      // where the passage starts, if a question comes first
}

// Tokens is the number of subwords that the encoder reads for w.
func (w Window) Tokens() (count int) {
	for _, sequence := range w.sequences {
		count += len(sequence)
	}
	return count
}

// Key is the same for windows of the same subwords.
func (w Window) Key() string { return fmt.Sprint(w.sequences) }

// Only returns w with no vectors wanted but those of the words that overlap
// the spans. The others come out as zeros.
func (w Window) Only(spans []document.Span) Window {
	w.words = slices.Clone(w.words)
	for i, word := range slices.Concat(w.Sentences...) {
		if !slices.ContainsFunc(spans, word.Overlaps) {
			w.words[i] = nn.Run{}
		}
	}
	return w
}

// plainQuotes spells quotation marks one way, so that a model trained on old
// newswire reads a word processor's text alike.
var plainQuotes = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "``", `"`, "''", `"`)

// pieces returns the subwords of each word of a sentence.
func (m *Model) pieces(s document.Sentence) [][]int32 {
	pieces := make([][]int32, len(s))
	for i, w := range s {
		ids := m.tokenizer.AppendWord(nil, plainQuotes.Replace(w.Text), i == 0 || s[i-1].End < w.Start)
		pieces[i] = ids[:min(len(ids), maxWordPieces)]
	}
	return pieces
}

// Windows divides sentences among windows of about equal size, so that no
// sentence is left over without context.
func (m *Model) Windows(sentences []document.Sentence) []Window {
	var pieces [][]int32 // by word
	sizes, left := make([]int, len(sentences)), 0
	for i, s := range sentences {
		for _, ids := range m.pieces(s) {
			pieces, sizes[i] = append(pieces, ids), sizes[i]+len(ids)
		}
		left += sizes[i]
	}

	var windows []Window
	room, starts := m.Config.Window-specials, syntax.Starts(sentences)
	for lo := 0; lo < len(sentences); {
		share := left / ((left + room - 1) / room)
		hi, size := lo+1, sizes[lo]
		for ; hi < len(sentences) && size < share && size+sizes[hi] <= room; hi++ {
			size += sizes[hi]
		}
		windows = append(windows, m.window(sentences[lo:hi], pieces[starts[lo]:starts[hi]]))
		lo, left = hi, left-size
	}
	return windows
}

func (m *Model) window(sentences []document.Sentence, pieces [][]int32) Window {
	begin, end, _ := m.tokenizer.Special()
	w := Window{Sentences: sentences}
	sequence, done := []int32{begin}, 0
	for _, ids := range pieces {
		if len(sequence)+len(ids)+1 > m.Config.Window {
			w.sequences = append(w.sequences, append(sequence, end))
			sequence, done = []int32{begin}, done+len(sequence)+1
		}
		first := done + len(sequence)
		w.words = append(w.words, nn.Run{Lo: first, Hi: first + len(ids)})
		sequence = append(sequence, ids...)
	}
	w.sequences = append(w.sequences, append(sequence, end))
	return w
}

// Encode returns a row for each word of the windows: the mean of its subwords.
func (m *Model) Encode(t *nn.Tape, windows ...Window) *nn.Tensor {
	return t.Scope(func() *nn.Tensor { return m.EncodeFrom(t, m.EncodeUpTo(t, 0, windows...), 0, windows...) })
}

// EncodeTwice is Encode, and also returns the words as the encoder's middle layer has them.
func (m *Model) EncodeTwice(t *nn.Tape, windows ...Window) (last, middle *nn.Tensor) {
	half := m.Encoder.Layers / 2
	x := t.Scope(func() *nn.Tensor { return m.EncodeUpTo(t, half, windows...) })
	return t.Scope(func() *nn.Tensor { return m.EncodeFrom(t, x, half, windows...) }), t.Mean(x, wordsOf(windows))
}

// EncodeUpTo is the first part of Encode: it returns the input of the given layer.
func (m *Model) EncodeUpTo(t *nn.Tape, layer int, windows ...Window) *nn.Tensor {
	sequences := sequencesOf(windows)
	var seconds []int
	if m.TDN != nil {
		for _, w := range windows {
			seconds = append(seconds, w.second)
		}
	}
	return m.Encoder.Through(t, m.Encoder.EmbedPairs(t, sequences, seconds), sequences, 0, layer)
}

// EncodeFrom is the rest of Encode.
func (m *Model) EncodeFrom(t *nn.Tape, x *nn.Tensor, layer int, windows ...Window) *nn.Tensor {
	words, sequences := wordsOf(windows), sequencesOf(windows)
	if m.Tagger != nil { // It reads every word.
		return t.Mean(m.Encoder.Through(t, x, sequences, layer, m.Encoder.Layers), words)
	}
	wanted := []int{}
	for i, run := range words {
		words[i] = nn.Run{Lo: len(wanted), Hi: len(wanted) + run.Hi - run.Lo}
		for row := run.Lo; row < run.Hi; row++ {
			wanted = append(wanted, row)
		}
	}
	return t.Mean(m.Encoder.Select(t, x, sequences, layer, wanted), words)
}

// wordsOf returns each word's subwords, counted over all the windows.
func wordsOf(windows []Window) (words []nn.Run) {
	done := 0
	for _, w := range windows {
		for _, run := range w.words {
			words = append(words, nn.Run{Lo: done + run.Lo, Hi: done + run.Hi})
		}
		done += w.Tokens()
	}
	return words
}

func sequencesOf(windows []Window) (sequences [][]int32) {
	for _, w := range windows {
		sequences = append(sequences, w.sequences...)
	}
	return sequences
}
