// Package evaluate scores a model on one split of a corpus, on every task that
// the corpus has labels for.
package evaluate

import (
	"context"
	"fmt"
	"io"
	"slices"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/lab/corpus"
	"thence/internal/lab/score"
	"thence/internal/model"
	"thence/internal/model/mulco"
	"thence/internal/model/relation"
	"thence/internal/nn"
	"thence/internal/pipeline"
	"thence/internal/progress"
	"thence/internal/solve/calibration"
)

// An outcome is how a model did on one document.
type outcome struct {
	parsing   score.Parsing
	events    score.Events
	times     score.Times
	answers   []answer
	order     score.Counts
	leaning   score.Counts // the classifier's, on the pairs of order
	trials    []calibration.Trial
	awareness score.Tally
	queries   score.Counts
	questions score.Questions
	marks     score.Marks // of a chronology
	lines     int
}

// An answer is the label that a model gave to a gold pair of events.
type answer struct {
	link      corpus.Link
	predicted relation.Label
	distance  int // in sentences
}

// An exam puts the documents of a set to a model.
type exam struct {
	model *model.Model
	set   *corpus.Set
	head  int // of the set's scheme, among the model's
	// synonyms has the set's name, if it has one, for each label of a head that
	// learned other names.
	synonyms []relation.Label
}

// Run runs a model over a set. Parsing is scored on gold words; events, times
// and awareness from raw text; pairs on gold events and times; and the timeline
// on gold events. Progress goes to log, which may be nil.
func Run(ctx context.Context, m *model.Model, set *corpus.Set, log io.Writer) (*Result, error) {
	x, err := newExam(m, set)
	if err != nil {
		return nil, err
	}
	x.explainSynonyms(log)
	if m.TDN != nil {
		return runTDN(ctx, m, set, log)
	}
	bar := progress.New(log, set.Name+" "+set.Split, int64(len(set.Documents)))
	defer bar.Close()
	outcomes := make([]outcome, len(set.Documents))
	for i, gold := range set.Documents {
		bar.Set(int64(i), "")
		if outcomes[i], err = x.take(ctx, gold); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", gold.ID, err)
		}
	}
	bar.Set(int64(len(set.Documents)), "")
	return newResult(set, outcomes), nil
}

// Head returns the place, among a model's schemes, of that of a set.
func Head(m *model.Model, set *corpus.Set) (int, error) {
	head := slices.IndexFunc(m.Schemes(), func(s mulco.Scheme) bool { return s.Name == set.Scheme })
	switch {
	case m.TDN != nil && m.Config.Pairs == nil:
		return 0, fmt.Errorf("trained on questions alone, and %s has none", set.Name)
	case set.Scheme == "":
		return 0, fmt.Errorf("trained on pairs alone, and %s has none", set.Name)
	case head < 0:
		return 0, fmt.Errorf("not trained on the labels of %s (scheme %q)", set.Name, set.Scheme)
	}
	has, wants := m.Schemes()[head].Labels, corpus.SchemeOf(set).Labels
	if set.Scheme == relation.SchemeOwn && !slices.Equal(slices.Sorted(slices.Values(has)), slices.Sorted(slices.Values(wants))) {
		return 0, fmt.Errorf("trained on the labels %q, but %s has %q", has, set.Name, wants)
	}
	return head, nil
}

func (x exam) take(ctx context.Context, gold *corpus.Document) (o outcome, err error) {
	if gold.Queries != nil && x.model.Tagger != nil {
		o.queries, err = queriesOf(ctx, x.model, gold)
		return o, err
	}
	reading, err := pipeline.Read(ctx, x.model, WordsOf(gold))
	if err != nil {
		return o, err
	}
	found := &document.Document{Text: gold.Text, Date: gold.Date}
	reading.FindMentions(found)
	var odds [][]float32
	if o.answers, odds, err = x.labelPairs(ctx, gold, found, reading); err != nil || x.set.Protocol != "" || x.model.Tagger == nil {
		return o, err // A protocol speaks of pairs alone, and a model without a tagger knows only those.
	}
	for i, tree := range gold.Sentences {
		o.parsing.Add(tree, reading.Sentences[i])
	}
	if gold.HasEvents {
		o.events.Add(gold.Events, found.Events)
	}
	if gold.HasTimes {
		o.times.Add(gold.Times, found.Times)
	}
	switch {
	case x.set.Scheme == relation.SchemeStart:
		o.leaning = x.leaning(o.answers, odds)
		o.order, o.trials, err = orderOf(ctx, x.model, gold)
	case gold.TLINKs != nil:
		o.awareness, err = awarenessOf(ctx, x.model, gold)
	}
	return o, err
}

// WordsOf returns the words of a document, with none of their gold labels.
func WordsOf(gold *corpus.Document) []document.Sentence {
	if gold.Sentences == nil {
		return segment.Split(gold.Text)
	}
	sentences := make([]document.Sentence, len(gold.Sentences))
	for i, s := range gold.Sentences {
		for _, w := range s {
			sentences[i] = append(sentences[i], document.Word{Span: w.Span, Text: w.Text})
		}
	}
	return sentences
}

func (x exam) labelPairs(ctx context.Context, gold *corpus.Document, found *document.Document, reading *pipeline.Reading) ([]answer, [][]float32, error) {
	var pairs []pipeline.Pair
	var answers []answer
	for _, link := range gold.Links {
		if link.JoinsEvents() {
			pairs, answers = append(pairs, pipeline.Pair{From: link.From, To: link.To}), append(answers, answer{link: link})
		}
	}
	if len(pairs) == 0 {
		return nil, nil, nil
	}
	given := &document.Document{Text: gold.Text, Date: gold.Date, Events: gold.Events, Times: gold.Times}
	if !gold.HasTimes {
		given.Times = found.Times
	}
	if err := reading.EncodeForPairs(ctx); err != nil {
		return nil, nil, err
	}
	t := nn.NewTape(nn.Mode{})
	defer t.Release()
	odds, err := reading.Relate(t, given, 0, len(reading.Sentences), pairs)
	if err != nil {
		return nil, nil, err
	}
	distance := distances(gold, reading.Sentences)
	for i, a := range answers {
		answers[i].predicted, answers[i].distance = x.likeliest(odds[x.head][i]), distance(a.link)
	}
	return answers, odds[x.head], nil
}

// leaning scores the likelier of before and after, on the pairs that are one of the two.
func (x exam) leaning(answers []answer, odds [][]float32) (c score.Counts) {
	labels := x.model.Schemes()[x.head].Labels
	for i, a := range answers {
		if gold := a.link.Label; gold == relation.Before || gold == relation.After {
			c.Gold, c.Predicted = c.Gold+1, c.Predicted+1
			if odds[i][slices.Index(labels, string(gold))] > odds[i][slices.Index(labels, string(gold.Inverse()))] {
				c.Correct++
			}
		}
	}
	return c
}

// likeliest chooses among the labels that the set can have.
func (x exam) likeliest(odds []float32) relation.Label {
	labels := x.model.Schemes()[x.head].Labels
	if vague := slices.Index(labels, string(relation.Vague)); vague >= 0 && x.set.Protocol == corpus.ProtocolMulCo {
		odds[vague] = -1
	}
	if x.synonyms != nil {
		for i, name := range x.synonyms {
			if name == "" {
				odds[i] = -1
			}
		}
		return x.synonyms[nn.ArgMax(odds)]
	}
	return relation.Label(labels[nn.ArgMax(odds)])
}
