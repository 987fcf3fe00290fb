package tdn

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"thence/document"
	"thence/internal/nn"
)

const width = 8

// parsed reads words such as "fire/NOUN/1", where the number is the head.
func parsed(text string) (s document.Sentence) {
	for word := range strings.FieldsSeq(text) {
		parts := strings.Split(word, "/")
		head, _ := strconv.Atoi(parts[2])
		s = append(s, document.Word{Text: parts[0], Lemma: parts[0], POS: parts[1], Head: head})
	}
	return s
}

var (
	fire   = parsed("the/DET/1 fire/NOUN/2 spread/VERB/-1 the/DET/4 fire/NOUN/5 end/VERB/-1")
	before = Question{Words: parsed("what/PRON/1 precede/VERB/-1 the/DET/3 fire/NOUN/1")}
	after  = Question{Words: parsed("what/PRON/1 follow/VERB/-1 spread/NOUN/1")}
	future = Question{Words: parsed("what/PRON/1 come/VERB/-1")}
)

func small(change func(*Config), labels int) (*Model, *nn.Params) {
	c, params := Defaults(), new(nn.Params)
	c.Joined, c.Blocks, c.FeedForward = 2, 2, 12
	if change != nil {
		change(&c)
	}
	return New(params.Random(1), c, width, 4, labels), params
}

// encoded stands in for an encoder: a vector depends only on its word and its question.
func encoded(m *Model, bundles ...Bundle) (layers []*nn.Tensor) {
	for layer := range m.Layers() {
		var rows [sides][]float32
		for _, b := range bundles {
			for _, q := range b.Questions {
				for side, words := range []document.Sentence{q.Words, b.Passage} {
					rows[side] = append(rows[side], new(nn.Params).Random(uint64(2*layer+side)).Matrix(q.Words[1].Lemma, len(words), width, 1).Data...)
				}
			}
		}
		all := slices.Concat(rows[:]...)
		layers = append(layers, nn.Constant(len(all)/width, width, all))
	}
	return layers
}

func run(m *Model, bundles ...Bundle) Logits {
	return m.Forward(nn.NewTape(nn.Mode{}), encoded(m, bundles...), bundles)
}

// byQuestion divides the logits of bundles about the fire.
func byQuestion(z *nn.Tensor) [][]float32 { return slices.Collect(slices.Chunk(z.Data, 2*len(fire))) }

var roughly = cmpopts.EquateApprox(0, 1e-4)

func TestReorderingABundleOnlyReordersItsAnswers(t *testing.T) {
	m, _ := small(nil, 0)
	a := byQuestion(run(m, Bundle{fire, []Question{before, after, future}}).Final)
	b := byQuestion(run(m, Bundle{fire, []Question{future, before, after}}).Final)
	if diff := cmp.Diff(a, [][]float32{b[1], b[2], b[0]}, roughly); diff != "" || cmp.Equal(a[0], a[1], roughly) {
		t.Errorf("the answers are all alike, or changed:\n%s", diff)
	}
}

func TestOnlyCrossAttentionLetsOneDraftAffectAnotherAnswer(t *testing.T) {
	for _, cross := range []bool{true, false} {
		m, _ := small(func(c *Config) { c.CrossAttention = cross }, 0)
		a, b := run(m, Bundle{fire, []Question{before, after}}), run(m, Bundle{fire, []Question{before, future}})
		if !cmp.Equal(byQuestion(a.Draft)[0], byQuestion(b.Draft)[0], roughly) {
			t.Errorf("cross %t: a draft depends on another question", cross)
		}
		if changed := !cmp.Equal(byQuestion(a.Final)[0], byQuestion(b.Final)[0], roughly); changed != cross {
			t.Errorf("cross %t: the refined answer changed: %t", cross, changed)
		}
	}
}

func TestBundlesInABatchDoNotAffectEachOther(t *testing.T) {
	pair := func(a, b int) Question { return Question{document.Sentence{fire[a], fire[b]}, []int{a, b}} }
	for labels, bundles := range map[int][]Bundle{
		0: {{fire, []Question{before, after}}, {fire[:3], []Question{future}}, {fire, []Question{after, future, before}}},
		6: {{fire[:3], []Question{pair(2, 1)}}, {fire, []Question{pair(1, 2), pair(1, 5)}}},
	} {
		m, _ := small(nil, labels)
		var apart []float32
		for _, b := range bundles {
			apart = append(apart, run(m, b).Final.Data...)
		}
		if diff := cmp.Diff(apart, run(m, bundles...).Final.Data, roughly); diff != "" {
			t.Errorf("%d labels: %s", labels, diff)
		}
	}
}

func TestTheGraph(t *testing.T) {
	for _, c := range []struct {
		name   string
		q      Question
		twoWay bool
		want   [][]int
	}{
		// Roots are 1, 6 and 9, and "fire" is 3, 5 and 8. "The" joins nothing.
		{"from heads", before, false, [][]int{{1}, {1, 6, 9}, {3}, {1, 5, 8}, {5}, {3, 6, 8}, {1, 6, 9}, {8}, {3, 5, 9}, {1, 6, 9}}},
		{"two-way", before, true, [][]int{{1}, {0, 1, 3, 6, 9}, {3}, {1, 2, 5, 8}, {5}, {3, 4, 6, 8}, {1, 5, 6, 9}, {8}, {3, 5, 7, 9}, {1, 6, 8, 9}}},
		{"a pair", Question{document.Sentence{fire[5], fire[1]}, []int{5, 1}}, false, [][]int{{0, 7}, {1, 3}, {3}, {1, 4, 6}, {4, 7}, {6}, {3, 7}, {0, 4, 7}}},
	} {
		got := neighbours(c.q, fire, c.twoWay)
		for _, senders := range got {
			slices.Sort(senders)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func apply(l nn.Linear, x []float32) []float32 {
	y := make([]float32, l.Weight.Rows)
	if l.Bias != nil {
		copy(y, l.Bias.Data)
	}
	for i := range y {
		for j, w := range l.Weight.Row(i) {
			y[i] += w * x[j]
		}
	}
	return y
}

func TestDraftsFollowTheirEquations(t *testing.T) {
	m, _ := small(nil, 0)
	d, bundles := m.drafting, []Bundle{{fire, []Question{before}}}
	d.gate.Bias.Data[0], d.self.Bias.Data[0] = 0.3, 0.2
	x, senders := encoded(m, bundles...), neighbours(before, fire, false)
	side := func(word int) int { return min(word/len(before.Words), passage) }

	var v [][]float32
	for i := range senders {
		v = append(v, apply(d.start, slices.Concat(x[0].Row(i), x[1].Row(i))))
	}
	for range m.GraphSteps {
		next := make([][]float32, len(v))
		for i := range v {
			next[i] = apply(d.self, v[i])
			for k := range width {
				for _, j := range senders[i] {
					a := float32(1 / (1 + math.Exp(-float64(apply(d.gate, v[j])[0]))))
					next[i][k] += a * apply(d.relations[side(j)][side(i)], v[j])[k] / float32(len(senders[i]))
				}
				next[i][k] = max(0, next[i][k])
			}
		}
		v = next
	}
	tape, first := nn.NewTape(nn.Mode{}), len(before.Words)
	p := d.norm.Forward(tape, tape.Slice(x[1], first, len(v)), nn.Constant(len(fire), width, slices.Concat(v[first:]...)))
	var want []float32
	for i := range p.Rows {
		hidden := apply(m.draftHead.hidden, p.Row(i))
		for k, h := range hidden {
			hidden[k] = float32(math.Tanh(float64(h)))
		}
		want = append(want, apply(m.draftHead.out, hidden)...)
	}
	if diff := cmp.Diff(want, run(m, bundles...).Draft.Data, roughly); diff != "" {
		t.Error(diff)
	}
}

func TestTheLossFollowsItsEquationsAndReachesEveryParameter(t *testing.T) {
	m, params := small(func(c *Config) { c.Contrast = 0.6 }, 0)
	bundles := []Bundle{{fire, []Question{future}}, {fire, []Question{before, after}}}
	gold := []int{0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1}
	tape := nn.NewTape(nn.Mode{Learn: true})
	z := m.Forward(tape, encoded(m, bundles...), bundles)

	surprise := func(own float32, all ...float32) float64 {
		return math.Log(math.Exp(float64(all[0]))+math.Exp(float64(all[1]))) - float64(own)
	}
	want, n := 0.0, len(fire)
	for row, c := range gold {
		want += (surprise(z.Draft.Row(row)[c], z.Draft.Row(row)...) + surprise(z.Final.Row(row)[c], z.Final.Row(row)...)) / 2
		if row >= n {
			want += 0.6 * surprise(z.Final.Row(row)[c], z.Final.Row(n + row%n)[c], z.Final.Row(2*n + row%n)[c])
		}
	}
	loss := m.Loss(tape, z, Targets{Classes: gold})
	if math.Abs(float64(loss.Data[0])-want) > 1e-4 {
		t.Errorf("the loss is %g, want %g", loss.Data[0], want)
	}
	tape.Backward(loss)
	for _, p := range params.List {
		// A key's bias moves all scores alike, so its gradient is only rounding.
		if !slices.ContainsFunc(p.Grad, func(g float32) bool { return g != 0 }) && !strings.HasSuffix(p.Name, "key.bias") {
			t.Errorf("no gradient reaches %s", p.Name)
		}
	}
}

func TestTaughtRowsLearnTheTeachersProbabilities(t *testing.T) {
	m, _ := small(func(*Config) {}, 0)
	z := Logits{Draft: nn.Constant(2, 2, []float32{0, 1, 0, 0}), Final: nn.Constant(2, 2, []float32{0, 1, 0, 0})}
	y := Targets{Classes: []int{1, 1}, Taught: []int{1}, Teacher: []float32{0, float32(math.Log(3))}}
	want := math.Log(1+1/math.E) + 0.25*math.Log(0.25/0.5) + 0.75*math.Log(0.75/0.5)
	if loss := m.Loss(nn.NewTape(nn.Mode{}), z, y).Data[0]; math.Abs(float64(loss)-want) > 1e-5 {
		t.Errorf("the loss is %g, want %g", loss, want)
	}
}
