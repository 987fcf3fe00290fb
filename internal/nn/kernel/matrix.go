package kernel

// A Matrix is a strided view: element (i, j) is Data[i*RowStride+j*ColStride].
// One of the strides must be 1.
type Matrix struct {
	Data                 []float32
	Rows, Cols           int
	RowStride, ColStride int
}

// Dense views data as a row-major matrix.
func Dense(data []float32, rows, cols int) Matrix {
	return Matrix{Data: data, Rows: rows, Cols: cols, RowStride: cols, ColStride: 1}
}

// T returns the transpose, without copying.
func (m Matrix) T() Matrix {
	return Matrix{Data: m.Data, Rows: m.Cols, Cols: m.Rows, RowStride: m.ColStride, ColStride: m.RowStride}
}

// Block returns the rows × cols part whose first element is (i, j).
func (m Matrix) Block(i, j, rows, cols int) Matrix {
	m.Data, m.Rows, m.Cols = m.from(i, j), rows, cols
	return m
}

// Row returns row i of a matrix whose ColStride is 1.
func (m *Matrix) Row(i int) []float32 { return m.from(i, 0)[:m.Cols] }

func (m *Matrix) from(i, j int) []float32 { return m.Data[i*m.RowStride+j*m.ColStride:] }

// checkBounds panics if the view outruns its data, which assembly would not notice.
func (m Matrix) checkBounds() { _ = m.from(m.Rows-1, m.Cols-1)[0] }
