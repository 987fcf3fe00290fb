// Package evaluate scores a model on one split of a corpus, on every task that
// the corpus has labels for.
package evaluate

import (
	"context"
	"fmt"
	"io"
	"slices"

	"thence/document"
	"thence/internal/corpus"
	"thence/internal/model"
	"thence/internal/model/mulco"
	"thence/internal/nn"
	"thence/internal/pipeline"
	"thence/internal/progress"
	"thence/internal/score"
	"thence/internal/segment"
	"thence/internal/syntax"
)

// A Result holds a model's predictions on a corpus, and their scores.
type Result struct {
	set     *corpus.Set
	parsing score.Parsing
	events  score.Events
	times   score.Times
	// gold and predicted are the labels of the pairs of events.
	gold, predicted []corpus.Label
	byPair          map[pairKey]corpus.Label
}

type pairKey struct{ document, from, to string }

// Run runs a model over a set. Parsing is scored on gold words, events and
// times from raw text, and pairs on gold events and times. Progress goes to
// log, which may be nil.
func Run(ctx context.Context, m *model.Model, set *corpus.Set, log io.Writer) (*Result, error) {
	scheme := slices.IndexFunc(m.MulCo.Schemes, func(s mulco.Scheme) bool { return s.Name == set.Scheme })
	if scheme < 0 && set.Scheme != "" {
		return nil, fmt.Errorf("the model was not trained on the labels of %s (scheme %q)", set.Name, set.Scheme)
	}
	result := &Result{set: set, byPair: map[pairKey]corpus.Label{}}
	bar := progress.New(log, set.Name+" "+set.Split, int64(len(set.Documents)))
	defer bar.Close()
	for i, gold := range set.Documents {
		bar.Set(int64(i), "")
		reading, err := pipeline.Read(ctx, m, wordsOf(gold))
		if err != nil {
			return nil, err
		}
		found := result.addTagging(gold, reading)
		if scheme >= 0 {
			if err := result.addPairs(gold, found, reading, m.MulCo.Schemes[scheme], scheme); err != nil {
				return nil, fmt.Errorf("%s: %w", gold.ID, err)
			}
		}
	}
	bar.Set(int64(len(set.Documents)), "")
	return result, nil
}

// wordsOf returns the words of a document, with none of their gold labels.
func wordsOf(gold *corpus.Document) []syntax.Sentence {
	if gold.Sentences == nil {
		return segment.Split(gold.Text)
	}
	sentences := make([]syntax.Sentence, len(gold.Sentences))
	for i, s := range gold.Sentences {
		for _, w := range s {
			sentences[i] = append(sentences[i], syntax.Word{Span: w.Span, Text: w.Text})
		}
	}
	return sentences
}

func (r *Result) addTagging(gold *corpus.Document, reading *pipeline.Reading) (found *document.Document) {
	for i, tree := range gold.Sentences {
		r.parsing.Add(tree, reading.Sentences[i])
	}
	found = &document.Document{Text: gold.Text, Date: gold.Date}
	reading.FindMentions(found)
	if gold.HasEvents {
		r.events.Add(gold.Events, found.Events)
	}
	if gold.HasTimes {
		r.times.Add(gold.Times, found.Times)
	}
	return found
}

func (r *Result) addPairs(gold *corpus.Document, found *document.Document, reading *pipeline.Reading, scheme mulco.Scheme, head int) error {
	var pairs []pipeline.Pair
	for _, link := range gold.Links {
		if link.JoinsEvents() {
			pairs, r.gold = append(pairs, pipeline.Pair{From: link.From, To: link.To}), append(r.gold, link.Label)
		}
	}
	if len(pairs) == 0 {
		return nil
	}
	given := &document.Document{Text: gold.Text, Date: gold.Date, Events: gold.Events, Times: gold.Times}
	if !gold.HasTimes {
		given.Times = found.Times
	}
	t := nn.NewTape(nn.Mode{})
	defer t.Release()
	odds, err := reading.Relate(t, given, 0, len(reading.Sentences), pairs)
	if err != nil {
		return err
	}
	for i, p := range pairs {
		label := corpus.Label(scheme.Labels[nn.ArgMax(odds[head][i])])
		r.predicted, r.byPair[pairKey{gold.ID, p.From, p.To}] = append(r.predicted, label), label
	}
	return nil
}

// WritePredictions writes the predicted labels in the layout of the corpus's own label file.
func (r *Result) WritePredictions(w io.Writer) error {
	return r.set.WritePredictions(w, func(d *corpus.Document, link corpus.Link) corpus.Label {
		return r.byPair[pairKey{d.ID, link.From, link.To}]
	})
}
