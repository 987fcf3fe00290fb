package cuda

import (
	"fmt"
	"math"
	"sync"
	"unsafe"
)

// A Grid says how many blocks a kernel runs in, and how many threads each has.
type Grid struct{ X, Y, Z, Threads int }

// Threads is how many most blocks have.
const Threads = 256

// warp is how many threads share a row.
const warp = 32

// Each is the grid of a kernel that shares out n values, a few to a thread.
func Each(n int) Grid { return Grid{Blocks(n, 4*Threads), 1, 1, Threads} }

// Rows is the grid of a kernel that gives each of n rows a warp.
func Rows(n int) Grid { return Grid{Blocks(n, Threads/warp), 1, 1, Threads} }

// Blocks is how many of a size it takes to hold n.
func Blocks(n, size int) int { return (n + size - 1) / size }

// A View is that of kernels.cu.
type View struct {
	Values                Address
	Head, First, Row, Col int32
}

// T returns the transpose of each matrix.
func (v View) T() View {
	v.Row, v.Col = v.Col, v.Row
	return v
}

// queue holds what the driver reads during a launch.
var queue struct {
	sync.Mutex
	kernels   map[string]uintptr
	arguments [12]View // each the largest kind
	pointers  [12]unsafe.Pointer
}

// Launch queues a kernel. An int or a bool is an int there.
func Launch(name string, g Grid, arguments ...any) {
	if g.X*g.Y*g.Z == 0 {
		return
	}
	queue.Lock()
	defer queue.Unlock()
	for i, argument := range arguments {
		queue.arguments[i], queue.pointers[i] = asView(argument), unsafe.Pointer(&queue.arguments[i])
	}
	driver.call("cuLaunchKernel", kernel(name), uintptr(g.X), uintptr(g.Y), uintptr(g.Z), uintptr(g.Threads), 1, 1, 0, 0,
		uintptr(unsafe.Pointer(&queue.pointers)), 0)
}

// asView puts a number in the first bytes of a View.
func asView(argument any) View {
	switch a := argument.(type) {
	case View:
		return a
	case Address:
		return View{Values: a}
	case int:
		return View{Values: Address(a)}
	case uint32:
		return View{Values: Address(a)}
	case float32:
		return View{Values: Address(math.Float32bits(a))}
	case bool:
		if a {
			return View{Values: 1}
		}
		return View{}
	}
	panic(fmt.Sprintf("cuda: a kernel cannot take a %T", argument))
}

func kernel(name string) uintptr {
	if queue.kernels == nil {
		queue.kernels = map[string]uintptr{}
	}
	if queue.kernels[name] == 0 {
		var function uintptr
		driver.call("cuModuleGetFunction", uintptr(unsafe.Pointer(&function)), module, uintptr(unsafe.Pointer(cString(name))))
		queue.kernels[name] = function
	}
	return queue.kernels[name]
}

// A Matrix is row-major, or else the transpose of one that is.
type Matrix struct {
	Values     Address
	Rows, Cols int
	transposed bool
}

// T returns the transpose, without copying.
func (m Matrix) T() Matrix { return Matrix{m.Values, m.Cols, m.Rows, !m.transposed} }

func (m Matrix) layout() (operation, stride uintptr) {
	if m.transposed {
		return 1, uintptr(m.Rows)
	}
	return 0, uintptr(m.Cols)
}

var zero, one float32 = 0, 1

// MatMul sets c = a·b, or adds that to c. It may round a and b to TensorFloat-32.
func MatMul(c, a, b Matrix, add bool) {
	if a.Rows != c.Rows || b.Cols != c.Cols || a.Cols != b.Rows || c.transposed {
		panic(fmt.Sprintf("cuda: cannot multiply %d×%d by %d×%d into %d×%d", a.Rows, a.Cols, b.Rows, b.Cols, c.Rows, c.Cols))
	}
	if c.Rows*c.Cols*a.Cols == 0 {
		if !add {
			Clear(c.Values, c.Rows*c.Cols)
		}
		return
	}
	keep := &zero
	if add {
		keep = &one
	}
	aOperation, aStride := a.layout()
	bOperation, bStride := b.layout()
	queue.Lock()
	defer queue.Unlock()
	// cuBLAS is column-major, so it is asked for cᵀ = bᵀ·aᵀ.
	blas.call("cublasSgemm_v2", blasHandle, bOperation, aOperation, uintptr(c.Cols), uintptr(c.Rows), uintptr(a.Cols),
		uintptr(unsafe.Pointer(&one)), uintptr(b.Values), bStride, uintptr(a.Values), aStride,
		uintptr(unsafe.Pointer(keep)), uintptr(c.Values), uintptr(c.Cols))
}
