package ingest

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Size is a number of bytes. It can serve as a flag's value.
type Size int64

const (
	kilobyte Size = 1000
	megabyte      = 1000 * kilobyte
	gigabyte      = 1000 * megabyte
)

func (s Size) String() string {
	switch {
	case s >= gigabyte && s%gigabyte == 0:
		return fmt.Sprintf("%d GB", s/gigabyte)
	case s >= megabyte && s%megabyte == 0:
		return fmt.Sprintf("%d MB", s/megabyte)
	case s >= kilobyte && s%kilobyte == 0:
		return fmt.Sprintf("%d kB", s/kilobyte)
	}
	return fmt.Sprintf("%d bytes", int64(s))
}

// Set reads a size such as 500kB, 1.5 MB or 64MiB.
func (s *Size) Set(text string) error {
	units := map[string]Size{
		"": 1, "k": kilobyte, "m": megabyte, "g": gigabyte, "ki": 1 << 10, "mi": 1 << 20, "gi": 1 << 30,
	}
	text = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(text), "ytes"), "b")
	number := strings.TrimRight(text, "kmgi")
	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	n *= float64(units[text[len(number):]])
	if inRange := n >= 1 && n <= 1e15; err != nil || !inRange {
		return errors.New("write a size such as 500kB or 20MB")
	}
	*s = Size(n)
	return nil
}

// Type names the kind of value in a flag's help.
func (*Size) Type() string { return "size" }
