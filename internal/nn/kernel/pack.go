package kernel

import "thence/internal/parallel"

// halfLoops work on bfloat16 values, held two to a float32: the tile takes two
// steps along the shared dimension at once.
type halfLoops struct {
	tile tileFunc
	// narrow rounds src into pairs of neighbours. Its length is a multiple of 16.
	narrow func(dst, src []float32)
	// interleave rounds n pairs of rows into n rows of pairs. The width is a
	// multiple of 8. It may work in place.
	interleave func(dst []float32, src []float32, srcRow, width, n int)
}

// pack copies m into panels of the given width, each panel's rows one after
// the other, and pads the last panel with zeros. If half, a panel has
// ceil(m.Rows/2) rows of bfloat16 pairs.
func (be *backend) pack(dst []float32, m Matrix, width int, half bool) {
	if !half {
		for j := 0; j < m.Cols; j += width {
			be.packPanel(dst[j*m.Rows:], m.Block(0, j, m.Rows, min(width, m.Cols-j)), width)
		}
		return
	}
	pairs := ceilDiv(m.Rows, 2)
	wide := NewBuffer(2 * pairs * width)
	defer wide.Release()
	clear(wide.Data[m.Rows*width:])
	for j := 0; j < m.Cols; j += width {
		panel := m.Block(0, j, m.Rows, min(width, m.Cols-j))
		if m.ColStride != 1 || panel.Cols < width || m.Rows%2 == 1 {
			be.packPanel(wide.Data, panel, width)
			panel = Dense(wide.Data, 2*pairs, width)
		}
		be.half.interleave(dst[j*pairs:][:pairs*width], panel.Data, panel.RowStride, width, pairs)
	}
}

func (be *backend) packPanel(dst []float32, m Matrix, width int) {
	dst = dst[:m.Rows*width]
	if m.Cols < width {
		clear(dst)
	}
	if m.ColStride == 1 {
		for i := range m.Rows {
			copy(dst[i*width:], m.Row(i))
		}
		return
	}
	whole := m.Rows &^ 7
	for j := range m.Cols {
		first := 0
		if j < m.Cols&^7 && whole > 0 {
			if j%8 == 0 {
				be.transpose8(dst[j:], width, m.from(0, j), m.ColStride, whole)
			}
			first = whole
		}
		for i, v := range m.from(0, j)[first:m.Rows] {
			dst[(first+i)*width+j] = v
		}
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
		l.inPlace = a.Block(0, 0, a.Rows-a.Rows%be.tileRows, a.Cols)
	}
	first, step := l.inPlace.Rows, l.step
	l.buffer = NewBuffer(roundUp(a.Rows-first, be.tileRows) * step)
	packed := l.buffer.Data
	l.rest = Matrix{Data: packed, RowStride: 1, ColStride: be.tileRows}
	parallel.Ranges(opts.Threads, a.Rows-first, packRows, func(lo, hi int) {
		be.pack(packed[lo*step:], a.Block(first+lo, 0, hi-lo, a.Cols).T(), be.tileRows, opts.BFloat16)
	})
	return l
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
