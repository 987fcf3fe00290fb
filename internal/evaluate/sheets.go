package evaluate

import (
	"context"
	"io"
	"runtime"
	"slices"

	"thence/internal/ask"
	"thence/internal/corpus"
	"thence/internal/model"
	"thence/internal/nn"
	"thence/internal/pipeline"
	"thence/internal/progress"
	"thence/internal/segment"
	"thence/internal/syntax"
)

// A Sheet is a bundle for TDN, with the gold question or link behind each member.
type Sheet struct {
	model.Bundle
	Document string
	Asked    []corpus.Question // the members after these are only company
	Links    []corpus.Link
}

// Only returns a sheet of some of the members.
func (s Sheet) Only(members []int) Sheet {
	part := Sheet{Bundle: s.Bundle.Only(members), Document: s.Document}
	for _, i := range members {
		if s.Links != nil {
			part.Links = append(part.Links, s.Links[i])
		} else {
			part.Asked = append(part.Asked, s.Asked[i])
		}
	}
	return part
}

// Alone returns a sheet for each member of the sheets.
func Alone(sheets []Sheet) (lone []Sheet) {
	for _, s := range sheets {
		for i := range s.Questions {
			lone = append(lone, s.Only([]int{i}))
		}
	}
	return lone
}

// Sheets poses the documents' contrast groups, or their pairs of events, to a
// model that has TDN. Progress goes to log, which may be nil.
func Sheets(ctx context.Context, m *model.Model, documents []*corpus.Document, log io.Writer) ([]Sheet, error) {
	return poser{model: m, reader: pipeline.NewReader(m)}.all(ctx, documents, log)
}

type poser struct {
	model  *model.Model
	reader *pipeline.Reader
	builds bool // a bundle for each question, as ask does
}

func (p poser) all(ctx context.Context, documents []*corpus.Document, log io.Writer) (sheets []Sheet, err error) {
	bar, pose := progress.New(log, "reading", int64(len(documents))), p.questions
	defer bar.Close()
	if p.model.Config.Pairs != nil {
		pose = p.pairs
	}
	for i, d := range documents {
		more, err := pose(ctx, d)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, more...)
		bar.Set(int64(i+1), "")
	}
	return sheets, nil
}

func (p poser) questions(ctx context.Context, d *corpus.Document) (sheets []Sheet, err error) {
	for _, passage := range d.Passages {
		sentences, err := p.reader.Sentences(ctx, passage.Text)
		if err != nil {
			return nil, err
		}
		groups := passage.Bundles
		if p.builds {
			groups = slices.Collect(slices.Chunk(slices.Concat(groups...), 1))
		}
		for _, group := range groups {
			texts, err := p.texts(ctx, group)
			if err != nil {
				return nil, err
			}
			bundles, err := p.reader.Pose(ctx, sentences, texts)
			if err != nil {
				return nil, err
			}
			for _, b := range bundles {
				sheets = append(sheets, Sheet{Bundle: b, Document: d.ID, Asked: group})
			}
		}
	}
	return sheets, nil
}

func (p poser) texts(ctx context.Context, group corpus.Bundle) (texts []string, err error) {
	if p.builds {
		words := segment.Split(group[0].Text)
		if _, err := pipeline.Read(ctx, p.model.Parser, words); err != nil {
			return nil, err
		}
		return ask.Bundle(group[0].Text, slices.Concat(words...)), nil
	}
	for _, q := range group {
		texts = append(texts, q.Text)
	}
	return texts, nil
}

// pairs bundles the links that span the same sentences and have the same first event.
func (p poser) pairs(ctx context.Context, d *corpus.Document) (sheets []Sheet, err error) {
	sentences, err := p.reader.Sentences(ctx, d.Text)
	if err != nil {
		return nil, err
	}
	at := map[string]syntax.Range{}
	for _, e := range d.Events {
		at[e.ID] = syntax.Locate(sentences, e.Span)
	}
	type key struct {
		lo, hi int
		first  string
	}
	var keys []key
	groups := map[key][]corpus.Link{}
	for _, link := range d.Links {
		if a, b := at[link.From].Sentence, at[link.To].Sentence; link.JoinsEvents() {
			k := key{min(a, b), max(a, b) + 1, link.From}
			if groups[k] = append(groups[k], link); len(groups[k]) == 1 {
				keys = append(keys, k)
			}
		}
	}
	starts := syntax.Starts(sentences)
	for _, k := range keys {
		word := func(id string) int { return starts[at[id].Sentence] - starts[k.lo] + at[id].First }
		links := groups[k]
		pairs := make([][2]int, len(links))
		for i, link := range links {
			pairs[i] = [2]int{word(link.From), word(link.To)}
		}
		for _, b := range p.model.PosePairs(syntax.Join(sentences[k.lo:k.hi]), pairs) {
			sheets, links = append(sheets, Sheet{Bundle: b, Document: d.ID, Links: links[:len(b.Questions)]}), links[len(b.Questions):]
		}
	}
	return sheets, nil
}

// A Deliberation gives TDN's final logits for a bundle, as Model.Deliberate does.
type Deliberation func(*nn.Tape, model.Bundle) *nn.Tensor

// each calls use with the logits of every sheet.
func (deliberate Deliberation) each(ctx context.Context, sheets []Sheet, log io.Writer, use func(Sheet, *nn.Tensor)) error {
	bar := progress.New(log, "answering", int64(len(sheets)))
	defer bar.Close()
	t := nn.NewTape(nn.Mode{Threads: runtime.GOMAXPROCS(0)})
	for i, s := range sheets {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		use(s, deliberate(t, s.Bundle))
		t.Release()
		bar.Set(int64(i+1), "")
	}
	return nil
}

// Answer returns the words that answer the sheets' questions.
func (deliberate Deliberation) Answer(ctx context.Context, sheets []Sheet, log io.Writer) (corpus.Predictions, error) {
	answers := corpus.Predictions{}
	return answers, deliberate.each(ctx, sheets, log, func(s Sheet, logits *nn.Tensor) {
		for i, q := range s.Asked {
			for w, word := range s.Passage {
				if nn.ArgMax(logits.Row(i*len(s.Passage)+w)) == 1 {
					answers[q.ID] = append(answers[q.ID], word.Span)
				}
			}
		}
	})
}

// Label returns the labels that m gives to the pairs of a set's sheets.
func (deliberate Deliberation) Label(ctx context.Context, m *model.Model, set *corpus.Set, sheets []Sheet, log io.Writer) (Predictions, error) {
	x, predictions := exam{model: m, set: set}, Predictions{}
	return predictions, deliberate.each(ctx, sheets, log, func(s Sheet, logits *nn.Tensor) {
		for i, link := range s.Links {
			predictions[Place{s.Document, link.From, link.To}] = x.likeliest(nn.Probabilities(logits.Row(i)))
		}
	})
}

// runTDN is Run for TDN on pairs.
func runTDN(ctx context.Context, m *model.Model, set *corpus.Set, log io.Writer) (*Result, error) {
	sheets, err := Sheets(ctx, m, set.Documents, log)
	if err != nil {
		return nil, err
	}
	predictions, err := Deliberation(m.Deliberate).Label(ctx, m, set, sheets, log)
	return Of(set, predictions), err
}
