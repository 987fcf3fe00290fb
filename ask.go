package thence

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"

	"thence/document"
	"thence/internal/ask"
	"thence/internal/english/segment"
	"thence/internal/pipeline"
)

// Ask analyses a text as Analyze does, and answers questions about its events
// and their times, such as "What happened before the fire?". The result's
// Answers are in the order asked, and agree with its Timeline.
//
// There must be from 1 to 200 questions, of up to 500 characters each. One that
// the text does not answer is no error: its answer has the kind
// [document.AnswerUnknown].
func (m *Model) Ask(ctx context.Context, in Input, questions ...string) (*document.Document, error) {
	questions = slices.Concat(in.Questions, questions)
	if err := ask.Check(questions); err != nil {
		return nil, err
	}
	doc, err := m.Analyze(ctx, in)
	if err != nil {
		return nil, err
	}
	if doc.Answers, err = pipeline.Answer(ctx, m.network, *doc, questions); err != nil {
		return nil, err
	}
	return doc, nil
}

// Answer is like Ask for a document that Analyze has made, or that was read back
// from its JSON. It leaves the document as it is, so it may be asked again. The
// model remembers what it was last asked about, which makes that quicker.
func (m *Model) Answer(ctx context.Context, doc *document.Document, questions ...string) ([]document.Answer, error) {
	merged, err := m.AnswerMerged(ctx, []*document.Document{doc}, questions...)
	return merged.Answers, err
}

// AnswerMerged is like Answer for the one chronology that [Merge] makes of the
// documents, so it can relate events that no one document tells together.
func (m *Model) AnswerMerged(ctx context.Context, docs []*document.Document, questions ...string) (document.MergedAnswers, error) {
	merged := document.MergedAnswers{Documents: docs}
	if err := ask.Check(questions); err != nil {
		return merged, err
	}
	asked, err := m.prepare(docs)
	if err != nil {
		return merged, err
	}
	defer m.asked.Store(asked)
	merged.Answers, err = asked.Answer(ctx, questions)
	return merged, err
}

// prepared is an Asker, with its own copies of the documents that it was made for.
type prepared struct {
	*pipeline.Asker
	docs []*document.Document
}

// prepare takes the model's last Asker out of other goroutines' reach, or makes a new one.
func (m *Model) prepare(docs []*document.Document) (p *prepared, err error) {
	if last := m.asked.Swap(nil); last != nil && slices.EqualFunc(last.docs, docs, readsAlike) {
		return last, nil
	}
	p = new(prepared)
	for _, doc := range docs {
		if !isAnalysed(doc) {
			return nil, errors.New("the document has not been analysed: its timeline must list each of its events once")
		}
		own := *doc
		own.Sentences = unparsedCopied(doc.Sentences)
		own.Events, own.Times, own.Relations, own.Lines = slices.Clone(doc.Events), slices.Clone(doc.Times), slices.Clone(doc.Relations), slices.Clone(doc.Lines)
		own.Timeline = slices.Clone(doc.Timeline)
		for i, group := range own.Timeline {
			own.Timeline[i] = slices.Clone(group)
		}
		p.docs = append(p.docs, &own)
	}
	p.Asker, err = pipeline.NewAsker(m.network, p.docs...)
	return p, err
}

func readsAlike(a, b *document.Document) bool {
	return a.Text == b.Text && a.Date == b.Date && a.DateOrder == b.DateOrder && slices.Equal(a.Times, b.Times) && slices.Equal(a.Relations, b.Relations) &&
		reflect.DeepEqual(a.Events, b.Events) && reflect.DeepEqual(a.Timeline, b.Timeline) && reflect.DeepEqual(a.Lines, b.Lines)
}

func isAnalysed(doc *document.Document) bool {
	listed, events := slices.Concat(doc.Timeline...), slices.Sorted(maps.Keys(doc.EventsByID()))
	slices.Sort(listed)
	return slices.Equal(listed, events) && (segment.HasWord(doc.Text) || !slices.ContainsFunc(doc.Events, func(e document.Event) bool { return !e.Pinned.Added }))
}

// unparsedCopied copies the sentences that JSON gave, which have no trees until a question needs them.
func unparsedCopied(sentences []document.Sentence) []document.Sentence {
	sentences = slices.Clone(sentences)
	for i, s := range sentences {
		if s[0].POS == "" {
			sentences[i] = slices.Clone(s)
		}
	}
	return sentences
}
