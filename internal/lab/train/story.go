package train

import (
	"slices"

	"thence/document"
	"thence/internal/lab/labels"
	"thence/internal/model/chronicle"
	"thence/internal/nn"
	"thence/internal/read/happening"
)

// A story is a labelled document, as the chronicler reads it.
type story struct {
	*labels.Document
	*happening.Passage
	mentions [][]int               // the words of each happening
	tells    [][]*labels.Happening // by word; one may tell of several
}

func newStory(d *labels.Document, p *happening.Passage) *story {
	s := &story{Document: d, Passage: p, mentions: make([][]int, len(d.Happenings)), tells: make([][]*labels.Happening, p.Len())}
	for i, h := range d.Happenings {
		for _, span := range h.At {
			w := p.Head(span)
			s.mentions[i], s.tells[w] = append(s.mentions[i], w), append(s.tells[w], &d.Happenings[i])
		}
	}
	return s
}

// An exercise is what one head says of a story, and what it should say.
type exercise struct {
	head    string
	scores  *nn.Tensor
	choices []nn.Choice
	// Lines have these instead.
	lines chronicle.LineScores
	ways  []chronicle.Way
}

func (e *exercise) size() int { return len(e.choices) + len(e.ways) }

func (e *exercise) loss(t *nn.Tape) *nn.Tensor {
	if e.ways != nil {
		return t.Scale(e.lines.Loss(t, e.ways), lineWeight)
	}
	return t.ChoiceLoss(e.scores, e.choices)
}

// classify adds the class of a row.
func (e *exercise) classify(row, class int, weight float32) {
	e.choices = append(e.choices, nn.Choice{Run: nn.Run{Lo: row * e.scores.Cols, Hi: (row + 1) * e.scores.Cols}, Right: []int{class}, Weight: weight})
}

// choose adds the i'th question of a poll, unless none of its options is right.
func choose[T any](e *exercise, poll happening.Poll[T], i int, weight float32, isRight func(T) bool) bool {
	choice := nn.Choice{Run: poll.Runs[i], Weight: weight}
	for n, option := range poll.Options[choice.Lo:choice.Hi] {
		if isRight(option) {
			choice.Right = append(choice.Right, n)
		}
	}
	if choice.Right != nil {
		e.choices = append(e.choices, choice)
	}
	return choice.Right != nil
}

func (s *story) exercises(t *nn.Tape, net *chronicle.Model) []exercise {
	pass := s.Read(t, net, nil)
	all := s.classExercises(pass)
	mentions := slices.DeleteFunc(slices.Clone(pass.Candidates), func(w int) bool { return len(s.tells[w]) != 1 })
	if len(mentions) > 0 {
		all = append(append(all, s.sameExercise(pass, mentions), s.orderExercise(pass, mentions)), s.dateExercises(pass)...)
	}
	var lined []int // happenings
	for i, words := range s.mentions {
		if pass.IsCandidate(words[0]) {
			lined = append(lined, i)
		}
	}
	if len(lined) > 0 {
		all = append(append(all, s.lineExercises(pass, lined)...), s.nameExercises(pass, lined)...)
	}
	return slices.DeleteFunc(all, func(e exercise) bool { return e.size() == 0 })
}

func (s *story) classExercises(pass *happening.Pass) []exercise {
	mention := exercise{head: "mention", scores: pass.IsMention}
	for w, told := range s.tells {
		mention.classify(w, chronicle.Flag(told != nil), 0.5)
	}
	if len(pass.Candidates) == 0 {
		return []exercise{mention}
	}
	worth, lead, status := exercise{head: "worth"}, exercise{head: "lead"}, exercise{head: "status"}
	worth.scores, lead.scores, status.scores = pass.Classify()
	for row, w := range pass.Candidates {
		told := s.tells[w]
		isKey := slices.ContainsFunc(told, func(h *labels.Happening) bool { return h.Key })
		if worth.classify(row, chronicle.Flag(told != nil)+chronicle.Flag(isKey), 1); told != nil {
			lead.classify(row, chronicle.Flag(slices.ContainsFunc(s.mentions, func(words []int) bool { return words[0] == w })), 0.5)
			status.classify(row, slices.Index(happening.Statuses[:], document.Status(told[0].Status)), 1)
		}
	}
	return []exercise{mention, worth, lead, status}
}

func (s *story) sameExercise(pass *happening.Pass, mentions []int) exercise {
	poll := pass.Same(mentions)
	e := exercise{head: "same", scores: poll.Scores}
	for i, w := range mentions {
		if !choose(&e, poll, i, 1, func(other int) bool { return other != w && slices.Contains(s.tells[other], s.tells[w][0]) }) {
			choose(&e, poll, i, 1, func(other int) bool { return other == w })
		}
	}
	return e
}
