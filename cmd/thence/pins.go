package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"thence/internal/files/ingest"
	"thence/internal/solve/chronology"
)

// readPins puts the pins of --pins among the input's options.
func (t *timelineFlags) readPins() (err error) {
	if t.pins == "" {
		return nil
	}
	pins, pinsErr := os.Stat(t.pins)
	if out, err := os.Stat(t.output.path); err == nil && pinsErr == nil && os.SameFile(pins, out) {
		return errors.New(t.pins + ": this is the pins file, and will not be replaced: choose another --out")
	}
	t.input.Pins, err = ingest.ReadPins(t.pins, t.input.Limits)
	return err
}

// sharePins checks that, among several documents, each pin names its own. The
// lines that no text has need not: they get a document to themselves, at the end.
func (t *timelineFlags) sharePins(ctx context.Context, inputs iter.Seq[ingest.Input]) (iter.Seq[ingest.Input], error) {
	pins := t.input.Pins
	if !slices.ContainsFunc(pins, func(p ingest.Pin) bool { return p.Document == "" }) {
		return inputs, nil
	}
	inputs, many, err := lookAhead(ctx, inputs)
	if err != nil || !many {
		return inputs, err
	}
	for i, p := range pins {
		if p.Document == "" && p.HasPlace() {
			return nil, wrongCall(`%s: there are several documents, so pin %d must name one, as in "document": "letter.pdf"`, t.pins, i+1)
		} else if p.Document == "" {
			pins[i].Document = chronology.AddedSource
		}
	}
	return func(yield func(ingest.Input) bool) {
		for input := range inputs {
			if !yield(input) {
				return
			}
		}
		own := ingest.Record(fmt.Appendf(nil, `{"id": %q, "text": ""}`, chronology.AddedSource), t.input)
		own.File, own.Name = t.pins, chronology.AddedSource
		yield(own)
	}, nil
}

func (t *timelineFlags) warnOfUnusedPins(status *status) {
	var named []string
	for _, p := range t.input.Pins {
		if p.Document != "" && !p.IsUsed() && !slices.Contains(named, p.Document) {
			named = append(named, p.Document)
			status.warn("%s: no document called %q was read, so its pins were not used", t.pins, p.Document)
		}
	}
}

// pinsStamp differs for pins that differ, and is empty for none.
func pinsStamp(pins []ingest.Pin) string {
	if len(pins) == 0 {
		return ""
	}
	spelled, _ := json.Marshal(pins) // They were read from JSON.
	return fmt.Sprintf("%.8x", sha256.Sum256(spelled))
}
