package thence

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"thence/internal/advice"
	"thence/internal/files/ingest"
	"thence/internal/solve/chronology"
)

// A PinFile is corrections as JSON spells them, which reading finds in the
// documents that they name. A nil one has none.
type PinFile struct {
	name string
	pins []ingest.Pin
}

// ReadPins reads a file such as "thence timeline --pins" takes.
func ReadPins(path string) (*PinFile, error) {
	pins, err := ingest.ReadPins(path, ingest.DefaultLimits())
	return &PinFile{path, pins}, advice.InFields(err)
}

// ParsePins is ReadPins for a file's contents.
func ParsePins(data []byte) (*PinFile, error) {
	pins, err := ingest.ParsePins(data)
	return &PinFile{"pins", pins}, err
}

func (f *PinFile) list() []ingest.Pin {
	if f == nil {
		return nil
	}
	return f.pins
}

// Unused returns the documents that pins name, and that have not been read.
func (f *PinFile) Unused() (names []string) {
	for _, p := range f.list() {
		if p.Document != "" && !p.IsUsed() && !slices.Contains(names, p.Document) {
			names = append(names, p.Document)
		}
	}
	return names
}

// Digest differs for pins that differ, and is empty for none.
func (f *PinFile) Digest() string {
	if len(f.list()) == 0 {
		return ""
	}
	spelled, _ := json.Marshal(f.pins) // They were read from JSON.
	return fmt.Sprintf("%.8x", sha256.Sum256(spelled))
}

// share checks that, among several documents, each pin names its own. The lines
// that no text has need not: they get a document to themselves, at the end. It
// writes that into the pins of opts, which the inputs share.
func (f *PinFile) share(ctx context.Context, inputs iter.Seq[ingest.Input], opts ingest.Options) (iter.Seq[ingest.Input], error) {
	if !slices.ContainsFunc(opts.Pins, func(p ingest.Pin) bool { return p.Document == "" }) {
		return inputs, nil
	}
	inputs, many, err := ingest.LookAhead(ctx, inputs)
	if err != nil || !many {
		return inputs, err
	}
	for i, p := range opts.Pins {
		if p.Document == "" && p.HasPlace() {
			return nil, fmt.Errorf(`%s: there are several documents, so pin %d must name one, as in "document": "letter.pdf"`, f.name, i+1)
		} else if p.Document == "" {
			opts.Pins[i].Document = chronology.AddedSource
		}
	}
	return func(yield func(ingest.Input) bool) {
		for input := range inputs {
			if !yield(input) {
				return
			}
		}
		own := ingest.Record(fmt.Appendf(nil, `{"id": %q, "text": ""}`, chronology.AddedSource), opts)
		own.File, own.Name = f.name, chronology.AddedSource
		yield(own)
	}, nil
}
