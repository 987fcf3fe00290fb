package train

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/model"
)

// haveAnswered adds to a source questions with its teacher's answers: those of
// TORQUE that have none, or for any other text, invented ones.
func (r *run) haveAnswered(ctx context.Context, s *source) error {
	if s.isTORQUE() {
		if err := corpus.AddUnanswered(r.dataDir, s.documents); err != nil {
			return err
		}
	}
	answered, err := remembered(r, s.Teacher, checksum([]source{*s}, 0), func(teacher *model.Model) (passages [][]corpus.Passage, err error) {
		if !s.isTORQUE() {
			if err := invent(ctx, teacher.Parser, s.documents, r.log); err != nil {
				return nil, err
			}
		}
		for _, d := range s.documents {
			passages = append(passages, d.Passages)
		}
		return passages, r.fillAnswers(ctx, teacher, s)
	})
	for i := range answered {
		s.documents[i].Passages = answered[i]
	}
	return err
}

// fillAnswers has the teacher read whole bundles, but only those that have a gap.
func (r *run) fillAnswers(ctx context.Context, teacher *model.Model, s *source) error {
	reader, err := teacher.Reader()
	if reader == nil {
		return cmp.Or(err, errors.New("it was not trained on questions"))
	}
	var open []*corpus.Document
	var unanswered []*corpus.Question
	for _, d := range s.documents {
		part := &corpus.Document{ID: d.ID}
		for _, p := range d.Passages {
			p.Bundles = slices.DeleteFunc(slices.Clone(p.Bundles), func(b corpus.Bundle) bool { return b[len(b)-1].Gold != nil })
			for _, b := range p.Bundles {
				for i := range b {
					if b[i].Gold == nil {
						unanswered = append(unanswered, &b[i])
					}
				}
			}
			if len(p.Bundles) > 0 {
				part.Passages = append(part.Passages, p)
			}
		}
		open = append(open, part)
	}
	say(r.log, "%s answers %d more questions", s.Teacher, len(unanswered))
	sheets, err := evaluate.Sheets(ctx, reader, open, r.log)
	if err != nil {
		return err
	}
	leanings, err := evaluate.Deliberation(reader.Deliberate).Weigh(ctx, sheets, r.log)
	for _, q := range unanswered {
		q.Answer, q.Leanings = leanings[q.ID].Answer(), leanings[q.ID]
	}
	return err
}
