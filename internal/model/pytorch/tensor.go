package pytorch

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nlpodyssey/gopickle/types"
	"github.com/nlpodyssey/safetensors"

	"thence/internal/nn"
)

var storageTypes = map[string]safetensors.DType{
	"FloatStorage": safetensors.F32, "HalfStorage": safetensors.F16, "BFloat16Storage": safetensors.BF16,
	"DoubleStorage": safetensors.F64, "LongStorage": safetensors.I64, "IntStorage": safetensors.I32,
	"ShortStorage": safetensors.I16, "CharStorage": safetensors.I8, "ByteStorage": safetensors.U8,
	"BoolStorage": safetensors.BOOL,
}

type storage struct {
	key   string
	dtype safetensors.DType
	width int64 // of a value, in bytes
}

// storageOf reads a reference ("storage", type, key, device, count).
func storageOf(value any) (s storage, ok bool) {
	reference, _ := value.(persistent)
	fields := tupleOf(reference.id)
	if len(fields) < 5 {
		return s, false
	}
	kind, _ := fields[1].(global)
	if s.dtype, ok = storageTypes[kind.name]; ok {
		s.width = int64(s.dtype.Size())
		s.key, ok = fields[2].(string)
	}
	return s, ok
}

// weights returns the tensors in the checkpoint's dictionary. Those that must
// be copied may take up to budget bytes in all.
func (c checkpoint) weights(budget int) (nn.Weights, error) {
	weights := nn.Weights{}
	for _, entry := range entriesOf(c.value) {
		name, _ := entry.Key.(string)
		made, ok := entry.Value.(*call)
		if ok && made.function == (global{"torch._utils", "_rebuild_parameter"}) && len(made.args) > 0 {
			made, ok = made.args[0].(*call)
		}
		if !ok || made.function != (global{"torch._utils", "_rebuild_tensor_v2"}) {
			continue
		}
		t, err := c.tensor(made.args)
		if err == nil && t.isFloat() && t.data != nil {
			weights[name], err = t.view(&budget)
		}
		if err != nil {
			return nil, fmt.Errorf("tensor %q is damaged: %w", name, err)
		}
	}
	if len(weights) == 0 {
		return nil, errors.New("it holds no dictionary of tensors, as torch.save(model.state_dict(), ...) writes")
	}
	return weights, nil
}

// A tensor is a strided view of a storage, and lies within it.
type tensor struct {
	storage
	data           []byte // from its first value on; nil if it has none
	shape, strides []int64
}

const maxDimensions = 8

// tensor checks the arguments (storage, offset, shape, strides, ...).
func (c checkpoint) tensor(args []any) (t tensor, err error) {
	if len(args) < 4 {
		return t, errMalformed
	}
	s, known := storageOf(args[0])
	offset, hasOffset := args[1].(int)
	shape, hasShape := sizes(args[2])
	strides, hasStrides := sizes(args[3])
	data, present := c.storages[s.key]
	switch {
	case !known || !present:
		return t, errors.New("its storage is missing or of no known type")
	case !hasOffset || offset < 0 || !hasShape || !hasStrides || len(shape) != len(strides):
		return t, errMalformed
	case slices.Contains(shape, 0):
		return tensor{storage: s}, nil
	case len(shape) == 0: // The safetensors library makes no scalars.
		shape, strides = []int64{1}, []int64{1}
	}
	room := int64(len(data))/s.width - 1 - int64(offset) // values after the first
	for i := 0; i < len(shape) && room >= 0; i++ {
		if strides[i] > 0 && shape[i]-1 > room/strides[i] {
			room = -1
		} else {
			room -= (shape[i] - 1) * strides[i]
		}
	}
	if room < 0 {
		return t, fmt.Errorf("its shape %v does not fit in its storage", shape)
	}
	return tensor{s, data[int64(offset)*s.width:], shape, strides}, nil
}

func sizes(value any) (numbers []int64, ok bool) {
	items, ok := value.(*types.Tuple)
	if !ok || items.Len() > maxDimensions {
		return nil, false
	}
	for _, item := range *items {
		n, ok := item.(int)
		if !ok || n < 0 {
			return nil, false
		}
		numbers = append(numbers, int64(n))
	}
	return numbers, true
}

func (t tensor) isFloat() bool {
	return slices.Contains([]safetensors.DType{safetensors.F16, safetensors.BF16, safetensors.F32, safetensors.F64}, t.dtype)
}

// view returns the tensor in row-major order, which may take a copy.
func (t tensor) view(budget *int) (safetensors.TensorView, error) {
	errRepeats := errors.New("it has more values than the file")
	shape, size, inOrder := make([]uint64, len(t.shape)), t.width, true
	for i, n := range slices.Backward(t.shape) {
		if n > int64(len(t.data))/size {
			return safetensors.TensorView{}, errRepeats
		}
		inOrder = inOrder && (n == 1 || t.strides[i] == size/t.width)
		shape[i], size = uint64(n), size*n
	}
	if inOrder {
		return safetensors.NewTensorView(t.dtype, shape, t.data[:size])
	}
	if *budget -= int(size); *budget < 0 {
		return safetensors.TensorView{}, errRepeats
	}
	return safetensors.NewTensorView(t.dtype, shape, t.appendValues(make([]byte, 0, size), 0, 0))
}

// appendValues appends the block of the given dimension that starts at a value.
func (t tensor) appendValues(out []byte, dimension int, first int64) []byte {
	if dimension == len(t.shape) {
		return append(out, t.data[first*t.width:][:t.width]...)
	}
	for i := range t.shape[dimension] {
		out = t.appendValues(out, dimension+1, first+i*t.strides[dimension])
	}
	return out
}
