package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/ask"
	"thence/internal/english/inflect"
	"thence/internal/english/segment"
	"thence/internal/lab/labels"
	"thence/internal/model/match"
	"thence/internal/nn"
)

// A matchCourse teaches a matcher which candidate a phrase means. A step is a
// few riddles.
type matchCourse struct {
	*run
	matcher *match.Model
	steps   [][]*riddle
	dev     []*riddle
}

// A riddle is some candidates, and phrases that each mean one of them or none.
type riddle struct {
	document   string
	candidates []match.Candidate
	phrases    [][]string
	meant      []int // for each phrase, a candidate or labels.Missing
}

// preparePhrases teaches the phrases of questions, against the labelled lines.
func (r *run) preparePhrases() (err error) {
	if err := r.loadFrom(); err != nil {
		return err
	}
	params := new(nn.Params)
	r.model.Finder = r.model.NewMatcher(r.recipe.Matcher, params, params.Random(r.recipe.Seed))
	c := &matchCourse{run: r, matcher: r.model.Finder.Model}
	riddles, err := c.load("train")
	if err == nil && r.recipe.Selection.Corpus != "" {
		c.dev, err = c.load("dev")
	}
	if err != nil {
		return err
	}
	enrich(riddles, rand.New(rand.NewPCG(r.recipe.Seed, 1)))
	return c.plan(riddles, params)
}

func (c *matchCourse) load(split string) (riddles []*riddle, err error) {
	docs, err := labels.Load(c.dataDir, split)
	for i := range docs {
		if q := newRiddle(&docs[i]); len(q.phrases) > 0 && len(q.candidates) > 0 {
			riddles = append(riddles, q)
			c.data = crc32.Update(c.data, crc32.IEEETable, fmt.Appendln(nil, docs[i].Text, q.phrases, q.meant))
		}
	}
	return riddles, err
}

func newRiddle(labelled *labels.Document) *riddle {
	doc := &document.Document{Text: labelled.Text, Sentences: segment.Split(labelled.Text)}
	numbers := map[int]int{labels.Missing: labels.Missing}
	for n, h := range labelled.Happenings {
		numbers[h.ID] = n
		lead := document.Event{ID: fmt.Sprint(h.ID), Span: h.At[0], Summary: h.Wording, Status: document.Status(h.Status), Worth: document.Minor}
		if h.Key {
			lead.Worth = document.Key
		}
		doc.Events = append(doc.Events, lead)
		for _, at := range h.At[1:] {
			doc.Events = append(doc.Events, document.Event{ID: "repeat", Span: at, SameAs: lead.ID})
		}
	}
	q := &riddle{document: labelled.ID}
	_, q.candidates = ask.Happenings(doc)
	for _, question := range labelled.Questions {
		words := slices.Concat(segment.Split(question.Text)...)
		for _, name := range question.Names {
			phrase := ask.Words(slices.DeleteFunc(slices.Clone(words), func(w document.Word) bool { return !w.Overlaps(name.At) }))
			if n, ok := numbers[name.ID]; ok && phrase != nil {
				q.phrases, q.meant = append(q.phrases, phrase), append(q.meant, n)
			}
		}
	}
	return q
}

// enrich adds what the labels lack, since they avoid the text's words and seldom
// ask briefly for what is not there: a phrase that quotes a line, and one that
// was written for another document. It also takes the names out of some lines,
// as Thence's own may lack them.
func enrich(riddles []*riddle, rng *rand.Rand) {
	asked := make([][]string, len(riddles))
	for i, r := range riddles {
		asked[i] = r.phrases[rng.IntN(len(r.phrases))]
	}
	for _, r := range riddles {
		n := rng.IntN(len(r.candidates))
		c := r.candidates[n]
		other := []string{"the"}
		if len(c.Line) > 0 && rng.IntN(3) > 0 {
			other = []string{c.Line[rng.IntN(min(3, len(c.Line)))]}
		}
		r.phrases, r.meant = append(r.phrases, append(other, inflect.Plain(strings.ToLower(c.Heads[0])))), append(r.meant, n)
		if foreign := asked[rng.IntN(len(asked))]; rng.IntN(2) == 0 && !slices.ContainsFunc(r.phrases, func(p []string) bool { return slices.Equal(p, foreign) }) {
			r.phrases, r.meant = append(r.phrases, foreign), append(r.meant, labels.Missing)
		}
		for i, c := range r.candidates {
			if rng.IntN(4) == 0 {
				r.candidates[i].Line = slices.DeleteFunc(slices.Clone(c.Line), func(w string) bool { return !slices.Contains(c.Sentence, w) })
			}
		}
	}
}

// plan makes c the run's course, in which params learn from the riddles.
func (c *matchCourse) plan(riddles []*riddle, params *nn.Params) error {
	epochs := slices.Collect(maps.Values(c.recipe.Data))[0].Epochs
	var turns []turn[*riddle]
	rng := rand.New(rand.NewPCG(c.recipe.Seed, 0))
	for epoch := range int(math.Ceil(epochs)) {
		for _, q := range riddles {
			if at := float64(epoch) + rng.Float64(); at < epochs {
				turns = append(turns, turn[*riddle]{q, len(slices.Concat(q.phrases...)), at})
			}
		}
	}
	if c.steps = intoSteps(turns, c.recipe.Training.StepTokens); len(c.steps) == 0 {
		return errors.New("the recipe's epochs come to less than one example")
	}
	say(c.log, "%d documents, in %d steps", len(riddles), len(c.steps))
	c.course, c.addition = c, params
	c.prepareOptimiser()
	return nil
}

func (c *matchCourse) size() (phases, steps int) { return 1, len(c.steps) }

func (c *matchCourse) documents() (ids []string) {
	for _, q := range slices.Concat(c.steps...) {
		ids = append(ids, q.document)
	}
	return ids
}

// sit returns the matcher's logits, and a choice among them for each phrase.
func (q *riddle) sit(t *nn.Tape, m *match.Model) (*nn.Tensor, []nn.Choice) {
	index, done := m.Index(q.candidates), 0
	queries, choices := make([]match.Query, len(q.phrases)), make([]nn.Choice, len(q.phrases))
	for i, phrase := range q.phrases {
		queries[i] = index.Shortlist(t, phrase)
		among := queries[i].Among
		right := slices.Index(among, q.meant[i])
		if right < 0 {
			right = len(among)
		}
		choices[i] = nn.Choice{Run: nn.Run{Lo: done, Hi: done + len(among) + 1}, Right: []int{right}, Weight: 1}
		done = choices[i].Hi
	}
	return index.Logits(t, queries...), choices
}

func (c *matchCourse) teach(t *nn.Tape, _, step int, _ *rand.Rand) {
	const wordsPerPhrase = 5
	for _, q := range c.steps[step] {
		loss := t.ChoiceLoss(q.sit(t, c.matcher))
		c.losses.add("match", loss.Data[0], len(q.phrases))
		t.Backward(t.Scale(loss, wordsPerPhrase/float32(c.recipe.Training.StepTokens)))
	}
}

// check returns the chance, in percent, that the matcher gives to a typical
// label. It logs how often the matcher is right.
func (c *matchCourse) check(ctx context.Context, _ int) (float64, error) {
	var loss, asked, right, told, found float64
	for _, q := range c.dev {
		t := nn.NewTape(nn.Mode{Threads: c.threads})
		logits, choices := q.sit(t, c.matcher)
		loss += float64(t.ChoiceLoss(logits, choices).Data[0])
		for i, choice := range choices {
			if asked++; nn.ArgMax(logits.Data[choice.Lo:choice.Hi]) == choice.Right[0] {
				right++
			}
			if q.meant[i] == labels.Missing {
				continue
			}
			if told++; nn.ArgMax(logits.Data[choice.Lo:choice.Hi-1]) == choice.Right[0] {
				found++
			}
		}
		t.Release()
	}
	say(c.log, "dev: %.1f%% of phrases are right; the best candidate is right for %.1f%% of those that have one", 100*right/cmp.Or(asked, 1), 100*found/cmp.Or(told, 1))
	return 100 * math.Exp(-loss/cmp.Or(asked, 1)), ctx.Err()
}
