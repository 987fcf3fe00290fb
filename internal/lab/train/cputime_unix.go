//go:build unix

package train

import (
	"syscall"
	"time"
)

// cpuTime is what the process has used. Unlike the clock, it does not count
// the time that other programs take.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on wrong arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
