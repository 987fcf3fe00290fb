package evaluate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"thence/document"
	"thence/internal/lab/corpus"
	"thence/internal/model"
	"thence/internal/pipeline"
	"thence/internal/progress"
)

// The ways to put TORQUE's questions to a model.
const (
	Given = "given" // in the corpus's contrast groups
	Lone  = "lone"  // in bundles of one
	Built = "built" // each in the bundle that ask builds for it
	Asked = "ask"   // through the whole of ask, with its timeline
)

// Bundlings lists those ways.
var Bundlings = []string{Given, Lone, Built, Asked}

// Answers are what a model said to the questions of a set.
type Answers struct {
	Bundles string // one of Bundlings
	Partial bool   // the model learned from a partial copy of the corpus
	Spans   corpus.Predictions
}

// Answer puts the questions of a set to a model. Progress goes to log, which may be nil.
func Answer(ctx context.Context, m *model.Model, set *corpus.Set, bundles string, log io.Writer) (a Answers, err error) {
	reader, err := m.Reader()
	if err != nil {
		return a, err
	}
	a = Answers{Bundles: bundles, Partial: reader != nil && reader.Config.Partial}
	if bundles == Asked {
		a.Spans, err = askAll(ctx, m, set, log)
		return a, err
	}
	if reader == nil {
		return a, errors.New("not trained on questions: --bundles ask scores the answers from its timeline")
	}
	sheets, err := poser{model: reader, builds: bundles == Built}.all(ctx, set.Documents, log)
	if err != nil {
		return a, err
	}
	if bundles == Lone {
		sheets = Alone(sheets)
	}
	a.Spans, err = Deliberation(reader.Deliberate).Answer(ctx, sheets, log)
	return a, err
}

// askAll takes each passage for a whole text with no date.
func askAll(ctx context.Context, m *model.Model, set *corpus.Set, log io.Writer) (corpus.Predictions, error) {
	passages, answers := passagesOf(set), corpus.Predictions{}
	bar := progress.New(log, "asking", int64(len(passages)))
	defer bar.Close()
	for n, p := range passages {
		doc, questions := &document.Document{Text: p.Text}, slices.Concat(p.Bundles...)
		texts := make([]string, len(questions))
		for i, q := range questions {
			texts[i] = q.Text
		}
		if err := pipeline.Analyze(ctx, m, doc, pipeline.Options{}); err != nil {
			return nil, err
		}
		answered, err := pipeline.Answer(ctx, m, *doc, texts)
		if err != nil {
			return nil, err
		}
		for i, a := range answered {
			for _, found := range a.Events {
				if a.Kind == document.AnswerEvents {
					answers[questions[i].ID] = append(answers[questions[i].ID], found.Span)
				}
			}
		}
		bar.Set(int64(n+1), "")
	}
	return answers, nil
}

func passagesOf(set *corpus.Set) (passages []corpus.Passage) {
	for _, d := range set.Documents {
		passages = append(passages, d.Passages...)
	}
	return passages
}

// An AnswerFile is Answers as they are stored. It has every question, with the
// start and end of each answer in bytes.
type AnswerFile struct {
	Bundles string              `json:"bundles"`
	Partial bool                `json:"partial_training"`
	Answers map[string][][2]int `json:"answers"`
}

// File returns the stored form of the answers to a set.
func (a Answers) File(set *corpus.Set) AnswerFile {
	f := AnswerFile{a.Bundles, a.Partial, map[string][][2]int{}}
	for _, p := range passagesOf(set) {
		for _, q := range slices.Concat(p.Bundles...) {
			f.Answers[q.ID] = [][2]int{}
			for _, span := range a.Spans[q.ID] {
				f.Answers[q.ID] = append(f.Answers[q.ID], [2]int{span.Start, span.End})
			}
		}
	}
	return f
}

// For returns the answers, which must be to all the questions of the set and no others.
func (f AnswerFile) For(set *corpus.Set) (Answers, error) {
	a, asked := Answers{f.Bundles, f.Partial, corpus.Predictions{}}, 0
	for _, p := range passagesOf(set) {
		for _, q := range slices.Concat(p.Bundles...) {
			spans, ok := f.Answers[q.ID]
			if asked++; !ok {
				return a, fmt.Errorf("no answer to the question %s of %s %s", q.ID, set.Name, set.Split)
			}
			for _, s := range spans {
				if s[0] < 0 || s[0] >= s[1] || s[1] > len(p.Text) {
					return a, fmt.Errorf("the answer %v to the question %s is not in its passage", s, q.ID)
				}
				a.Spans[q.ID] = append(a.Spans[q.ID], document.Span{Start: s[0], End: s[1]})
			}
		}
	}
	if len(f.Answers) > asked {
		return a, fmt.Errorf("answers to %d questions, but %s %s has %d", len(f.Answers), set.Name, set.Split, asked)
	}
	return a, nil
}

// Write writes f as JSON.
func (f AnswerFile) Write(w io.Writer) error { return json.NewEncoder(w).Encode(f) }

// ReadAnswers reads an AnswerFile for a set.
func ReadAnswers(set *corpus.Set, path string) (a Answers, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return a, err
	}
	var f AnswerFile
	if err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &f); err == nil {
		a, err = f.For(set)
	}
	if err != nil {
		return a, fmt.Errorf("%s: %w", path, err)
	}
	return a, nil
}
