package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// A tally sums up one phase.
type tally struct {
	name       string
	length     time.Duration   // until the last answer
	right      []time.Duration // how long each right answer took
	refused    int
	faults     []error
	peakMemory float64
}

func (t *tally) add(o outcome) {
	switch {
	case o.fault != nil:
		t.faults = append(t.faults, o.fault)
	case o.refused:
		t.refused++
	default:
		t.right = append(t.right, o.took)
	}
}

func (t tally) throughput() float64 { return float64(len(t.right)) / t.length.Seconds() }

// latency spells the time within which the given percentage of right answers came.
func (t tally) latency(percent int) string {
	if len(t.right) == 0 {
		return "-"
	}
	rank := (len(t.right)*percent + 99) / 100
	return fmt.Sprintf("%d ms", slices.Sorted(slices.Values(t.right))[rank-1].Milliseconds())
}

func printTable(w io.Writer, tallies []tally) {
	var table strings.Builder
	table.WriteString("| Load | Sent | Right | 429 | Other | Right a second | Median | 99th percentile | Peak memory |\n")
	table.WriteString("|---|--:|--:|--:|--:|--:|--:|--:|--:|\n")
	for _, t := range tallies {
		memory := "-"
		if t.peakMemory > 0 {
			memory = fmt.Sprintf("%.0f MB", t.peakMemory/1e6)
		}
		fmt.Fprintf(&table, "| %s | %d | %d | %d | %d | %.2f | %s | %s | %s |\n", t.name, len(t.right)+t.refused+len(t.faults),
			len(t.right), t.refused, len(t.faults), t.throughput(), t.latency(50), t.latency(99), memory)
	}
	_, _ = io.WriteString(w, table.String()) // There is nowhere else to say it.
}

// verdict fails a run with any fault, or with a phase that got nothing done.
func verdict(tallies []tally) error {
	for _, t := range tallies {
		switch {
		case len(t.faults) > 0:
			return fmt.Errorf("%s: %d faults, of which the first: %w", t.name, len(t.faults), t.faults[0])
		case len(t.right) == 0:
			return fmt.Errorf("%s: no right answer", t.name)
		}
	}
	return nil
}
