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
	rows   []int
	count  int
}

// Next starts a row.
func (f *Features) Next() { f.count++ }

// Add says of the present row that the named fact has these values.
func (f *Features) Add(name string, values ...int) {
	hash := uint32(Code(name))
	for _, v := range values {
		hash = (hash ^ uint32(v)) * 0x9E3779B1
		hash ^= hash >> 15
	}
	f.hashes, f.rows = append(f.hashes, hash), append(f.rows, f.count-1)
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
	from := make([]int, len(f.hashes))
	for i, hash := range f.hashes {
		from[i] = int(hash % uint32(x.Rows))
	}
	return t.SumEdges(x.Tensor, nn.Constant(len(from), 1, slices.Repeat([]float32{emphasis}, len(from))), from, f.rows, f.count)
}
