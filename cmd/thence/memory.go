package main

import (
	"os"
	"runtime/debug"
)

// spareMemory collects garbage sooner from the first long text on. By default
// the heap may grow to twice what is in use. The extra collections take a
// twentieth of the time, so a text that stays under 300 MB anyway is spared them.
func spareMemory(text string) {
	const longText, percent = 100_000, 10
	if len(text) > longText && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
