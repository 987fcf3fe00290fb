package kernel

import (
	"math/bits"
	"sync"
	"unsafe"
)

// A Buffer is recycled memory that starts on a cache line. Its content is
// arbitrary when it is handed out.
type Buffer struct {
	Data  []float32
	class int
}

const (
	cacheLine   = 64
	smallBuffer = 64
)

// buffers has one pool for each power of two.
var buffers [bits.UintSize]sync.Pool

// NewBuffer returns a buffer of n values. Release it for the next caller.
func NewBuffer(n int) *Buffer {
	class := bits.Len(uint(max(n, smallBuffer) - 1))
	b, ok := buffers[class].Get().(*Buffer)
	if !ok {
		b = &Buffer{Data: newAligned(1 << class), class: class}
	}
	b.Data = b.Data[:n]
	return b
}

func newAligned(n int) []float32 {
	data := make([]float32, n+cacheLine/4)
	preferHugePages(data)
	skip := -uintptr(unsafe.Pointer(&data[0])) % cacheLine / 4
	return data[skip:][:n]
}

// Release gives the buffer up. Its Data must not be used afterwards.
func (b *Buffer) Release() { buffers[b.class].Put(b) }

// Int8s views bytes as signed, without copying.
func Int8s(b []byte) []int8 {
	return unsafe.Slice((*int8)(unsafe.Pointer(unsafe.SliceData(b))), len(b))
}

// Bytes views the memory of values, without copying.
func Bytes(values []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
}
