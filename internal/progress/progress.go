// Package progress shows how far a long job has come and how long it has left.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	redrawEvery = 100 * time.Millisecond
	logEvery    = 30 * time.Second
	barWidth    = 20
)

// Bar reports on one job. On a terminal it redraws one line. Elsewhere it
// writes a plain line at the start, every 30 seconds, and at the end. It is
// safe for concurrent use.
type Bar struct {
	w       io.Writer
	label   string
	total   int64
	columns int // 0 unless w is a terminal

	mu          sync.Mutex
	first, done int64
	note        string
	started     time.Time
	shown       time.Time
	drawn       int  // length of the line on the terminal
	stale       bool // the latest Set has not been shown
	closed      bool
}

// New returns a bar for a job of total units, or of unknown size if total is
// not positive. With a nil w the bar is silent.
func New(w io.Writer, label string, total int64) *Bar {
	return &Bar{w: w, label: label, total: total, columns: terminalColumns(w)}
}

// Set records that done units are finished. The time left is estimated from
// the rate since the first call, so a resumed job may start midway.
func (b *Bar) Set(done int64, note string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.w == nil || b.closed {
		return
	}
	now := time.Now()
	if b.started.IsZero() {
		b.started, b.first = now, done
	}
	b.done, b.note, b.stale = done, note, true
	interval := logEvery
	if b.columns > 0 {
		interval = redrawEvery
	}
	if now.Sub(b.shown) >= interval {
		b.show(now)
	}
}

// Close shows the last state and ends the line. Later calls do nothing.
func (b *Bar) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return
	}
	b.closed = true
	if b.stale {
		b.show(time.Now())
	}
	if b.drawn > 0 {
		b.print("\n")
	}
}

func (b *Bar) show(now time.Time) {
	b.shown, b.stale = now, false
	if b.columns == 0 {
		b.print(b.line(now) + "\n")
		return
	}
	// A line that wraps could not be redrawn.
	line := []rune(b.line(now))
	line = line[:min(len(line), b.columns-1)]
	b.print("\r" + string(line) + strings.Repeat(" ", max(0, b.drawn-len(line))))
	b.drawn = len(line)
}

func (b *Bar) line(now time.Time) string {
	parts := []string{b.label}
	if b.total > 0 {
		done := min(max(b.done, 0), b.total)
		if b.columns > 0 {
			full := int(barWidth * done / b.total)
			parts = append(parts, "["+strings.Repeat("=", full)+strings.Repeat(" ", barWidth-full)+"]")
		}
		parts = append(parts, fmt.Sprintf("%d%%", 100*done/b.total))
		if done > b.first && done < b.total {
			left := float64(now.Sub(b.started)) * float64(b.total-done) / float64(done-b.first)
			parts = append(parts, time.Duration(left).Round(time.Second).String()+" left")
		}
	}
	if b.note != "" {
		parts = append(parts, b.note)
	}
	return strings.Join(parts, "  ")
}

// print ignores errors: a job must not fail because nobody is watching.
func (b *Bar) print(s string) { _, _ = io.WriteString(b.w, s) }

func terminalColumns(w io.Writer) int {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return 0
	}
	if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns > 1 {
		return columns
	}
	return 80
}
