package train

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"

	"thence/document"
	"thence/internal/corpus"
	"thence/internal/model"
	"thence/internal/model/mulco"
	"thence/internal/nn"
	"thence/internal/segment"
	"thence/internal/syntax"
	"thence/internal/timex"
)

// A source is a Source with its documents.
type source struct {
	Source
	documents []*corpus.Document
}

// loadSources reads the training split of every corpus in a recipe, less the
// documents on the exclusion list.
func loadSources(r Recipe, dataDir string, log io.Writer) ([]source, error) {
	excluded, err := corpus.Excluded(dataDir)
	if err != nil {
		return nil, err
	}
	var sources []source
	for _, name := range slices.Sorted(maps.Keys(r.Data)) {
		s := source{Source: r.Data[name]}
		for _, corpusName := range s.Corpora {
			set, err := corpus.Load(dataDir, corpusName, corpus.Train)
			if err != nil {
				return nil, err
			}
			kept := slices.DeleteFunc(slices.Clone(set.Documents), func(d *corpus.Document) bool {
				return !r.Training.UseExcluded && excluded(d.ID)
			})
			say(log, "%s: %d documents, and %d more on the exclusion list; %d rows skipped",
				corpusName, len(kept), len(set.Documents)-len(kept), len(set.Skipped))
			s.documents = append(s.documents, kept...)
		}
		s.documents = corpus.Merge(s.documents)
		for _, d := range s.documents {
			if s.SkipLinks {
				d.Links = nil
			}
		}
		sources = append(sources, s)
	}
	return sources, nil
}

func say(log io.Writer, format string, args ...any) {
	if log != nil {
		_, _ = fmt.Fprintf(log, format+"\n", args...) // Training goes on without its log.
	}
}

// inventory returns the gold trees of sources, and the schemes of their links.
func inventory(sources []source) (trees []syntax.Sentence, schemes []mulco.Scheme) {
	names := map[string]bool{}
	for _, s := range sources {
		for _, d := range s.documents {
			trees = append(trees, d.Sentences...)
			for _, link := range d.Links {
				names[link.Scheme] = true
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		scheme := mulco.Scheme{Name: name}
		for _, label := range corpus.Labels(name) {
			scheme.Labels = append(scheme.Labels, string(label))
		}
		schemes = append(schemes, scheme)
	}
	return trees, schemes
}

// An example is consecutive sentences of a document, with whatever labels they have.
type example struct {
	gold      *corpus.Document
	doc       *document.Document // its events and times, as the pipeline takes them
	sentences []syntax.Sentence  // of the whole document
	lo, hi    int
	windows   []model.Window
	tokens    int
	// hasTrees says that the sentences are labelled; ownTrees, that the model is to label them.
	hasTrees, ownTrees bool
	frozen             *nn.Tensor // the output of the frozen layers, if that is cached
}

func windowsOf(step []*example) (windows []model.Window) {
	for _, e := range step {
		windows = append(windows, e.windows...)
	}
	return windows
}

// examples cuts documents into single windows or, where links join their
// sentences, into passages of at most the given size. A link between two
// passages is not learned from.
func examples(m *model.Model, s source, passageTokens int) []*example {
	var all []*example
	for _, gold := range s.documents {
		doc := &document.Document{Text: gold.Text, Date: gold.Date, Events: gold.Events, Times: gold.Times}
		sentences := gold.Sentences
		if sentences == nil {
			sentences = segment.Split(gold.Text)
		}
		if len(gold.Links) > 0 && !gold.HasTimes {
			timex.Annotate(doc, sentences, nil) // for the time graph only
		}
		var last *example
		done := 0
		for _, w := range m.Windows(sentences) {
			if last == nil || len(gold.Links) == 0 || last.tokens+w.Tokens() > passageTokens {
				last = &example{gold: gold, doc: doc, sentences: sentences, lo: done, hasTrees: gold.Sentences != nil, ownTrees: s.OwnTrees}
				all = append(all, last)
			}
			done += len(w.Sentences)
			last.hi, last.windows, last.tokens = done, append(last.windows, w), last.tokens+w.Tokens()
		}
	}
	return all
}

// plan decides every step of a run. Each source is shuffled anew for each of
// its epochs and spread evenly over its part of the run, and the mixture is cut
// into steps of about the wanted size.
func plan(m *model.Model, sources []source, r Recipe) (steps [][]*example) {
	type turn struct {
		*example
		at float64
	}
	var turns []turn
	for i, s := range sources {
		rng := rand.New(rand.NewPCG(r.Seed, uint64(i)))
		pool := examples(m, s, r.Training.PassageTokens)
		count := int(s.Epochs * float64(len(pool)))
		for n := range count {
			if n%len(pool) == 0 {
				rng.Shuffle(len(pool), func(a, b int) { pool[a], pool[b] = pool[b], pool[a] })
			}
			turns = append(turns, turn{pool[n%len(pool)], cmp.Or(s.Until, 1) * (float64(n) + rng.Float64()) / float64(count)})
		}
	}
	slices.SortStableFunc(turns, func(a, b turn) int { return cmp.Compare(a.at, b.at) })

	tokens := 0
	for _, t := range turns {
		if len(steps) == 0 || tokens+t.tokens/2 > r.Training.StepTokens {
			steps, tokens = append(steps, nil), 0
		}
		steps[len(steps)-1] = append(steps[len(steps)-1], t.example)
		tokens += t.tokens
	}
	return steps
}

// documentIDs lists the documents that steps learn from, and those inherited.
func documentIDs(steps [][]*example, inherited []string) []string {
	ids := slices.Clone(inherited)
	for _, e := range slices.Concat(steps...) {
		ids = append(ids, e.gold.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
