package evaluate

import (
	"context"
	"io"
	"slices"

	"thence/internal/ask"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/lab/corpus"
	"thence/internal/model"
	"thence/internal/pipeline"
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
	return poser{model: m}.all(ctx, documents, log)
}

type poser struct {
	model  *model.Model
	builds bool // a bundle for each question, as ask does
	reader *pipeline.Reader
}

func (p poser) all(ctx context.Context, documents []*corpus.Document, log io.Writer) ([]Sheet, error) {
	sheets, pose := make([][]Sheet, len(documents)), poser.questions
	if p.model.Config.Pairs != nil {
		pose = poser.pairs
	}
	err := pipeline.InGroups(ctx, len(documents), log, "reading", func(ctx context.Context, lo, hi int) error {
		own := poser{p.model, p.builds, pipeline.NewReader(p.model)}
		err := own.reader.Prepare(ctx, askedTexts(documents[lo:hi])...)
		for i := lo; i < hi && err == nil; i++ {
			sheets[i], err = pose(own, ctx, documents[i])
		}
		return err
	})
	return slices.Concat(sheets...), err
}

// askedTexts returns the passages of documents, and their questions.
func askedTexts(documents []*corpus.Document) (texts []string) {
	for _, p := range passagesOf(&corpus.Set{Documents: documents}) {
		texts = append(texts, p.Text)
		for _, q := range slices.Concat(p.Bundles...) {
			texts = append(texts, q.Text)
		}
	}
	return texts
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
		return ask.Bundle(p.model.Parser.Forms.Model, group[0].Text, slices.Concat(words...)), nil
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
