package tdn

import (
	"slices"

	"thence/document"
	"thence/internal/english/syntax"
)

// The sides that a word can be on. The type of an edge is the sides of its ends.
const (
	question = iota
	passage
	sides
)

// A graph joins each question of some bundles to a copy of its passage. Its
// nodes are numbered like the rows that Forward takes.
type graph struct {
	words [sides]int
	edges [sides][sides]edges // by the side of the sender, then of the receiver
}

type edges struct {
	from  []int
	to    []int     // counted within the receiver's side
	share []float32 // 1 / |N(to)|
}

func newGraph(bundles []Bundle, twoWay bool) *graph {
	g, firstNode := new(graph), [sides]int{0, questionWords(bundles)}
	for _, b := range bundles {
		for _, q := range b.Questions {
			place := func(word int) (side, row int) {
				if word < len(q.Words) {
					return question, g.words[question] + word
				}
				return passage, g.words[passage] + word - len(q.Words)
			}
			for i, senders := range neighbours(q, b.Passage, twoWay) {
				side, row := place(i)
				for _, j := range senders {
					fromSide, from := place(j)
					e := &g.edges[fromSide][side]
					e.from, e.to, e.share = append(e.from, firstNode[fromSide]+from), append(e.to, row), append(e.share, 1/float32(len(senders)))
				}
			}
			g.words[question] += len(q.Words)
			g.words[passage] += len(b.Passage)
		}
	}
	return g
}

// mentioning are the parts of speech of a word that is joined to later words of its lemma.
var mentioning = []string{"NOUN", "PROPN", "PRON", "VERB", "AUX", "ADJ", "NUM"}

// neighbours returns the words that each word receives from, counting through
// the question and then the passage.
func neighbours(q Question, p document.Sentence, twoWay bool) [][]int {
	words := syntax.Join([]document.Sentence{q.Words, p})
	senders := make([][]int, len(words))
	send := func(from, to int) {
		if !slices.Contains(senders[to], from) {
			senders[to] = append(senders[to], from)
		}
	}
	join := func(a, b int) { send(a, b); send(b, a) }

	// The words of a pair are joined to their own places, and to nothing else.
	for i, event := range q.Events {
		send(i, i)
		join(i, len(q.Words)+event)
	}
	for i := len(q.Events); i < len(words); i++ {
		w := words[i]
		switch {
		case w.Head == document.Root:
			send(i, i)
		case twoWay:
			join(w.Head, i)
		default:
			send(w.Head, i)
		}
		mentions := slices.Contains(mentioning, w.POS)
		for j := i + 1; j < len(words); j++ {
			if w.Head == document.Root && words[j].Head == document.Root || mentions && w.Lemma == words[j].Lemma {
				join(i, j)
			}
		}
	}
	return senders
}
