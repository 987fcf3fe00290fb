package train

import (
	"math"

	"thence/internal/model/encoder"
	"thence/internal/nn"
)

// prepareOptimiser freezes what the recipe says, and gives every other
// parameter its rate.
func (r *run) prepareOptimiser() {
	s, e, enc := r.recipe.Training, r.recipe.Encoder, r.model.Encoder
	r.optimiser = &nn.AdamW{Beta1: 0.9, Beta2: 0.99, Epsilon: 1e-6, WeightDecay: s.WeightDecay, Clip: s.Clip, Threads: r.threads}
	if r.recipe.Memory.GPU {
		r.optimiser.Threads = 1 // Others would only spin.
	}
	add := func(p *nn.Param) {
		rate := s.HeadRate
		if depth, inEncoder := encoder.Depth(p.Name); inEncoder {
			rate = s.EncoderRate * math.Pow(s.LayerDecay, float64(enc.Layers-depth))
		}
		r.optimiser.Add(p, rate)
	}

	if r.addition != nil {
		for _, p := range r.addition.List {
			add(p)
		}
		return
	}
	if r.recipe.adapts() || r.recipe.Task == taskChronology { // Only the addition learns.
		own := r.model.Params
		if !r.recipe.adapts() {
			own = r.model.Chronicler.Params
		}
		for _, p := range own.List {
			add(p)
		}
		return
	}
	if e.LoRARank > 0 {
		enc.Adapt(r.passing.Random(r.recipe.Seed), e.FreezeLayers, e.LoRARank)
	}
	r.place(&r.passing)
	for _, p := range r.passing.List {
		add(p)
	}
	for _, p := range r.model.Params.List {
		if _, inEncoder := encoder.Depth(p.Name); e.freezes(p.Name) || inEncoder && !r.model.Config.MulCo.Method.ReadsText() && r.model.Tagger == nil {
			p.Freeze()
			continue
		}
		if p.Name == encoder.WordTable && e.Embeddings == embeddingsSparse {
			p.UpdateRowsOnly()
		}
		add(p)
	}
}

func (e EncoderRecipe) freezes(name string) bool {
	depth, inEncoder := encoder.Depth(name)
	switch {
	case !inEncoder:
		return false
	case e.LoRARank > 0:
		return true
	case e.FreezeLayers > 0:
		return depth <= e.FreezeLayers
	}
	return depth == 0 && e.Embeddings == embeddingsFrozen
}

// roundedLayers is how many of an encoder's layers the recipe runs in int8.
func (r Recipe) roundedLayers(layers int) int {
	switch {
	case !r.Training.Int8:
		return 0
	case r.Encoder.LoRARank > 0:
		return layers
	}
	return min(r.Encoder.FreezeLayers, layers)
}
