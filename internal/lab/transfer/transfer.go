// Package transfer watches a download, which may take any time but must not stall.
package transfer

import (
	"context"
	"time"
)

// A Meter is a writer that counts the bytes of a download.
type Meter struct {
	done     int64
	report   func(done int64)
	patience time.Duration
	watchdog *time.Timer
	cancel   context.CancelCauseFunc
}

// Watch returns a meter, which reports its count after every write, and a
// context that ends with the cause silence when the meter has had nothing for
// as long as patience. The caller must stop the meter.
func Watch(ctx context.Context, patience time.Duration, silence error, report func(done int64)) (context.Context, *Meter) {
	ctx, cancel := context.WithCancelCause(ctx)
	watchdog := time.AfterFunc(patience, func() { cancel(silence) })
	return ctx, &Meter{report: report, patience: patience, watchdog: watchdog, cancel: cancel}
}

func (m *Meter) Write(p []byte) (int, error) {
	m.watchdog.Reset(m.patience)
	m.done += int64(len(p))
	m.report(m.done)
	return len(p), nil
}

// Stop ends the watch and its context.
func (m *Meter) Stop() {
	m.watchdog.Stop()
	m.cancel(nil)
}
