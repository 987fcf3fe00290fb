package pipeline

import (
	"runtime"
	"slices"
	"sync"

	"thence/internal/english/syntax"
	"thence/internal/model"
	"thence/internal/nn"
)

// vectors gives those of a text's words [lo, hi), which it may have to encode.
type vectors func(t *nn.Tape, lo, hi int) *nn.Tensor

// held is for a tensor that has a row for every word.
func held(all *nn.Tensor) vectors {
	return func(_ *nn.Tape, lo, hi int) *nn.Tensor { return rowsOf(all, lo, hi) }
}

func rowsOf(x *nn.Tensor, lo, hi int) *nn.Tensor {
	return nn.Constant(hi-lo, x.Cols, x.Data[lo*x.Cols:])
}

// The layers of an encoder that the heads read.
const (
	lastLayer = iota
	middleLayer
	layerCount
)

// A shelf has the vectors of a long text in bounded memory. It keeps packed the
// windows that it is given, and encodes any other when it is asked for. The
// vectors are the same either way. It is safe for concurrent use.
type shelf struct {
	windows []model.Window
	starts  []int // each window's first word, and then the number of words
	width   int
	encode  func(*nn.Tape, model.Window) []*nn.Tensor // by layer
	slots   []slot                                    // by window

	mu     sync.Mutex
	recent []int // the windows that were encoded on demand, from the oldest
}

type slot struct {
	sync.Mutex
	layers [layerCount]*nn.Packed
}

func newShelf(m *model.Model, windows []model.Window, encode func(*nn.Tape, model.Window) []*nn.Tensor) *shelf {
	s := &shelf{windows: windows, starts: []int{0}, width: m.Encoder.Hidden, encode: encode, slots: make([]slot, len(windows))}
	for i, w := range windows {
		s.starts = append(s.starts, s.starts[i]+syntax.Starts(w.Sentences)[len(w.Sentences)])
	}
	return s
}

// shelveTwice returns an empty shelf for both layers.
func shelveTwice(m *model.Model, windows []model.Window) *shelf {
	return newShelf(m, windows, func(t *nn.Tape, w model.Window) []*nn.Tensor {
		last, middle := m.EncodeTwice(t, w)
		return []*nn.Tensor{last, middle}
	})
}

// fill must be called with the lock held, or before the slot is shared.
func (s *slot) fill(layers []*nn.Tensor) {
	for i, words := range layers {
		s.layers[i] = nn.Pack(words)
	}
}

func (s *slot) empty(layers ...int) {
	s.Lock()
	defer s.Unlock()
	for _, layer := range layers {
		s.layers[layer] = nil
	}
}

// layer returns the vectors of one layer.
func (s *shelf) layer(layer int) vectors {
	return func(t *nn.Tape, lo, hi int) *nn.Tensor {
		next, _ := slices.BinarySearch(s.starts, lo+1)
		values := make([]float32, 0, (hi-lo)*s.width)
		for w := next - 1; s.starts[w] < hi; w++ {
			words, isNew := s.fetch(t, w, layer)
			if isNew {
				s.lend(w)
			}
			values = words.Unpack(values, max(0, lo-s.starts[w]), min(hi, s.starts[w+1])-s.starts[w])
		}
		return nn.Constant(hi-lo, s.width, values)
	}
}

func (s *shelf) fetch(t *nn.Tape, window, layer int) (words *nn.Packed, isNew bool) {
	slot := &s.slots[window]
	slot.Lock()
	defer slot.Unlock()
	if isNew = slot.layers[layer] == nil; isNew {
		own := t.Beside()
		defer own.Release()
		slot.fill(s.encode(own, s.windows[window]))
	}
	return slot.layers[layer], isNew
}

// lend gives a window the place of the oldest. Stretches are read in order and
// overlap, so each is encoded about once in a pass over the text.
func (s *shelf) lend(window int) {
	const wordsPerThread = 4000
	s.mu.Lock()
	defer s.mu.Unlock()
	room := 1 + runtime.GOMAXPROCS(0)*wordsPerThread*len(s.windows)/s.starts[len(s.windows)]
	if s.recent = append(s.recent, window); len(s.recent) > room {
		s.slots[s.recent[0]].empty(lastLayer, middleLayer)
		s.recent = s.recent[1:]
	}
}

// forget frees the memory of some layers. A nil shelf has none.
func (s *shelf) forget(layers ...int) {
	if s != nil {
		for i := range s.slots {
			s.slots[i].empty(layers...)
		}
	}
}
