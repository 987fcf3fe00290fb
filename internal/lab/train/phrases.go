package train

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"slices"

	"thence/internal/lab/labels"
	"thence/internal/model/match"
	"thence/internal/nn"
)

// A matchCourse teaches a matcher which candidate a phrase means.
type matchCourse struct {
	*run
	matcher   *match.Model
	thesaurus *thesaurus
	riddles   []*riddle
	steps     [][]*riddle
	// The judge learns from riddles that the words' phase never sees, so that it
	// knows how far to trust that phase on a new text.
	heldOut, dev []*riddle
	trials       []trial // of heldOut, once the words have been learned
}

// The phases of the course.
const (
	kindsPhase = iota
	wordsPhase
	judgePhase
)

// A trial is a hearing, with the place of the right answer among its logits.
type trial struct {
	match.Hearing
	right int // -1 if it was not heard
}

// preparePhrases teaches the phrases of questions, against the labelled lines.
func (r *run) preparePhrases(ctx context.Context) (err error) {
	if err := r.loadFrom(); err != nil {
		return err
	}
	c := &matchCourse{run: r}
	riddles, err := c.load("train")
	if err == nil && r.recipe.Selection.Corpus != "" {
		c.dev, err = c.load("dev")
	}
	if err != nil {
		return err
	}
	if err := c.plan(riddles); err != nil || r.recipe.Matcher.Rank == 0 {
		return err
	}
	pretrained, err := loadBase(ctx, EncoderRecipe{Name: cmp.Or(r.recipe.Encoder.Name, r.model.Config.Base), SHA256: r.recipe.Encoder.SHA256}, new(nn.Params), r.log)
	if err != nil {
		return err
	}
	return r.model.Finder.Restore(pretrained.encoder)
}

func (c *matchCourse) load(split string) (riddles []*riddle, err error) {
	docs, err := labels.Load(c.dataDir, split)
	for i := range docs {
		if q := newRiddle(&docs[i]); len(q.phrases) > 0 && len(q.candidates) > 0 {
			riddles = append(riddles, q)
			c.noteData(docs[i].Text, q.phrases, q.meant)
		}
	}
	return riddles, err
}

// plan makes c the run's course, in which a new matcher learns from the riddles.
func (c *matchCourse) plan(riddles []*riddle) error {
	const oneIn, mostHeldOut = 8, 350
	c.thesaurus, c.data = newThesaurus(), crc32.Update(c.data, crc32.IEEETable, []byte(kindsText))
	rng := rand.New(rand.NewPCG(c.recipe.Seed, 0))
	rng.Shuffle(len(riddles), func(i, j int) { riddles[i], riddles[j] = riddles[j], riddles[i] })
	held := min(len(riddles)/oneIn, mostHeldOut)
	c.heldOut, c.riddles = riddles[:held], riddles[held:]
	words := func(q *riddle) int { return len(slices.Concat(q.phrases...)) }
	var turns []turn[*riddle]
	for _, q := range c.riddles {
		c.thesaurus.meet(q)
		turns = append(turns, epochTurns(c.run, rng, func() []*riddle { return []*riddle{q} }, words)...)
	}
	if c.steps = intoSteps(turns, c.recipe.Training.StepTokens); len(c.steps) == 0 || len(c.heldOut) == 0 || len(c.thesaurus.others) == 0 {
		return errors.New("the recipe's data and epochs come to too few examples")
	}
	say(c.log, "%d documents, in three phases of %d steps", len(riddles), len(c.steps))
	config := c.recipe.Matcher
	config.Kinds, config.Matters = len(c.thesaurus.kinds)+1, len(c.thesaurus.matters)+1
	c.course, c.addition = c, new(nn.Params)
	c.model.Finder = c.model.NewMatcher(config, c.addition, c.addition.Random(c.recipe.Seed))
	c.matcher = c.model.Finder.Model
	c.prepareOptimiser()
	return nil
}

func (c *matchCourse) size() (phases, steps int) { return judgePhase + 1, len(c.steps) }

func (c *matchCourse) documents() (ids []string) {
	for _, q := range slices.Concat(c.riddles, c.heldOut) {
		ids = append(ids, q.document)
	}
	return ids
}

func (c *matchCourse) teach(t *nn.Tape, phase, step int, rng *rand.Rand) {
	const wordsPerPhrase = 5
	size := max(1, c.recipe.Training.StepTokens/wordsPerPhrase) // about how many phrases a step has
	learn := func(name string, loss *nn.Tensor, count int) {
		c.losses.add(name, loss.Data[0], count)
		t.Backward(t.Scale(loss, 1/float32(size)))
	}
	switch phase {
	case kindsPhase:
		wordings, kinds, matters := make([]match.Wording, 2*size), make([]int, 2*size), make([]int, 2*size)
		for i := range wordings {
			wordings[i], kinds[i], matters[i] = c.thesaurus.drill(rng)
		}
		kindLogits, matterLogits := c.matcher.Classify(t, wordings)
		learn("kind", t.Add(t.CrossEntropy(kindLogits, kinds), t.CrossEntropy(matterLogits, matters)), len(wordings))
	case wordsPhase:
		for _, q := range c.enriched(c.steps[step], rng) {
			learn("words", t.ChoiceLoss(q.sit(t, c.matcher)), len(q.phrases))
		}
	default:
		if c.trials == nil {
			c.trials = slices.DeleteFunc(c.hear(c.enriched(c.heldOut, rand.New(rand.NewPCG(c.recipe.Seed, 1)))), func(t trial) bool { return t.right < 0 })
		}
		trials := make([]trial, size)
		for i := range trials {
			trials[i] = pick(c.trials, rng)
		}
		learn("judge", t.ChoiceLoss(c.judge(t, trials)), size)
	}
}

// enriched returns a variant of each riddle, and some that are made up.
func (c *matchCourse) enriched(riddles []*riddle, rng *rand.Rand) (all []*riddle) {
	for _, q := range riddles {
		v := q.varied(rng, pick(c.riddles, rng))
		if all = append(all, v); rng.IntN(3) == 0 {
			c.thesaurus.plant(rng, v)
		}
		if rng.IntN(2) == 0 {
			all = append(all, c.thesaurus.invent(rng))
		}
	}
	return slices.DeleteFunc(all, func(q *riddle) bool { return len(q.phrases) == 0 })
}

// sit returns the logits of the words' phase, and a choice among them for each phrase.
func (r *riddle) sit(t *nn.Tape, m *match.Model) (*nn.Tensor, []nn.Choice) {
	index, done := m.Index(r.candidates), 0
	queries, choices := make([]match.Query, len(r.phrases)), make([]nn.Choice, len(r.phrases))
	for i, phrase := range r.phrases {
		queries[i] = index.Shortlist(t, phrase)
		among := queries[i].Among
		right := slices.Index(among, r.meant[i])
		if right < 0 {
			right = len(among)
		}
		choices[i] = nn.Choice{Run: nn.Run{Lo: done, Hi: done + len(among) + 1}, Right: []int{right}, Weight: 1}
		done = choices[i].Hi
	}
	return index.Logits(t, queries...), choices
}

func (c *matchCourse) hear(riddles []*riddle) (trials []trial) {
	for _, q := range riddles {
		index := c.matcher.Index(q.candidates)
		for i, phrase := range q.phrases {
			h := index.Hear(phrase)
			trials = append(trials, trial{h, slices.Index(append(slices.Clone(h.Among), labels.Missing), q.meant[i])})
		}
	}
	return trials
}

func (c *matchCourse) judge(t *nn.Tape, trials []trial) (*nn.Tensor, []nn.Choice) {
	hearings, choices, done := make([]match.Hearing, len(trials)), make([]nn.Choice, len(trials)), 0
	for i, trial := range trials {
		hearings[i], choices[i] = trial.Hearing, nn.Choice{Run: nn.Run{Lo: done, Hi: done + len(trial.Among) + 1}, Right: []int{trial.right}, Weight: 1}
		done = choices[i].Hi
	}
	return c.matcher.Judge(t, hearings...), choices
}

// check returns the share, in percent, of dev's phrases for which a phase picks the
// labelled happening or none. The kinds have no labels there.
func (c *matchCourse) check(ctx context.Context, phase int) (float64, error) {
	var asked, right, told, found float64
	count := func(logits []float32, meant int, isTold bool) {
		if asked++; nn.ArgMax(logits) == meant {
			right++
		}
		if isTold {
			if told++; nn.ArgMax(logits[:len(logits)-1]) == meant {
				found++
			}
		}
	}
	if phase == kindsPhase {
		return float64(c.done), nil // The latest state is the best.
	}
	for _, q := range c.dev {
		t := nn.NewTape(nn.Mode{Threads: c.threads})
		var logits *nn.Tensor
		var choices []nn.Choice
		if phase == wordsPhase {
			logits, choices = q.sit(t, c.matcher)
		} else {
			logits, choices = c.judge(t, c.hear([]*riddle{q}))
		}
		for i, choice := range choices {
			count(logits.Data[choice.Lo:choice.Hi], choice.Right[0], q.meant[i] != labels.Missing)
		}
		t.Release()
	}
	say(c.log, "dev: %.1f%% of phrases are right; the best candidate is right for %.1f%% of those that have one", 100*right/cmp.Or(asked, 1), 100*found/cmp.Or(told, 1))
	return 100 * right / cmp.Or(asked, 1), ctx.Err()
}
