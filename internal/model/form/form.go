// Package form is the network that reads what a question asks: its kind, and the
// part that each word plays. It is a small transformer over the vectors that the
// encoder's lower layers give the words.
package form

import (
	"errors"
	"slices"
	"strconv"

	"thence/internal/nn"
)

// Config shapes the network.
type Config struct {
	Below   int     `json:"below" toml:"below"` // how many of the encoder's layers it reads through
	Size    int     `json:"size" toml:"size"`
	Layers  int     `json:"layers" toml:"layers"`
	Dropout float32 `json:"dropout" toml:"dropout"`
}

const heads = 4

// Validate tells why c describes no usable network.
func (c Config) Validate() error {
	const widest, deepest = 4096, 16
	switch {
	case c.Size < heads || c.Size > widest || c.Size%heads != 0:
		return errors.New("size must be a multiple of 4, up to 4096")
	case c.Below < 0 || c.Layers < 1 || c.Layers > deepest:
		return errors.New("layers must be from 1 to 16, and below not negative")
	case !(c.Dropout >= 0 && c.Dropout < 1):
		return errors.New("dropout must be at least 0 and less than 1")
	}
	return nil
}

// An Encoder returns, for each text, a row for each word and then one for the whole.
type Encoder func(texts [][]string) []*nn.Tensor

// A Model is safe for concurrent use as long as nothing trains it.
type Model struct {
	Config
	encode Encoder

	in, role nn.Linear
	layers   []layer
	traits   [len(traitNames)]nn.Linear
}

// A layer is a transformer's, whose second half also reads a row's two neighbours.
type layer struct {
	query, key, value, out, expand, contract nn.Linear
	attentionNorm, outputNorm                nn.LayerNorm
}

// New declares a network over vectors of the given width.
func New(b nn.Builder, c Config, width int, encode Encoder) *Model {
	const epsilon = 1e-5
	d := c.Size
	m := &Model{Config: c, encode: encode, in: b.Linear("in", width, d), role: b.Linear("role", d, len(roleNames))}
	for i := range c.Layers {
		b := b.In("layer." + strconv.Itoa(i))
		m.layers = append(m.layers, layer{
			query: b.Linear("query", d, d), key: b.Linear("key", d, d), value: b.Linear("value", d, d), out: b.Linear("out", d, d),
			expand: b.Linear("expand", 3*d, 2*d), contract: b.Linear("contract", 2*d, d),
			attentionNorm: b.LayerNorm("attention_norm", d, epsilon), outputNorm: b.LayerNorm("output_norm", d, epsilon),
		})
	}
	for i, names := range traitNames {
		m.traits[i] = b.Linear("trait."+strconv.Itoa(i), 2*d, len(names))
	}
	return m
}

// logits has a row of roles for each word of the questions, and one of each trait for each question.
func (m *Model) logits(t *nn.Tape, questions [][]string) (roles *nn.Tensor, traits [len(traitNames)]*nn.Tensor) {
	var runs []nn.Run
	var previous, next, words, wholes []int
	for _, q := range questions {
		first, whole := len(next), len(next)+len(q)
		for row := first; row < whole; row++ {
			previous, next, words = append(previous, row-1), append(next, row+1), append(words, row)
		}
		// The row for the whole closes a ring, and so marks both ends.
		previous, next = append(previous, whole-1), append(next, first)
		previous[first] = whole
		runs, wholes = append(runs, nn.Run{Lo: first, Hi: whole + 1}), append(wholes, whole)
	}
	x := m.in.Forward(t, t.Dropout(t.Stack(m.encode(questions)...), m.Dropout))
	for _, l := range m.layers {
		attended := t.Attention(l.query.Forward(t, x), l.key.Forward(t, x), l.value.Forward(t, x), runs, heads)
		x = l.attentionNorm.Forward(t, l.out.Forward(t, attended), x)
		x = l.outputNorm.Forward(t, l.contract.Forward(t, l.expand.ForwardGELU(t, t.Concat(x, t.Gather(x, previous), t.Gather(x, next)))), x)
	}
	whole := t.Concat(t.Gather(x, wholes), t.Mean(x, runs))
	for i, trait := range m.traits {
		traits[i] = trait.Forward(t, whole)
	}
	return m.role.Forward(t, t.Gather(x, words)), traits
}

// Loss is how far the network is from reading each question as given.
func (m *Model) Loss(t *nn.Tape, questions [][]string, right []Reading) *nn.Tensor {
	roleLogits, traitLogits := m.logits(t, questions)
	var roles []int
	var traits [len(traitNames)][]int
	for _, r := range right {
		for _, role := range r.Roles {
			roles = append(roles, int(role))
		}
		for i, value := range r.traits() {
			traits[i] = append(traits[i], *value)
		}
	}
	losses := []*nn.Tensor{t.CrossEntropy(roleLogits, roles)}
	for i, logits := range traitLogits {
		losses = append(losses, t.CrossEntropy(logits, traits[i]))
	}
	return t.Add(losses...)
}

// Read says what a question asks.
func (m *Model) Read(words []string) (r Reading) {
	if len(words) == 0 {
		return r
	}
	t := nn.NewTape(nn.Mode{Threads: 1})
	defer t.Release()
	roles, traits := m.logits(t, [][]string{words})
	for i, value := range r.traits() {
		*value = nn.ArgMax(traits[i].Row(0))
	}
	r.Roles = likeliestRuns(roles)
	return r
}

// likeliestRuns gives each word a role, at a cost for each change of role, so
// that one doubtful word does not cut a phrase in two (Viterbi).
func likeliestRuns(logits *nn.Tensor) []Role {
	const changeCost = 1.5
	scores, from := make([]float32, logits.Cols), make([][]int, logits.Rows)
	for w := range from {
		best := nn.ArgMax(scores)
		changed := scores[best] - changeCost
		for role, logit := range logits.Row(w) {
			if from[w] = append(from[w], role); changed > scores[role] {
				from[w][role], scores[role] = best, changed
			}
			scores[role] += logit
		}
	}
	roles, role := make([]Role, logits.Rows), nn.ArgMax(scores)
	for w := range slices.Backward(roles) {
		roles[w], role = Role(role), from[w][role]
	}
	return roles
}
