package kernel

import "math"

// Attend sets out = softmax(scale·q·kᵀ)·v. It takes one tile's height of q at a
// time, so the scores never leave the nearest cache. Every ColStride must be 1.
func Attend(out, q, k, v Matrix, scale float32) {
	be, n := active, k.Rows
	if n == 0 {
		return
	}
	for _, m := range [...]Matrix{out, q, k, v} {
		m.checkBounds()
	}
	wide, padded := roundUp(n, be.tileCols), roundUp(n, Lanes)
	stride := max(wide, padded)
	keys, values := NewBuffer(k.Cols*wide), NewBuffer(n*roundUp(v.Cols, be.tileCols))
	square, edge, queries := NewBuffer(be.tileRows*stride), NewBuffer(be.tileRows*be.tileCols), be.padRows(q)
	defer func() { keys.Release(); values.Release(); square.Release(); edge.Release(); queries.release() }()
	be.pack(keys.Data, k.T(), be.tileCols)
	be.pack(values.Data, v, be.tileCols)

	var tops, sums [mostTileRows]float32
	scores, zero := Dense(square.Data, be.tileRows, stride), Matrix{Data: zeros[:], ColStride: 1}
	for i := 0; i < q.Rows; i += be.tileRows {
		a, c := queries.panel(i), out.Block(i, 0, min(be.tileRows, q.Rows-i), out.Cols)
		for j := 0; j < wide; j += be.tileCols {
			be.tile(k.Cols, a.Data, a.RowStride, 1, keys.Data[j*k.Cols:], zeros[:], 0, scores.Data[j:], stride)
		}
		// Each step goes over all the rows, so that none waits for the last one's result.
		for r := range c.Rows {
			row := scores.Row(r)[:padded]
			for j := n; j < padded; j++ {
				row[j] = float32(math.Inf(-1))
			}
			tops[r] = scale * be.vector.max(row)
		}
		for r := range c.Rows {
			sums[r] = be.vector.exp(scores.Row(r)[:padded], scale, -tops[r])
		}
		for j := 0; j < c.Cols; j += blockCols {
			part := c.Block(0, j, c.Rows, min(blockCols, c.Cols-j))
			be.tileRow(be.tile, n, &scores, values.Data[j*n:], n, &zero, &part, edge.Data)
		}
		for r := range c.Rows {
			Affine(c.Row(r), c.Row(r), 1/sums[r], 0)
		}
	}
}
