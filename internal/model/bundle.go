package model

import (
	"cmp"
	"slices"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/model/tdn"
	"thence/internal/nn"
)

// A question may take a quarter of TDN's window. That is room for any two words.
const (
	questionShare = 4
	minTDNWindow  = questionShare * 2 * maxWordPieces
	pairSpecials  = 4 // at most
)

// A Bundle is questions that are ready for TDN, with a window for each.
type Bundle struct {
	tdn.Bundle
	Windows []Window
}

// Tokens is the number of subwords that the encoder reads for b.
func (b Bundle) Tokens() (count int) {
	for _, w := range b.Windows {
		count += w.Tokens()
	}
	return count
}

// Only returns a bundle of some of the questions.
func (b Bundle) Only(members []int) Bundle {
	part := Bundle{Bundle: tdn.Bundle{Passage: b.Passage}}
	for _, i := range members {
		part.Questions, part.Windows = append(part.Questions, b.Questions[i]), append(part.Windows, b.Windows[i])
	}
	return part
}

// Pose returns a bundle of the questions for each stretch of the passage that
// fits the window. A long question loses its end.
func (m *Model) Pose(passage document.Sentence, questions []document.Sentence) (bundles []Bundle) {
	asked := make([]tdn.Question, len(questions))
	for i, q := range questions {
		asked[i].Words = syntax.Only(q, fitting(m.pieces(q), upTo(len(q)), m.Config.Window/questionShare))
	}
	pieces := m.pieces(passage)
	for left := upTo(len(passage)); len(left) > 0; {
		stretch := fitting(pieces, left, m.passageRoom())
		bundles, left = append(bundles, m.bundle(passage, pieces, stretch, asked)), left[len(stretch):]
	}
	return bundles
}

// PosePairs returns one bundle that asks for the relation of each pair of
// words. If the passage is too long, each pair is alone with the words nearest it.
func (m *Model) PosePairs(passage document.Sentence, pairs [][2]int) (bundles []Bundle) {
	pieces, all := m.pieces(passage), upTo(len(passage))
	pose := func(pairs [][2]int, kept []int) Bundle {
		asked := make([]tdn.Question, len(pairs))
		for i, pair := range pairs {
			for _, word := range pair {
				asked[i].Words = append(asked[i].Words, document.Word{Span: passage[word].Span, Text: passage[word].Text, Head: document.Root})
				asked[i].Events = append(asked[i].Events, slices.Index(kept, word))
			}
			asked[i].Words[0].End = -1 // so that a space comes between them, in whichever order they lie
		}
		return m.bundle(passage, pieces, kept, asked)
	}
	if len(fitting(pieces, all, m.passageRoom())) == len(all) {
		return []Bundle{pose(pairs, all)}
	}
	for i, pair := range pairs {
		distance := func(word int) int { return min(max(word-pair[0], pair[0]-word), max(word-pair[1], pair[1]-word)) }
		nearest := slices.SortedStableFunc(slices.Values(all), func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
		bundles = append(bundles, pose(pairs[i:i+1], slices.Sorted(slices.Values(fitting(pieces, nearest, m.passageRoom())))))
	}
	return bundles
}

func (m *Model) passageRoom() int {
	return m.Config.Window - m.Config.Window/questionShare - pairSpecials
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// fitting returns as many of the first words as have room for their subwords.
func fitting(pieces [][]int32, words []int, room int) []int {
	for n, word := range words {
		if room -= len(pieces[word]); room < 0 {
			return words[:n]
		}
	}
	return words
}

// bundle puts each question in a window with the kept words of a passage. A
// word is its first subword.
func (m *Model) bundle(passage document.Sentence, pieces [][]int32, kept []int, questions []tdn.Question) Bundle {
	b := Bundle{Bundle: tdn.Bundle{Passage: syntax.Only(passage, kept), Questions: questions}}
	var told [][]int32
	for _, word := range kept {
		told = append(told, pieces[word])
	}
	for _, q := range questions {
		asked := m.pieces(q.Words)
		ids, second := m.tokenizer.Pair(slices.Concat(asked...), slices.Concat(told...))
		b.Windows = append(b.Windows, Window{sequences: [][]int32{ids}, second: second, words: append(firstSubwords(asked, 1), firstSubwords(told, second)...)})
	}
	return b
}

func firstSubwords(pieces [][]int32, row int) (words []nn.Run) {
	for _, ids := range pieces {
		words, row = append(words, nn.Run{Lo: row, Hi: row + 1}), row+len(ids)
	}
	return words
}

// Deliberate returns TDN's final logits for bundles.
func (m *Model) Deliberate(t *nn.Tape, bundles ...Bundle) *nn.Tensor {
	return m.DeliberateFrom(t, m.EncodeUpTo(t, 0, WindowsOf(bundles)...), 0, bundles...).Final
}

// WindowsOf returns those of one bundle after another.
func WindowsOf(bundles []Bundle) (windows []Window) {
	for _, b := range bundles {
		windows = append(windows, b.Windows...)
	}
	return windows
}

// SkippableLayers is how many of the encoder's layers TDN needs only the last output of.
func (m *Model) SkippableLayers() int { return cmp.Or(m.TDN.MarkAfter, m.lowestRead()) }

func (m *Model) lowestRead() int { return m.Encoder.Layers + 1 - m.TDN.Layers() }

// DeliberateFrom runs the rest of the encoder and TDN on x, which EncodeUpTo
// made of the bundles' windows. The layer must not be above SkippableLayers.
func (m *Model) DeliberateFrom(t *nn.Tape, x *nn.Tensor, layer int, bundles ...Bundle) tdn.Logits {
	var plain []tdn.Bundle
	var sequences [][]int32
	var asked, told []int // the rows of words
	done := 0
	for _, b := range bundles {
		plain = append(plain, b.Bundle)
		for _, w := range b.Windows {
			for _, word := range w.words {
				if word.Lo < w.second {
					asked = append(asked, done+word.Lo)
				} else {
					told = append(told, done+word.Lo)
				}
			}
			sequences, done = append(sequences, w.sequences...), done+w.Tokens()
		}
	}
	if next := m.TDN.MarkAfter; next > 0 {
		x, layer = m.TDN.Mark(t, m.Encoder.Through(t, x, sequences, layer, next), told, plain), next
	}
	var layers []*nn.Tensor
	for next, words := m.lowestRead(), append(asked, told...); next <= m.Encoder.Layers; next++ {
		x, layer = m.Encoder.Through(t, x, sequences, layer, next), next
		layers = append(layers, t.Gather(x, words))
	}
	return m.TDN.Forward(t, layers, plain)
}
