package main

import (
	"os"
	"runtime/debug"
	"sync"
)

// growth is the percentage by which the heap may grow before garbage is collected.
var growth = struct {
	sync.Mutex
	percent int
}{percent: 100}

// spareMemory collects garbage sooner from the first long text on. At a tenth,
// the collections take a twentieth of the time, so that is only for the longest.
func spareMemory(text string) {
	percent := 100
	switch {
	case os.Getenv("GOGC") != "":
	case len(text) > 100_000:
		percent = 10
	case len(text) > 30_000:
		percent = 40
	}
	growth.Lock()
	defer growth.Unlock()
	if percent < growth.percent {
		growth.percent = percent
		debug.SetGCPercent(percent)
	}
}
