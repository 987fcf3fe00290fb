package train

import (
	"context"
	"slices"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/lab/corpus"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/model/mulco"
	"thence/internal/nn"
	"thence/internal/pipeline"
	"thence/internal/progress"
)

// A text is a document with labelled pairs, ready for MulCo.
type text struct {
	id       string
	passage  mulco.Passage
	features *nn.Tensor // a row for each word, if the graphs need them
	units    []unit
	links    []placedLink
}

// A unit is a window that holds an end of some link.
type unit struct {
	model.Window
	firstWord, words int
}

// A placedLink knows the units of its ends. The creation time counts as lying
// with the other end.
type placedLink struct {
	corpus.Link
	units [2]int
}

// texts prepares those of the documents that have links within the recipe's distances.
func (c *pairCourse) texts(ctx context.Context, what string, documents []*corpus.Document) ([]*text, error) {
	bar := progress.New(c.log, "reading "+what, int64(len(documents)))
	defer bar.Close()
	var texts []*text
	for i, gold := range documents {
		if len(gold.Links) > 0 {
			x, err := c.read(ctx, gold)
			if err != nil {
				return nil, err
			}
			if len(x.links) > 0 {
				texts = append(texts, x)
			}
		}
		bar.Set(int64(i+1), "")
	}
	return texts, nil
}

func (c *pairCourse) read(ctx context.Context, gold *corpus.Document) (*text, error) {
	doc := &document.Document{Text: gold.Text, Date: gold.Date, Events: gold.Events, Times: gold.Times}
	sentences, hasGraphs := segment.Split(gold.Text), c.model.MulCo.Method != mulco.TextOnly
	if !hasGraphs {
		flatten(sentences)
	} else if err := parse(ctx, doc, sentences, !gold.HasTimes); err != nil {
		return nil, err
	}
	x := &text{id: gold.ID, passage: pipeline.Passage(doc, sentences, 0, len(sentences))}
	x.place(gold.Links, c.model.Contexts(sentences), c.recipe.Training)
	if hasGraphs {
		var values []float32
		for _, alone := range c.model.Alone(sentences) {
			values = append(values, c.cache.features(alone).Data...)
		}
		x.features = nn.Constant(len(values)/c.model.Encoder.Hidden, c.model.Encoder.Hidden, values)
	}
	for _, u := range x.units {
		if c.model.MulCo.Method.ReadsText() && c.cache.frozen > 0 && !c.cache.onGPU && c.cache.room > 1<<20 && ctx.Err() == nil {
			c.cache.lower(u.Window) // now, so that the time of training is that of its steps
		}
	}
	return x, context.Cause(ctx)
}

// flatten stands in for a parse that nothing will read.
func flatten(sentences []document.Sentence) {
	for _, s := range sentences {
		for w := range s {
			s[w].Head = document.Root
		}
	}
}

// parse has the built-in model parse sentences, as it will for the trained one.
func parse(ctx context.Context, doc *document.Document, sentences []document.Sentence, findTimes bool) error {
	parser, err := builtin.Or("")
	if err != nil {
		return err
	}
	reading, err := pipeline.Read(ctx, parser, sentences)
	if err == nil && findTimes {
		found := &document.Document{Text: doc.Text, Date: doc.Date}
		reading.FindMentions(found)
		doc.Times = found.Times
	}
	return err
}

// place sets the links that lie within the distances, and the units that they need.
func (x *text) place(links []corpus.Link, windows []model.Window, s Settings) {
	spans := map[string]document.Span{}
	for _, e := range x.passage.Events {
		spans[e.ID] = e.Span
	}
	for _, time := range x.passage.Times {
		spans[time.ID] = time.Span
	}
	var windowOf, firstSentence []int
	for i, w := range windows {
		firstSentence, windowOf = append(firstSentence, len(windowOf)), append(windowOf, slices.Repeat([]int{i}, len(w.Sentences))...)
	}

	wanted, unitOf, order := map[int][]document.Span{}, map[int]int{}, []int{}
	for _, link := range links {
		ends := slices.DeleteFunc([]string{link.From, link.To}, func(id string) bool { return id == document.CreationTimeID })
		var at [2]syntax.Range
		for i := range at {
			at[i] = syntax.Locate(x.passage.Sentences, spans[ends[i%len(ends)]])
		}
		if gap := max(at[0].Sentence-at[1].Sentence, at[1].Sentence-at[0].Sentence); gap < s.MinDistance || s.MaxDistance >= 0 && gap > s.MaxDistance {
			continue
		}
		placed := placedLink{Link: link}
		for i, words := range at {
			w := windowOf[words.Sentence]
			if wanted[w] == nil {
				unitOf[w], order = len(order), append(order, w)
			}
			placed.units[i], wanted[w] = unitOf[w], append(wanted[w], x.passage.Sentences[words.Sentence][words.First:words.End].Span())
		}
		x.links = append(x.links, placed)
	}
	starts := syntax.Starts(x.passage.Sentences)
	for _, w := range order {
		first := starts[firstSentence[w]]
		x.units = append(x.units, unit{windows[w].Only(wanted[w]), first, starts[firstSentence[w]+len(windows[w].Sentences)] - first})
	}
}
