//go:build cuda && linux

package cuda

import (
	"sync"

	"github.com/ebitengine/purego"
)

type loaded struct {
	handle    uintptr
	functions sync.Map
}

func (l *library) open() {
	for _, file := range l.files {
		if l.handle, _ = purego.Dlopen(file, purego.RTLD_NOW); l.handle != 0 {
			return
		}
	}
	panic(Error("cannot load " + l.files[0] + ": install NVIDIA's driver and a CUDA that suits it and the card, or name their folders in LD_LIBRARY_PATH"))
}

//go:uintptrescapes
func (l *library) status(name string, args ...uintptr) int32 {
	function, ok := l.functions.Load(name)
	if !ok {
		address, err := purego.Dlsym(l.handle, name)
		if err != nil {
			panic(Error(err.Error()))
		}
		function, _ = l.functions.LoadOrStore(name, address)
	}
	status, _, _ := purego.SyscallN(function.(uintptr), args...)
	return int32(status)
}
