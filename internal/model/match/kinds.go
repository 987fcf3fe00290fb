package match

import (
	"slices"

	"thence/internal/nn"
	"thence/internal/nn/kernel"
)

// Words that are alike may tell opposite things, as "resigned" and "was dismissed"
// do. A classifier therefore says what kind of happening a few words tell, and of
// what matter: two kinds of one matter are never one happening. Kind 0 and matter 0
// are all those that it was not taught.
type classifier struct {
	project, window, weight nn.Linear
	kind, matter            nn.Linear
}

func newClassifier(b nn.Builder, c Config, width int) classifier {
	d := 2 * c.Size
	return classifier{
		project: b.Projection("project", width, d), window: b.Linear("window", 3*d, 2*d), weight: b.Linear("weight", 2*d, 1),
		kind: b.Linear("kind", 2*d, c.Kinds), matter: b.Linear("matter", 2*d, c.Matters),
	}
}

// A Wording is a few words that tell a happening.
type Wording struct {
	Words []string // there must be one
	Head  int      // the index of the main one, or -1 if that is not known
}

// Wording returns the words of a line around its head.
func (c Candidate) Wording() Wording {
	const before, after = 3, 4
	head := slices.Index(c.Line, c.Heads[0])
	if head < 0 {
		return Wording{c.Heads[:1], 0}
	}
	first := max(0, head-before)
	return Wording{c.Line[first:min(len(c.Line), head+after+1)], head - first}
}

// Classify returns the logits of the kinds and of the matters, with a row for each wording.
func (m *Model) Classify(t *nn.Tape, wordings []Wording) (kinds, matters *nn.Tensor) {
	const dropout, headWeight = 0.15, 2
	var words []string
	var previous, next, of []int
	var nearness rows
	for n, w := range wordings {
		first := len(words)
		words = append(words, w.Words...)
		for i := range w.Words {
			previous, next, of = append(previous, first+max(0, i-1)), append(next, min(first+i+1, len(words)-1)), append(of, n)
			nearness = append(nearness, flag(w.Head >= 0)*headWeight*(flag(i == w.Head)+flag(max(i-w.Head, w.Head-i) <= 1))/2)
		}
	}
	c := m.classifier
	x := t.Scale(c.project.Forward(t, t.Dropout(t.UnitRows(m.embed(t, words)), dropout)), loudness)
	x = c.window.ForwardGELU(t, t.Concat(t.Gather(x, previous), x, t.Gather(x, next)))
	shares := t.SoftmaxEdges(t.Add(c.weight.Forward(t, x), nearness.tensor(1)), of, len(wordings))
	x = t.SumEdges(x, shares, upTo(x.Rows), of, len(wordings))
	return c.kind.Forward(t, x), c.matter.Forward(t, x)
}

// A class is the chance of each kind and of each matter that the classifier was taught.
type class struct{ kinds, matters []float32 }

// classes is Classify as a fact for the rest of the network, which does not teach it.
func (m *Model) classes(wordings []Wording) []class {
	t := nn.NewTape(nn.Mode{Threads: 1})
	defer t.Release()
	kinds, matters := m.Classify(t, wordings)
	classes := make([]class, len(wordings))
	for i := range classes {
		classes[i] = class{nn.Probabilities(kinds.Row(i))[1:], nn.Probabilities(matters.Row(i))[1:]}
	}
	return classes
}

// opposition is about the chance that c is one certain kind, and the other another of its matter.
func (c class) opposition(other class) float32 {
	return max(0, kernel.Dot(c.matters, other.matters)*kernel.Dot(c.kinds, c.kinds)-kernel.Dot(c.kinds, other.kinds))
}

// Opposes says, from 0 to 1, how surely a phrase and a candidate tell different
// kinds of happening about one matter.
func (x *Index) Opposes(phrase []string, candidate int) float32 {
	classes := x.model.classes([]Wording{{phrase, -1}, x.candidates[candidate].wording})
	return classes[0].opposition(classes[1])
}
