package model

import (
	"slices"

	"thence/document"
	"thence/internal/nn"
)

// Contexts returns the windows of the text branch, in which each sentence comes once.
func (m *Model) Contexts(sentences []document.Sentence) []Window {
	if m.Config.Context == InWindow {
		return m.Windows(sentences)
	}
	windows := m.Alone(sentences)
	if m.Config.Context == InHost {
		return windows
	}
	subwords := make([][]int32, len(sentences)+2) // with nothing before the first and after the last
	for i, s := range sentences {
		subwords[i+1] = slices.Concat(m.pieces(s)...)
	}
	for i, w := range windows {
		windows[i] = w.between(subwords[i], subwords[i+2], m.Config.Window)
	}
	return windows
}

// Alone returns a window for each sentence.
func (m *Model) Alone(sentences []document.Sentence) []Window {
	windows := make([]Window, len(sentences))
	for i, s := range sentences {
		windows[i] = m.window(sentences[i:i+1], m.pieces(s))
	}
	return windows
}

// between returns w with as much of its neighbours as the limit leaves room for.
func (w Window) between(before, after []int32, limit int) Window {
	if len(w.sequences) > 1 {
		return w
	}
	room := limit - w.Tokens()
	after = after[:min(len(after), max(room/2, room-len(before)))]
	before = before[max(0, len(before)-(room-len(after))):]

	host, last := w.sequences[0], w.Tokens()-1
	wider := Window{Sentences: w.Sentences, sequences: [][]int32{slices.Concat(host[:1], before, host[1:last], after, host[last:])}}
	for _, run := range w.words {
		wider.words = append(wider.words, nn.Run{Lo: run.Lo + len(before), Hi: run.Hi + len(before)})
	}
	return wider
}
