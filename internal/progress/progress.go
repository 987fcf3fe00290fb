// Package progress shows how far a long job has come and how long it has left.
package progress

import (
	"io"
	"sync"
	"time"

	"github.com/cheggaaa/pb/v3"
)

const (
	share = `{{if .Total}}  {{percent . "%.0f%%"}}{{rtime . "  %s left" "%.0s" ""}}{{end}}{{with string . "note"}}  {{.}}{{end}}`

	terminalLine = `{{string . "label"}}  {{bar . "[" "=" ">" " " "]"}}` + share
	logLine      = `{{string . "label"}}` + share + "\n"
	logEvery     = 30 * time.Second
	widest       = 100 // columns
)

// Bar reports on one job. On a terminal it redraws one line. Elsewhere it
// writes a plain line at the start, every 30 seconds, and at the end. It is
// safe for concurrent use.
type Bar struct {
	bar   *pb.ProgressBar // nil if silent
	start sync.Once
}

// New returns a bar for a job of total units, or of unknown size if total is
// not positive. With a nil w the bar is silent.
func New(w io.Writer, label string, total int64) *Bar {
	if w == nil {
		return &Bar{}
	}
	bar := pb.New64(max(total, 0)).SetWriter(w).Set("label", label).SetMaxWidth(widest).SetTemplate(terminalLine)
	if !bar.GetBool(pb.Terminal) {
		bar.SetTemplate(logLine).SetRefreshRate(logEvery)
	}
	return &Bar{bar: bar}
}

// Set records that done units are finished. The time left is estimated from
// the rate since the first call, so a resumed job may start midway.
func (b *Bar) Set(done int64, note string) {
	if b.bar != nil {
		b.bar.Set("note", note).SetCurrent(min(done, b.bar.Total()))
		b.start.Do(func() { b.bar.Start().Write() })
	}
}

// Close shows the last state and ends the line. Later calls do nothing.
func (b *Bar) Close() {
	if b.start.Do(func() {}); b.bar != nil {
		b.bar.Finish()
	}
}
