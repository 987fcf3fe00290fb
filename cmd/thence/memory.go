package main

import (
	"os"
	"runtime/debug"
)

// spareMemory collects garbage sooner from the first long text on. By default
// the heap may grow to twice what is in use, and beside the networks'
// arithmetic the extra collections cost little.
func spareMemory(text string) {
	const longText, percent = 30_000, 10
	if len(text) > longText && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
