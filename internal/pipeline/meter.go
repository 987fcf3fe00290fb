package pipeline

import "sync"

// What the stages take for each word, against the first reading.
const (
	readingCost  = 1.0
	encodingCost = 0.9 // of a word that is not on the shelf
	verdictsCost = 0.2
	pairsCost    = 0.1
	solvingCost  = 0.03
)

// A meter tells how much of the work on a text is done. A nil one tells no one.
type meter struct {
	report  func(done float64)
	shelved int // the words before this one are encoded only once

	mu          sync.Mutex
	done, total float64
}

func newMeter(report func(float64), words, shelved int) *meter {
	if report == nil {
		return nil
	}
	m := &meter{report: report, shelved: shelved}
	m.total = (readingCost+solvingCost)*float64(words) + m.cost(verdictsCost, 0, words) + m.cost(pairsCost, 0, words)
	return m
}

func (m *meter) cost(stage float64, lo, hi int) float64 {
	return stage*float64(hi-lo) + encodingCost*float64(max(0, hi-max(lo, m.shelved)))
}

// read counts the first reading of some words.
func (m *meter) read(words int) {
	if m != nil {
		m.add(readingCost * float64(words))
	}
}

// pass counts a later stage's work on the words [lo, hi).
func (m *meter) pass(stage float64, lo, hi int) {
	if m != nil {
		m.add(m.cost(stage, lo, hi))
	}
}

func (m *meter) add(cost float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += cost
	m.report(m.done / m.total)
}
