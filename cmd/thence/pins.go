package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"thence/internal/files/ingest"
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

// pinsStamp differs for pins that differ, and is empty for none.
func pinsStamp(pins []ingest.Pin) string {
	if len(pins) == 0 {
		return ""
	}
	spelled, _ := json.Marshal(pins) // They were read from JSON.
	return fmt.Sprintf("%.8x", sha256.Sum256(spelled))
}
