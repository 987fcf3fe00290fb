package nn

// Cells returns the values of x at the given places, which count row by row, as
// a tensor of cols columns. It runs on the processor only.
func (t *Tape) Cells(x *Tensor, places []int, cols int) *Tensor {
	y := t.result(len(places)/cols, cols, x)
	for i, place := range places {
		y.Data[i] = x.Data[place]
	}
	y.backward = func() {
		if x.wantsGrad() {
			x.zeroedGrad()
			for i, place := range places {
				x.Grad[place] += y.Grad[i]
			}
		}
	}
	return y
}
