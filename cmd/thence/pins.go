package main

import (
	"errors"
	"os"

	"thence"
)

// readPins returns those of --pins, if any.
func (t *timelineFlags) readPins() (*thence.PinFile, error) {
	if t.pins == "" {
		return nil, nil
	}
	pins, pinsErr := os.Stat(t.pins)
	if out, err := os.Stat(t.output.path); err == nil && pinsErr == nil && os.SameFile(pins, out) {
		return nil, errors.New(t.pins + ": this is the pins file, and will not be replaced: choose another --out")
	}
	return thence.ReadPins(t.pins)
}
