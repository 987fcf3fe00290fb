package cuda

import (
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"unsafe"
)

// An Address is a place in the GPU's memory. Zero is none.
type Address uintptr

// Plus returns the address that lies n values further on.
func (a Address) Plus(n int) Address { return a + Address(4*n) }

// A Buffer is recycled memory for values of four bytes. Its content is
// arbitrary when it is handed out.
type Buffer struct {
	Address
	class int
}

const smallBuffer = 128

// spare has a list for each power of two. Work is done in order, so a buffer
// may be handed out while work on it is still queued.
var spare struct {
	sync.Mutex
	buffers [bits.UintSize][]*Buffer
}

// NewBuffer returns room for n values. Release it for the next caller, or
// leave it to the garbage collector.
func NewBuffer(n int) *Buffer {
	class := bits.Len(uint(max(n, smallBuffer) - 1))
	spare.Lock()
	defer spare.Unlock()
	if list := spare.buffers[class]; len(list) > 0 {
		b := list[len(list)-1]
		list[len(list)-1], spare.buffers[class] = nil, list[:len(list)-1]
		return b
	}
	b := &Buffer{class: class}
	driver.call("cuMemAlloc_v2", uintptr(unsafe.Pointer(&b.Address)), 4<<class)
	runtime.AddCleanup(b, free, b.Address)
	return b
}

func free(a Address) {
	defer Catch(new(error)) // Whoever uses the GPU next will hear of a failure.
	driver.call("cuMemFree_v2", uintptr(a))
}

// Release gives the buffer up. It may be nil.
func (b *Buffer) Release() {
	if b != nil {
		spare.Lock()
		defer spare.Unlock()
		spare.buffers[b.class] = append(spare.buffers[b.class], b)
	}
}

func sizeOf[T any](values []T) uintptr { return uintptr(len(values)) * unsafe.Sizeof(values[0]) }

// ValuesIn is how many values of four bytes have the size of a slice.
func ValuesIn[T any](s []T) int { return int(sizeOf(s) / 4) }

// staging is memory that the GPU can read by itself. From any other, a copy
// would wait for the work before it.
var staging struct {
	sync.Mutex
	start *byte
	used  int
}

const stagingBytes = 64 << 20

// Upload copies values, which may be changed as soon as it returns.
func Upload[T any](to Address, values []T) {
	staging.Lock()
	defer staging.Unlock()
	if staging.start == nil {
		driver.call("cuMemAllocHost_v2", uintptr(unsafe.Pointer(&staging.start)), stagingBytes)
	}
	for part := range slices.Chunk(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), sizeOf(values)), stagingBytes) {
		if staging.used+len(part) > stagingBytes {
			driver.call("cuStreamSynchronize", 0)
			staging.used = 0
		}
		room := unsafe.Slice(staging.start, stagingBytes)[staging.used:]
		staging.used += copy(room, part)
		driver.call("cuMemcpyHtoDAsync_v2", uintptr(to), uintptr(unsafe.Pointer(&room[0])), uintptr(len(part)), 0)
		to += Address(len(part))
	}
}

// Download waits for all work so far, and fills values.
func Download(values []float32, from Address) {
	if len(values) > 0 {
		driver.call("cuMemcpyDtoH_v2", uintptr(unsafe.Pointer(&values[0])), uintptr(from), sizeOf(values))
	}
}

// Clear sets n values to zero.
func Clear(a Address, n int) {
	if n > 0 {
		driver.call("cuMemsetD32Async", uintptr(a), 0, uintptr(n), 0)
	}
}
