package train

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"thence/document"
	"thence/internal/lab/corpus"
	"thence/internal/model"
	"thence/internal/model/mulco"
	"thence/internal/pipeline"
)

// opinions are a teacher's, by the name of the scheme.
type opinions map[string][]pipeline.PairOdds

// notes are a document's own labels, with a teacher's where it has none.
type notes struct {
	Sentences []document.Sentence
	Events    []document.Event
	Times     []document.Time
	Opinions  opinions
}

// haveAnnotated gives each document the layers that it has nothing of (trees,
// events and times), and opinions on the pairs that it leaves unlabelled.
func (r *run) haveAnnotated(ctx context.Context, s *source) error {
	all, err := remembered(r, s.Teacher, checksum([]source{*s}, 0), func(teacher *model.Model) ([]notes, error) {
		if err := r.canLearnFrom(teacher); err != nil {
			return nil, err
		}
		all := make([]notes, len(s.documents))
		return all, readEach(ctx, teacher, s.documents, r.log, "labelling "+s.Corpora[0], func(ctx context.Context, i int, reading *pipeline.Reading) (err error) {
			all[i], err = annotate(ctx, reading, s.documents[i])
			return err
		})
	})
	if err != nil {
		return err
	}
	s.opinions = map[*corpus.Document]opinions{}
	for i, d := range s.documents {
		d.HasEvents, d.HasTimes = d.HasEvents || len(d.Events) == 0, d.HasTimes || len(d.Times) == 0
		d.Sentences, d.Events, d.Times, s.opinions[d] = all[i].Sentences, all[i].Events, all[i].Times, all[i].Opinions
	}
	return nil
}

func (r *run) canLearnFrom(teacher *model.Model) error {
	if teacher.MulCo == nil {
		return errors.New(`it knows only questions: task = "pipeline" needs a teacher that makes timelines`)
	}
	for _, ours := range r.model.MulCo.Schemes {
		differs := func(s mulco.Scheme) bool { return s.Name == ours.Name && !slices.Equal(s.Labels, ours.Labels) }
		if slices.ContainsFunc(teacher.MulCo.Schemes, differs) {
			return fmt.Errorf("it has other labels for the scheme %q than the recipe's data", ours.Name)
		}
	}
	return nil
}

func annotate(ctx context.Context, reading *pipeline.Reading, gold *corpus.Document) (n notes, err error) {
	doc := &document.Document{Text: gold.Text, Date: gold.Date}
	reading.FindMentions(doc)
	if gold.HasEvents || len(gold.Events) > 0 {
		doc.Events = gold.Events
	}
	if gold.HasTimes || len(gold.Times) > 0 {
		doc.Times = gold.Times
	}
	n = notes{Sentences: gold.Sentences, Events: doc.Events, Times: doc.Times}
	if gold.Sentences == nil {
		n.Sentences = reading.Sentences
	}
	n.Opinions, err = reading.AllOdds(ctx, doc)
	n.Opinions.yieldToDates(doc)
	n.Opinions.yieldTo(gold.Links)
	return n, err
}

// yieldTo drops each opinion on a pair that has a label of its scheme.
func (o opinions) yieldTo(links []corpus.Link) {
	labelled := map[[3]string]bool{}
	for _, l := range links {
		labelled[[3]string{l.Scheme, l.From, l.To}], labelled[[3]string{l.Scheme, l.To, l.From}] = true, true
	}
	for scheme := range o {
		o[scheme] = slices.DeleteFunc(o[scheme], func(p pipeline.PairOdds) bool { return labelled[[3]string{scheme, p.From, p.To}] })
	}
}
