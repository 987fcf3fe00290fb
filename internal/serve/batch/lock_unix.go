//go:build linux || darwin || freebsd || netbsd || openbsd

package batch

import (
	"errors"
	"os"
	"syscall"
)

// lock reports false only if another process holds the file. The lock ends with
// the process, however that ends.
func lock(f *os.File) bool {
	return !errors.Is(syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
