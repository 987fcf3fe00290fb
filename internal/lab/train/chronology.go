package train

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"thence/internal/english/syntax"
	"thence/internal/lab/evaluate"
	"thence/internal/lab/labels"
	"thence/internal/model/chronicle"
	"thence/internal/nn"
	"thence/internal/pipeline"
)

// chronologies is the corpus of documents with labelled happenings.
const chronologies = "chronologies"

// A chronologyCourse teaches the heads that read a chronology. The encoder does
// not change, so each document is encoded once. A step is a few documents.
type chronologyCourse struct {
	*run
	steps [][]*story
	dev   []*story
}

func (r *run) prepareChronology(ctx context.Context) (err error) {
	if err := r.loadFrom(); err != nil {
		return err
	}
	params := new(nn.Params)
	r.model.Chronicler = r.model.NewChronicler(r.recipe.Chronology, params, params.Random(r.recipe.Seed))

	c, source := &chronologyCourse{run: r}, slices.Collect(maps.Values(r.recipe.Data))[0]
	stories, err := c.load(ctx, "train", cmp.Or(source.Share, 1))
	if err == nil && r.recipe.Selection.Corpus != "" {
		c.dev, err = c.load(ctx, "dev", 1)
	}
	if err != nil {
		return err
	}
	var epoch []*story
	for _, s := range stories {
		// Short texts are a thirtieth of the words, and most of what people try first.
		for range 1 + chronicle.Flag(s.Genre == "short") {
			epoch = append(epoch, s)
		}
	}
	if c.steps, err = planEpochs(r, rand.New(rand.NewPCG(r.recipe.Seed, 0)), func() []*story { return epoch }, (*story).Len); err != nil {
		return err
	}
	say(r.log, "%d documents, in %d steps", len(stories), len(c.steps))
	r.course = c
	r.prepareOptimiser()
	return nil
}

// load reads a share of a split, evenly over the genres.
func (c *chronologyCourse) load(ctx context.Context, split string, share float64) ([]*story, error) {
	all, err := labels.Load(c.dataDir, split)
	if err != nil {
		return nil, err
	}
	var kept []*labels.Document
	for i := range all {
		if int(float64(i+1)*share) > int(float64(i)*share) {
			kept = append(kept, &all[i])
			c.noteData(all[i].Text, len(all[i].Happenings))
		}
	}
	stories, cache := make([]*story, len(kept)), newEncodings(c.model, c.recipe.Memory.CacheDir)
	err = pipeline.InGroups(ctx, len(kept), c.log, "reading "+split, func(ctx context.Context, lo, hi int) error {
		for i := lo; i < hi; i++ {
			doc, err := evaluate.AsRead(ctx, kept[i])
			if err != nil {
				return err
			}
			r, err := cache.read(ctx, pipeline.Split(doc, pipeline.Options{}))
			if err != nil {
				return err
			}
			r.FindMentions(doc)
			text, err := r.Draft(ctx, doc)
			if err != nil {
				return err
			}
			stories[i] = newStory(kept[i], text.Passage(0, len(doc.Sentences), syntax.Starts(doc.Sentences)))
		}
		return nil
	})
	return stories, err
}

func (c *chronologyCourse) size() (phases, steps int) { return 1, len(c.steps) }

func (c *chronologyCourse) documents() (ids []string) {
	for _, s := range slices.Concat(c.steps...) {
		ids = append(ids, s.ID)
	}
	return ids
}

func (c *chronologyCourse) teach(t *nn.Tape, _, step int, _ *rand.Rand) {
	const wordsPerHappening = 25 // which gives a step's loss about the size of one label's
	for _, s := range c.steps[step] {
		var losses []*nn.Tensor
		for _, e := range s.exercises(t, c.model.Chronicler.Model) {
			loss := e.loss(t)
			c.losses.add(e.head, loss.Data[0], e.size())
			losses = append(losses, loss)
		}
		t.Backward(t.Scale(t.Add(losses...), wordsPerHappening/float32(c.recipe.Training.StepTokens)))
	}
}

// check returns the chance, in percent, that the heads give to all the labels
// of a typical tenth of a happening. It logs how often each head is right.
func (c *chronologyCourse) check(ctx context.Context, _ int) (float64, error) {
	type tally struct{ loss, right, asked float64 }
	tallies, loss, happenings := map[string]tally{}, 0.0, 0
	for _, s := range c.dev {
		t := nn.NewTape(nn.Mode{Threads: c.threads})
		for _, e := range s.exercises(t, c.model.Chronicler.Model) {
			sum, own := tallies[e.head], float64(e.loss(t).Data[0])
			for _, choice := range e.choices {
				if sum.asked++; slices.Contains(choice.Right, nn.ArgMax(e.scores.Data[choice.Lo:choice.Hi])) {
					sum.right++
				}
			}
			sum.loss, loss = sum.loss+own, loss+own
			tallies[e.head] = sum
		}
		happenings += len(s.Happenings)
		t.Release()
	}
	var parts []string
	for _, head := range slices.Sorted(maps.Keys(tallies)) {
		sum := tallies[head]
		if sum.asked > 0 {
			head += fmt.Sprintf(" %.1f%%", 100*sum.right/sum.asked)
		}
		parts = append(parts, fmt.Sprintf("%s (%.3f)", head, sum.loss/float64(happenings)))
	}
	say(c.log, "dev, right (and loss for each happening): %s", strings.Join(parts, ", "))
	return 100 * math.Exp(-loss/float64(10*max(1, happenings))), ctx.Err()
}
