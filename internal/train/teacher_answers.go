package train

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"

	"thence/internal/corpus"
	"thence/internal/evaluate"
	"thence/internal/model"
)

// haveAnswered adds to a source questions with its teacher's answers: those of
// TORQUE that have none, or for any other text, invented ones.
func (r *run) haveAnswered(ctx context.Context, s *source) (err error) {
	if s.isTORQUE() {
		err = corpus.AddUnanswered(r.dataDir, s.documents)
	} else {
		err = invent(ctx, s.documents, r.log)
	}
	if err != nil {
		return err
	}
	// The teacher reads whole bundles, but only those that have a gap.
	open := &corpus.Set{Name: corpus.TORQUE, Split: corpus.Train}
	var unanswered []*corpus.Question
	var sum uint32
	for _, d := range s.documents {
		part := &corpus.Document{ID: d.ID}
		for _, p := range d.Passages {
			p.Bundles = slices.DeleteFunc(slices.Clone(p.Bundles), func(b corpus.Bundle) bool { return b[len(b)-1].Gold != nil })
			for _, b := range p.Bundles {
				for i, q := range b {
					if sum = crc32.Update(sum, crc32.IEEETable, fmt.Appendln(nil, q.ID, q.Text, p.Text)); q.Gold == nil {
						unanswered = append(unanswered, &b[i])
					}
				}
			}
			if len(p.Bundles) > 0 {
				part.Passages = append(part.Passages, p)
			}
		}
		open.Documents = append(open.Documents, part)
	}
	say(r.log, "%s answers %d more questions", s.Teacher, len(unanswered))
	answers, err := remembered(r, s.Teacher, sum, func(teacher *model.Model) (evaluate.Answers, error) {
		return evaluate.Answer(ctx, teacher, open, evaluate.Given, r.log)
	})
	for _, q := range unanswered {
		q.Answer = answers.Spans[q.ID]
	}
	return err
}
