// Package cuda is the arithmetic under package nn on an NVIDIA GPU: memory,
// matrix products from cuBLAS, and the kernels in kernels.cu. It needs Linux
// and the build tag cuda, and finds NVIDIA's libraries when it is opened.
//
// Work is queued in order, and only Download waits for it. Sums are added in
// no fixed order, so results vary in their last bits. After Open has succeeded,
// a failure is a panic with an Error.
package cuda

import (
	"bytes"
	_ "embed" // for the kernels
	"fmt"
	"runtime"
	"sync"
	"unsafe"
)

//go:embed kernels.cu
var source string

// An Error is a failure of the GPU or of its libraries.
type Error string

func (e Error) Error() string { return "GPU: " + string(e) }

// Catch turns a panic with an Error into an error. It must be deferred.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case Error:
		*err = cause
	default:
		panic(cause)
	}
}

var (
	driver   = &library{files: []string{"libcuda.so.1"}}
	blas     = &library{}
	compiler = &library{}

	// Open sets these.
	context, module, blasHandle uintptr
)

// Open readies the first visible GPU, and returns its name.
func Open() (name string, err error) { return open() }

var open = sync.OnceValues(func() (name string, err error) {
	defer Catch(&err)
	driver.open()
	var device, major, minor, version int32
	const majorVersion, minorVersion, tensorFloat32 = 75, 76, 3
	title := make([]byte, 256)
	driver.call("cuInit", 0)
	driver.call("cuDeviceGet", uintptr(unsafe.Pointer(&device)), 0)
	driver.call("cuDeviceGetName", uintptr(unsafe.Pointer(&title[0])), uintptr(len(title)), uintptr(device))
	driver.call("cuDeviceGetAttribute", uintptr(unsafe.Pointer(&major)), majorVersion, uintptr(device))
	driver.call("cuDeviceGetAttribute", uintptr(unsafe.Pointer(&minor)), minorVersion, uintptr(device))
	driver.call("cuDriverGetVersion", uintptr(unsafe.Pointer(&version)))
	suited := releases(major, minor, version)
	blas.files, compiler.files = fileNames("libcublas.so", suited), fileNames("libnvrtc.so", suited)
	blas.open()
	compiler.open()
	driver.call("cuDevicePrimaryCtxRetain", uintptr(unsafe.Pointer(&context)), uintptr(device))
	code := compile(fmt.Sprintf("--gpu-architecture=sm_%d%d", major, minor))
	driver.call("cuModuleLoadData", uintptr(unsafe.Pointer(&module)), uintptr(unsafe.Pointer(&code[0])))
	blas.call("cublasCreate_v2", uintptr(unsafe.Pointer(&blasHandle)))
	blas.call("cublasSetMathMode", blasHandle, tensorFloat32)
	return string(bytes.TrimRight(title, "\x00")), nil
})

func cString(s string) *byte { return &append([]byte(s), 0)[0] }

func compile(option string) []byte {
	var program, size uintptr
	var pinner runtime.Pinner
	defer pinner.Unpin()
	options := cString(option)
	pinner.Pin(options)
	compiler.call("nvrtcCreateProgram", uintptr(unsafe.Pointer(&program)), uintptr(unsafe.Pointer(cString(source))), 0, 0, 0, 0)
	if status := compiler.status("nvrtcCompileProgram", program, 1, uintptr(unsafe.Pointer(&options))); status != 0 {
		compiler.call("nvrtcGetProgramLogSize", program, uintptr(unsafe.Pointer(&size)))
		log := make([]byte, size+1)
		compiler.call("nvrtcGetProgramLog", program, uintptr(unsafe.Pointer(&log[0])))
		panic(Error(fmt.Sprintf("NVRTC failed with status %d for %s: %s", status, option, bytes.Trim(log, "\x00\n"))))
	}
	compiler.call("nvrtcGetCUBINSize", program, uintptr(unsafe.Pointer(&size)))
	code := make([]byte, size)
	compiler.call("nvrtcGetCUBIN", program, uintptr(unsafe.Pointer(&code[0])))
	compiler.call("nvrtcDestroyProgram", uintptr(unsafe.Pointer(&program)))
	return code
}

// A library is one of NVIDIA's, under the first of some names that the system has.
type library struct {
	files []string
	loaded
}

const outOfMemory = 2

// call runs a function that returns 0 for success. Arguments may be converted pointers.
//
//go:uintptrescapes
func (l *library) call(name string, args ...uintptr) {
	if context != 0 {
		// A context is current on a thread, and goroutines move between those.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		driver.status("cuCtxSetCurrent", context)
	}
	switch status := l.status(name, args...); {
	case l == driver && status == outOfMemory:
		panic(Error("out of memory: lower training.step_tokens, or set memory.recompute"))
	case status != 0:
		panic(Error(fmt.Sprintf("%s failed with status %d", name, status)))
	}
}
