package encoder

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"thence/internal/nn"
)

// Relative is the part of a Config that only DeBERTa has.
type Relative struct {
	// Reach is the distance beyond which all look alike.
	Reach int `json:"max_relative_positions,omitempty"`
	// Buckets, if not 0, is how many vectors the distances on one side share.
	Buckets int `json:"position_buckets,omitempty"`
	// SharedKeys projects distances with the weights that project words.
	SharedKeys bool `json:"share_att_key,omitempty"`
	// DistanceNorm is "layer_norm" if the vectors of distances are normalised.
	DistanceNorm string `json:"norm_rel_ebd,omitempty"`
	// AddPositions adds absolute positions to the input too, as BERT does.
	AddPositions bool `json:"position_biased_input,omitempty"`
}

const layerNorm = "layer_norm"

func (c Config) isDeBERTa() bool { return c.Family == deberta || c.Family == debertaV2 }

// parseDeBERTa reads a config.json with DeBERTa's defaults, and refuses the
// settings that Config has no field for.
func parseDeBERTa(data []byte) (Config, error) {
	file := struct {
		Config
		RelativeAttention bool `json:"relative_attention"`
		Terms             any  `json:"pos_att_type"` // "a|b", or a list
		Convolution       int  `json:"conv_kernel_size"`
		TalkingHeads      bool `json:"talking_head"`
		EmbeddingSize     int  `json:"embedding_size"`
		HeadSize          int  `json:"attention_head_size"`
	}{Config: Config{Activation: "gelu", PositionKind: "absolute", Positions: 512, NormEpsilon: 1e-7, Dropout: 0.1, Relative: Relative{AddPositions: true}}}
	if err := json.Unmarshal(data, &file); err != nil {
		return Config{}, err
	}
	c, terms := file.Config, strings.ToLower(fmt.Sprint(file.Terms))
	switch {
	case !file.RelativeAttention || !strings.Contains(terms, "c2p") || !strings.Contains(terms, "p2c") || strings.Contains(terms, "p2p"):
		return c, errors.New(`a DeBERTa model must have relative_attention, with the pos_att_type "c2p|p2c"`)
	case file.Convolution > 0:
		return c, errors.New("conv_kernel_size is not supported: use a DeBERTa without a convolution, such as any of v3")
	case file.TalkingHeads:
		return c, errors.New("talking_head is not supported")
	case file.EmbeddingSize != 0 && file.EmbeddingSize != c.Hidden, file.HeadSize != 0 && file.HeadSize*c.Heads != c.Hidden:
		return c, errors.New("an embedding_size or attention_head_size that does not follow from hidden_size is not supported")
	}
	if c.Reach < 1 {
		c.Reach = c.Positions
	}
	c.Buckets, c.DistanceNorm = max(c.Buckets, 0), strings.ToLower(c.DistanceNorm)
	if c.Family == deberta { // The original ignores the later settings.
		c.Relative = Relative{Reach: c.Reach, AddPositions: c.AddPositions}
	}
	return c, c.Validate()
}

func (r Relative) validateRelative() error {
	switch {
	case r.Reach < 1 || r.Buckets != 0 && (r.Buckets < 2 || r.Buckets/2 >= r.Reach-1):
		return errors.New("max_relative_positions or position_buckets is out of range")
	case !slices.Contains([]string{"", "none", layerNorm}, r.DistanceNorm):
		return fmt.Errorf("norm_rel_ebd %q is not supported, only none and %s", r.DistanceNorm, layerNorm)
	}
	return nil
}

// side is how many rows the table of distances has for each direction.
func (r Relative) side() int { return cmp.Or(r.Buckets, r.Reach) }

// row returns the table's row for a query that is the given distance after its
// key. With buckets, near distances have a row each, and the rest share theirs
// on a logarithmic scale.
func (r Relative) row(distance int) int {
	if near, far := r.Buckets/2, max(distance, -distance); r.Buckets > 0 && far > near {
		share := math.Log(float64(far)/float64(near)) / math.Log(float64(r.Reach-1)/float64(near))
		distance = distance / far * (near + int(math.Ceil(share*float64(near-1))))
	}
	return min(max(distance+r.side(), 0), 2*r.side()-1)
}

// distances is DeBERTa's table of a vector for each distance between two
// subwords. All the layers read it.
type distances struct {
	table *nn.Tensor
	norm  *nn.LayerNorm // may be nil
}

const distanceTable, distanceNorm = "encoder.rel_embeddings", "encoder.LayerNorm"

func newDistances(b nn.Builder, c Config) *distances {
	d := &distances{table: b.Embedding(distanceTable, 2*c.side(), c.Hidden)}
	if c.DistanceNorm == layerNorm {
		d.norm = new(b.LayerNorm(distanceNorm, c.Hidden, c.NormEpsilon))
	}
	return d
}

// distanceRows lists the table's rows in the order that RelativeAttention takes
// them. It returns nil for an encoder without the table.
func (m *Model) distanceRows(sequences [][]int32) []int {
	if m.distances == nil {
		return nil
	}
	longest := 1
	for _, sequence := range sequences {
		longest = max(longest, len(sequence))
	}
	rows := make([]int, 2*longest-1)
	for i := range rows {
		rows[i] = m.row(longest - 1 - i)
	}
	return rows
}

// declareDisentangled declares the projections of a DeBERTa layer's attention.
func (l *layer) declareDisentangled(b nn.Builder, c Config) {
	declareKey := b.Linear
	if c.Family == deberta {
		declareKey = b.Projection
	}
	l.query = b.Linear("query_proj", c.Hidden, c.Hidden)
	l.key = declareKey("key_proj", c.Hidden, c.Hidden)
	l.value = b.Linear("value_proj", c.Hidden, c.Hidden)
	l.distanceQuery, l.distanceKey = &l.query, &l.key
	if !c.SharedKeys {
		l.distanceQuery = new(b.Linear("pos_query_proj", c.Hidden, c.Hidden))
		l.distanceKey = new(declareKey("pos_key_proj", c.Hidden, c.Hidden))
	}
}

func (l pass) attendDisentangled(t *nn.Tape, q, k, v *nn.Tensor) *nn.Tensor {
	r := t.Gather(l.distances.table, l.distanceRows)
	if l.distances.norm != nil {
		r = l.distances.norm.Forward(t, r, nil)
	}
	r = t.Dropout(r, l.Dropout)
	return t.RelativeAttention(q, k, v, l.distanceQuery.Forward(t, r), l.distanceKey.Forward(t, r), l.sequences, l.Heads)
}

// splitProjections gives the original DeBERTa's attention the layout of its
// successors. Its checkpoints have one matrix, with the rows of the query, key
// and value of one head after those of the head before.
func splitProjections(weights nn.Weights, c Config) error {
	size := c.Hidden * c.Hidden / c.Heads // of one head's query
	for i := range c.Layers {
		prefix := fmt.Sprint(layerPrefix, i, ".attention.self.")
		joined, err := weights.Floats(prefix+"in_proj.weight", []int{3 * c.Hidden, c.Hidden})
		if err != nil {
			return err
		}
		for part, name := range []string{"query_proj", "key_proj", "value_proj"} {
			values := make([]float32, 0, len(joined)/3)
			for head := range c.Heads {
				values = append(values, joined[(3*head+part)*size:][:size]...)
			}
			weights.SetFloats(prefix+name+".weight", []int{c.Hidden, c.Hidden}, values)
		}
	}
	return nil
}
