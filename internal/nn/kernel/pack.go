package kernel

import "thence/internal/nn/parallel"

// halfLoops work on bfloat16 values, held two to a float32: the tile takes two
// steps along the shared dimension at once.
type halfLoops struct {
	tile tileFunc
	// narrow rounds src into pairs of neighbours. Its length is a multiple of 16.
	narrow func(dst, src []float32)
	// spread makes each row of a panel from two rows of src, rounded. The width
	// is a multiple of 8.
	spread spreadFunc
}

// pack copies m into panels of the given width, each panel's rows one after
// the other, and pads the last panel with zeros.
func (be *backend) pack(dst []float32, m Matrix, width int) {
	dst = dst[:m.Rows*roundUp(m.Cols, width)]
	whole := m.Cols - m.Cols%width
	last := dst[whole*m.Rows:]
	clear(last)
	if m.ColStride != 1 {
		for j := 0; j < m.Cols; j += width {
			be.transpose(dst[j*m.Rows:], width, m.Block(0, j, m.Rows, min(width, m.Cols-j)).T())
		}
		return
	}
	if whole > 0 {
		be.spread(dst, m.Data, m.RowStride, m.Rows, width, whole/width)
	}
	for i := 0; i < m.Rows && whole < m.Cols; i++ {
		copy(last[i*width:], m.Row(i)[whole:])
	}
}

// transpose writes row i of m into column i of dst.
func (be *backend) transpose(dst []float32, dstRow int, m Matrix) {
	rows, cols := m.Rows&^7, m.Cols&^7
	for i := 0; i < rows && cols > 0; i += 8 {
		be.transpose8(dst[i:], dstRow, m.from(i, 0), m.RowStride, cols)
	}
	for i := range m.Rows {
		first := cols
		if i >= rows {
			first = 0
		}
		for j, v := range m.Row(i)[first:] {
			dst[(first+j)*dstRow+i] = v
		}
	}
}

// packHalf is pack into panels of ceil(m.Rows/2) rows of bfloat16 pairs.
func (be *backend) packHalf(dst []float32, m Matrix, width int) {
	pairs := ceilDiv(m.Rows, 2)
	dst = dst[:pairs*roundUp(m.Cols, width)]
	done := 0
	if m.ColStride == 1 && m.Rows%2 == 0 && m.Cols >= width {
		be.half.spread(dst, m.Data, m.RowStride, pairs, width, m.Cols/width)
		done = m.Cols - m.Cols%width
	}
	wide := NewBuffer(2 * pairs * width)
	defer wide.Release()
	clear(wide.Data[m.Rows*width:])
	for j := done; j < m.Cols; j += width {
		be.pack(wide.Data, m.Block(0, j, m.Rows, min(width, m.Cols-j)), width)
		be.half.spread(dst[j*pairs:], wide.Data, width, pairs, width, 1)
	}
}

// leftPanels is the left side of a product, as panels of one tile's height.
type leftPanels struct {
	inPlace Matrix  // whole panels that the tile reads where they lie
	rest    Matrix  // the first of the panels after those
	step    int     // values in rest for each row of the product
	buffer  *Buffer // behind rest
}

func (l *leftPanels) panel(row int) Matrix {
	if row < l.inPlace.Rows {
		return l.inPlace.Block(row, 0, 0, 0)
	}
	panel := l.rest
	panel.Data = panel.Data[(row-l.inPlace.Rows)*l.step:]
	return panel
}

func (l *leftPanels) release() { l.buffer.Release() }

// packRows is how many rows of a one thread prepares at a time: a multiple of
// every tile's height.
const packRows = 96

// prepareLeft copies only what the tile cannot read well in place: a ragged
// last panel, a transposed matrix, or values that must be rounded.
func (be *backend) prepareLeft(a Matrix, opts Options) leftPanels {
	l := leftPanels{step: a.Cols}
	switch {
	case a.ColStride == 1 && opts.BFloat16:
		return be.narrowRows(a, opts.Threads)
	case opts.BFloat16:
		l.step = ceilDiv(a.Cols, 2)
	case a.ColStride == 1:
		return be.padRows(a)
	}
	step := l.step
	l.buffer = NewBuffer(roundUp(a.Rows, be.tileRows) * step)
	packed := l.buffer.Data
	l.rest = Matrix{Data: packed, RowStride: 1, ColStride: be.tileRows}
	parallel.Ranges(opts.Threads, a.Rows, packRows, func(lo, hi int) {
		if part := a.Block(lo, 0, hi-lo, a.Cols).T(); opts.BFloat16 {
			be.packHalf(packed[lo*step:], part, be.tileRows)
		} else {
			be.pack(packed[lo*step:], part, be.tileRows)
		}
	})
	return l
}

func (be *backend) padRows(a Matrix) leftPanels {
	whole := a.Rows - a.Rows%be.tileRows
	buffer := NewBuffer(roundUp(a.Rows-whole, be.tileRows) * a.Cols)
	last := Dense(buffer.Data, be.tileRows, a.Cols)
	clear(last.Data)
	for i := whole; i < a.Rows; i++ {
		copy(last.Row(i-whole), a.Row(i))
	}
	return leftPanels{inPlace: a.Block(0, 0, whole, a.Cols), rest: last, step: a.Cols, buffer: buffer}
}

func (be *backend) narrowRows(a Matrix, threads int) leftPanels {
	whole, step := a.Cols&^15, roundUp(a.Cols, 16)/2
	buffer := NewBuffer(roundUp(a.Rows, be.tileRows) * step)
	narrowed := Dense(buffer.Data, a.Rows, step)
	clear(buffer.Data[a.Rows*step:])
	parallel.Ranges(threads, a.Rows, packRows, func(lo, hi int) {
		tail := NewBuffer(16)
		defer tail.Release()
		clear(tail.Data)
		for i := lo; i < hi; i++ {
			be.half.narrow(narrowed.Row(i), a.Row(i)[:whole])
			if copy(tail.Data, a.Row(i)[whole:]) > 0 {
				be.half.narrow(narrowed.Row(i)[whole/2:], tail.Data)
			}
		}
	})
	return leftPanels{rest: narrowed, step: step, buffer: buffer}
}
