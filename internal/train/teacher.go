package train

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"

	"thence/internal/atomicfile"
	"thence/internal/corpus"
	"thence/internal/evaluate"
	"thence/internal/model/builtin"
)

// consultTeacher adds to a source TORQUE's questions that have no answers, with
// those of its teacher, if it has one.
func (r *run) consultTeacher(ctx context.Context, s source) error {
	if s.Teacher == "" {
		return nil
	}
	if err := corpus.AddUnanswered(r.dataDir, s.documents); err != nil {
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
	answers, err := r.teachersAnswers(ctx, folderOf(s.Teacher), open, sum)
	if err != nil {
		return err
	}
	for _, q := range unanswered {
		q.Answer = answers.Spans[q.ID]
	}
	ids, err := builtin.TrainedOn(folderOf(s.Teacher))
	r.inherited = append(r.inherited, ids...)
	return err
}

// teachersAnswers keeps what a teacher says, since a large one is slow. A file
// that is missing, damaged or cannot be written costs only time.
func (r *run) teachersAnswers(ctx context.Context, dir string, set *corpus.Set, sum uint32) (a evaluate.Answers, err error) {
	teacher, err := builtin.Or(dir)
	if err != nil {
		return a, err
	}
	stamp, err := builtin.Stamp(dir)
	if err != nil {
		return a, err
	}
	path := filepath.Join(cmp.Or(r.recipe.Memory.CacheDir, r.dir), fmt.Sprintf("answers-%s-%08x.json", stamp, sum))
	if a, err = evaluate.ReadAnswers(set, path); err == nil {
		return a, nil
	}
	if a, err = evaluate.Answer(ctx, teacher, set, evaluate.Given, r.log); err == nil && os.MkdirAll(filepath.Dir(path), 0o777) == nil {
		_ = atomicfile.Write(path, a.File(set).Write)
	}
	return a, err
}
