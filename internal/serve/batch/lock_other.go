//go:build !(linux || darwin || freebsd || netbsd || openbsd)

package batch

import "os"

// lock has no flock to use here, so two runs on one output go unnoticed.
func lock(*os.File) bool { return true }
