package kernel

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// preferHugePages asks for large pages behind a large buffer. Walking down a
// matrix's columns otherwise misses the address cache at every row.
func preferHugePages(data []float32) {
	if 4*len(data) < hugePage {
		return
	}
	bytes := Bytes(data)
	skip := -uintptr(unsafe.Pointer(&bytes[0])) % uintptr(os.Getpagesize())
	_ = unix.Madvise(bytes[skip:], unix.MADV_HUGEPAGE) // Only advice: small pages work too.
}
