package chronicle

import (
	"slices"
	"strings"

	"thence/internal/nn"
)

// Features holds, for each row of a tensor, some facts about it. Facts are
// hashed, so a trained network depends on how they are named and counted.
type Features struct {
	hashes []uint32
	starts []int // each row's first
}

// Next starts a row.
func (f *Features) Next() { f.starts = append(f.starts, len(f.hashes)) }

// Add says of the present row that the named fact has these values.
func (f *Features) Add(name string, values ...int) {
	hash := uint32(Code(name))
	for _, v := range values {
		hash = (hash ^ uint32(v)) * 0x9E3779B1
		hash ^= hash >> 15
	}
	f.hashes = append(f.hashes, hash)
}

// start is the index of a row's first hash, or the end if there is no such row.
func (f *Features) start(row int) int {
	if row < len(f.starts) {
		return f.starts[row]
	}
	return len(f.hashes)
}

// Code is the value that stands for a string: its FNV-1a hash.
func Code[S ~string](s S) int {
	hash := uint32(2166136261)
	for i := range len(s) {
		hash = (hash ^ uint32(s[i])) * 16777619
	}
	return int(hash >> 1)
}

// Flag is the value that stands for a truth.
func Flag(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// A table has a vector for each hash, or for each index.
type table struct{ *nn.Tensor }

const tableSuffix = ".table"

// ExpandTables turns tables that were stored in int8 into floats, which sums of their rows need.
func ExpandTables(params *nn.Params) {
	tables := nn.Params{List: slices.DeleteFunc(slices.Clone(params.List), func(p *nn.Param) bool { return !strings.HasSuffix(p.Name, tableSuffix) })}
	tables.Expand()
}

func newTable(b nn.Builder, name string, rows, size int) table {
	return table{b.Matrix(name+tableSuffix, rows, size, 0.02)}
}

// emphasis scales the tables' vectors, so that rare facts are learned as fast
// as the layers' weights are.
const emphasis = 4

func (x table) sum(t *nn.Tape, f *Features) *nn.Tensor {
	return x.sumOf(t, f, nn.Run{Hi: len(f.starts)})
}

// sumOf adds up the vectors of the facts about each of some rows.
func (x table) sumOf(t *nn.Tape, f *Features, rows nn.Run) *nn.Tensor {
	count := f.start(rows.Hi) - f.start(rows.Lo)
	from, to := make([]int, 0, count), make([]int, 0, count)
	for row := rows.Lo; row < rows.Hi; row++ {
		for _, hash := range f.hashes[f.start(row):f.start(row+1)] {
			from, to = append(from, int(hash%uint32(x.Rows))), append(to, row-rows.Lo)
		}
	}
	return t.SumEdges(x.Tensor, nn.Constant(count, 1, slices.Repeat([]float32{emphasis}, count)), from, to, rows.Hi-rows.Lo)
}
