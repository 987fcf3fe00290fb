package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"thence/internal/lab/corpus"
	"thence/internal/model/mulco"
	"thence/internal/nn"
	"thence/internal/pipeline"
)

// tokensPerPair caps the weight of a pair at that of so many subwords, so that
// a handful of pairs cannot speak for a whole document.
const tokensPerPair = 10

// A drill is the pairs of one scheme in a step: first those with gold labels,
// text by text, and then those with a teacher's opinion.
type drill struct {
	pairs        []mulco.Pair
	labels       [][]int
	tokens       []int // of each of those texts
	logOdds      []float32
	taughtTokens int
}

func newDrill(graphs *mulco.Graphs, examples []*example, scheme mulco.Scheme) (d drill) {
	var taught []mulco.Pair
	for passage, e := range examples {
		if pairs, labels := labelled(graphs, passage, e.gold.Links, scheme); len(pairs) > 0 {
			d.pairs, d.labels, d.tokens = append(d.pairs, pairs...), append(d.labels, labels), append(d.tokens, e.tokens)
		}
		if len(e.opinions[scheme.Name]) > 0 {
			d.taughtTokens += e.tokens
		}
		for _, o := range e.opinions[scheme.Name] {
			if pair, _, ok := graphs.Pair(passage, o.From, o.To); ok {
				taught = append(taught, pair)
				for _, p := range o.Odds {
					d.logOdds = append(d.logOdds, float32(math.Log(float64(p)+1e-9)))
				}
			}
		}
	}
	d.pairs = append(d.pairs, taught...)
	return d
}

func (l *lesson) learnPairs(rng *rand.Rand) {
	linked := slices.DeleteFunc(slices.Clone(l.examples), func(e *example) bool { return !e.hasPairs() })
	if len(linked) == 0 {
		return
	}
	var passages []mulco.Passage
	trees, tokens := l.ownParse(), 0
	for _, e := range linked {
		p := pipeline.Passage(e.doc, e.sentences, e.lo, e.hi)
		if !e.hasTrees {
			p.Sentences, trees = trees[:e.hi-e.lo], trees[e.hi-e.lo:]
		}
		passages, tokens = append(passages, p), tokens+e.tokens
	}
	t, m, graphs := l.tape, l.model.MulCo, mulco.NewGraphs(passages)
	var all []mulco.Pair
	drills := make([]drill, len(m.Schemes))
	for s, scheme := range m.Schemes {
		drills[s] = newDrill(graphs, linked, scheme)
		all = append(all, drills[s].pairs...)
	}
	if len(all) == 0 {
		return
	}
	rows, _ := l.part((*example).hasPairs)
	words := t.Gather(l.words, rows)
	state := m.Read(t, mulco.Words{Text: words, Nodes: words}, graphs, all, l.distiller.Hops)
	for s, d := range drills {
		if len(d.pairs) > 0 {
			l.learnScheme(m.Schemes[s].Name, d, m.Logits(t, m.Relate(t, state, d.pairs), s))
		}
	}
	if weight := l.recipe.Loss.Distillation; weight > 0 && len(all) > 1 && l.distiller.Contrasts() {
		l.add("distillation", weight*float32(tokens), l.distiller.Contrast(t, state, state, sample(all, l.distiller.Pairs, rng)), 1)
	}
}

func (l *lesson) learnScheme(name string, d drill, logits *nn.Tensor) {
	// A text counts by its length, however densely it is labelled.
	weight := func(tokens, pairs int) float32 {
		return l.recipe.Loss.ofScheme(name) * min(tokensPerPair, float32(tokens)/float32(pairs))
	}
	t, row := l.tape, 0
	for i, labels := range d.labels {
		l.add(name, weight(d.tokens[i], len(labels)), t.CrossEntropy(t.Slice(logits, row, row+len(labels)), labels), len(labels))
		row += len(labels)
	}
	if taught := logits.Rows - row; taught > 0 {
		l.add("teacher", weight(d.taughtTokens, taught), t.KL(nn.Constant(taught, logits.Cols, d.logOdds), t.Slice(logits, row, logits.Rows)), taught)
	}
}

// sample returns at most so many of the pairs.
func sample(pairs []mulco.Pair, most int, rng *rand.Rand) []mulco.Pair {
	pairs = slices.Clone(pairs)
	rng.Shuffle(len(pairs), func(a, b int) { pairs[a], pairs[b] = pairs[b], pairs[a] })
	return pairs[:min(len(pairs), most)]
}

// labelled returns those of the links that lie in a passage and have a label of the scheme.
func labelled(graphs *mulco.Graphs, passage int, links []corpus.Link, scheme mulco.Scheme) (pairs []mulco.Pair, labels []int) {
	inverses := scheme.Inverses()
	for _, link := range links {
		pair, turned, ok := graphs.Pair(passage, link.From, link.To)
		if !ok || link.Scheme != scheme.Name {
			continue
		}
		label := slices.Index(scheme.Labels, string(link.Label))
		if label < 0 { // A refined model keeps its own labels.
			continue
		}
		if turned {
			label = inverses[label]
		}
		pairs, labels = append(pairs, pair), append(labels, label)
	}
	return pairs, labels
}
