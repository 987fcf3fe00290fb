package nn

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/nlpodyssey/safetensors"
	"golang.org/x/sys/cpu"

	"thence/internal/nn/kernel"
)

// Weights are the tensors of a safetensors file, by name. An int8 matrix comes
// with a float vector, its name plus ".scale", that has a factor for each row,
// and its codes lie within ±kernel.MaxCode.
type Weights map[string]safetensors.TensorView

const scaleSuffix = ".scale"

// ParseWeights reads a safetensors file. The result refers to data.
func ParseWeights(data []byte) (weights Weights, err error) {
	defer func() {
		if recover() != nil { // the library trusts some of the offsets that it reads
			weights, err = nil, errors.New("not a safetensors file, or a damaged one")
		}
	}()
	file, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, fmt.Errorf("not a safetensors file, or a damaged one: %w", err)
	}
	weights = make(Weights, file.Len())
	for _, named := range file.Tensors() {
		weights[named.Name] = named.TensorView
	}
	return weights, nil
}

// Write writes w as a safetensors file.
func (w Weights) Write(out io.Writer) error { return safetensors.SerializeToWriter(w, nil, out) }

// load gives p its values. A matrix in int8 stays so, and frozen, until Expand.
func (w Weights) load(p *Param) (err error) {
	view, err := w.view(p.Name, p.Shape)
	if err != nil {
		return err
	}
	if view.DType() != safetensors.I8 || len(p.Shape) != 2 {
		p.Data, err = w.Floats(p.Name, p.Shape)
		return err
	}
	scales, err := w.Floats(p.Name+scaleSuffix, p.Shape[:1])
	p.coded, p.learns = newCodedMatrix(kernel.Int8s(view.Data()), scales), false
	return err
}

// CheckAllUsed names a tensor that none of the parameters has read, if there is one.
func (w Weights) CheckAllUsed(params *Params) error {
	unused := maps.Clone(w)
	for _, p := range params.List {
		delete(unused, p.Name)
		delete(unused, p.Name+scaleSuffix)
	}
	if len(unused) > 0 {
		return fmt.Errorf("tensor %s has no place in the configuration", slices.Sorted(maps.Keys(unused))[0])
	}
	return nil
}

// Floats returns a copy of the named tensor, which must have the given shape.
func (w Weights) Floats(name string, shape []int) ([]float32, error) {
	view, err := w.view(name, shape)
	if err != nil {
		return nil, err
	}
	raw := view.Data()
	values := make([]float32, uint64(len(raw))/view.DType().Size())
	switch dtype := view.DType(); dtype {
	case safetensors.F32:
		for i := range values {
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
		}
	case safetensors.BF16:
		for i := range values {
			values[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*i:])) << 16)
		}
	case safetensors.F16:
		for i := range values {
			values[i] = fromFloat16(binary.LittleEndian.Uint16(raw[2*i:]))
		}
	default:
		return nil, fmt.Errorf("tensor %s has the unsupported type %s", name, dtype)
	}
	if sum := float64(kernel.Sum(values)); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return nil, fmt.Errorf("tensor %s holds values that are not finite", name)
	}
	return values, nil
}

func (w Weights) view(name string, shape []int) (safetensors.TensorView, error) {
	view, ok := w[name]
	if !ok {
		return view, fmt.Errorf("tensor %s is missing", name)
	}
	if !slices.Equal(view.Shape(), unsigned(shape)) {
		return view, fmt.Errorf("tensor %s has shape %v, but the configuration calls for %v", name, view.Shape(), shape)
	}
	return view, nil
}

// SetFloats stores values at full precision. They must not change until w has
// been written, since w may refer to them.
func (w Weights) SetFloats(name string, shape []int, values []float32) {
	raw := kernel.Bytes(values)
	if cpu.IsBigEndian {
		raw, _ = binary.Append(nil, binary.LittleEndian, values) // Floats have a fixed size.
	}
	w.set(name, safetensors.F32, shape, raw)
}

// SetInt8 stores a matrix in a byte a value, scaled row by row.
func (w Weights) SetInt8(name string, x *Tensor) {
	raw := make([]byte, x.size())
	scales := x.quantize(kernel.Int8s(raw))
	w.set(name, safetensors.I8, []int{x.Rows, x.Cols}, raw)
	w.SetFloats(name+scaleSuffix, []int{x.Rows}, scales)
}

// SetBytes stores data that is not numbers.
func (w Weights) SetBytes(name string, data []byte) {
	w.set(name, safetensors.U8, []int{len(data)}, data)
}

// Checksum is the CRC-32 of all the tensors' bytes, in the order of their names.
func (w Weights) Checksum() (sum uint32) {
	for _, name := range slices.Sorted(maps.Keys(w)) {
		sum = crc32.Update(sum, crc32.IEEETable, w[name].Data())
	}
	return sum
}

func (w Weights) set(name string, dtype safetensors.DType, shape []int, raw []byte) {
	view, err := safetensors.NewTensorView(dtype, unsigned(shape), raw)
	if err != nil {
		panic(fmt.Sprintf("nn: tensor %s: %v", name, err))
	}
	w[name] = view
}

func unsigned(shape []int) []uint64 {
	dims := make([]uint64, len(shape))
	for i, n := range shape {
		dims[i] = uint64(n)
	}
	return dims
}

func fromFloat16(h uint16) float32 {
	sign, magnitude := uint32(h&0x8000)<<16, uint32(h&0x7fff)<<13
	if h&0x7c00 == 0x7c00 { // infinite, or not a number
		return math.Float32frombits(sign | 0x7f800000 | magnitude)
	}
	return math.Float32frombits(sign|magnitude) * 0x1p112 // moves the exponent's bias from 15 to 127
}
