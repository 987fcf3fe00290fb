package nn

// Linear is the layer x·Wᵀ + b, with its weights named as in PyTorch.
type Linear struct {
	Weight, Bias *Tensor
	adapter      *adapter
}

// Linear declares a linear layer.
func (b Builder) Linear(name string, in, out int) Linear {
	layer := b.Projection(name, in, out)
	layer.Bias = b.In(name).Vector("bias", out, 0)
	return layer
}

// Projection declares a linear layer without a bias.
func (b Builder) Projection(name string, in, out int) Linear {
	return Linear{Weight: b.In(name).Matrix("weight", out, in, Glorot(in, out))}
}

// Forward applies the layer to each row of x.
func (l Linear) Forward(t *Tape, x *Tensor) *Tensor {
	if l.adapter != nil {
		return l.adapter.forward(t, x, l.Weight, l.Bias)
	}
	return t.Dense(x, l.Weight, l.Bias)
}

// ForwardGELU applies the layer and then GELU, in one pass where it can.
func (l Linear) ForwardGELU(t *Tape, x *Tensor) *Tensor {
	if l.Weight.coded != nil && l.adapter == nil && !x.wantsGrad() && !onGPU(l.Weight) {
		return t.denseInt8(x, l.Weight, l.Bias, true)
	}
	return t.GELU(l.Forward(t, x))
}

// LayerNorm is layer normalisation with a learned gain and bias.
type LayerNorm struct {
	Gain, Bias *Tensor
	Epsilon    float32
}

// LayerNorm declares a layer normalisation.
func (b Builder) LayerNorm(name string, size int, epsilon float32) LayerNorm {
	b = b.In(name)
	return LayerNorm{Gain: b.Vector("weight", size, 1), Bias: b.Vector("bias", size, 0), Epsilon: epsilon}
}

// Forward normalises each row of x + residual. The residual may be nil.
func (l LayerNorm) Forward(t *Tape, x, residual *Tensor) *Tensor {
	return t.AddNorm(x, residual, l.Gain, l.Bias, l.Epsilon)
}

// Embedding declares a table of count vectors, to be read with Gather.
func (b Builder) Embedding(name string, count, size int) *Tensor {
	const spread = 0.035 // uniform with BERT's deviation of 0.02
	return b.In(name).Matrix("weight", count, size, spread)
}
