package main

import (
	"io"
	"os"
	"runtime"
	"testing"
)

func TestALongTextGetsABarOnATerminalOnly(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil || runtime.GOOS != "linux" {
		t.Skip("no terminal to be had")
	}
	defer func() { _ = terminal.Close() }()
	for _, c := range []struct {
		stderr      io.Writer
		quiet, want bool
	}{{terminal, false, true}, {terminal, true, false}, {io.Discard, false, false}} {
		s := newStatus(c.stderr, nil, c.quiet)
		s.started = s.started.Add(-2 * barDelay)
		if s.watch(1, 10); (s.bar != nil) != c.want {
			t.Errorf("%T with quiet %v: want a bar: %v", c.stderr, c.quiet, c.want)
		}
		s.closeBar()
	}
}
