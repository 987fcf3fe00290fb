package corpus

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"thence/document"
)

// readText reads UTF-8, or UTF-16 with a byte-order mark, plain or gzipped, and
// ends its lines with LF. It guesses no encoding, since a wrong guess moves offsets.
func readText(path string) (string, error) {
	data, err := ReadPlainOrGzipped(strings.TrimSuffix(path, ".gz"))
	if err != nil {
		return "", err
	}
	if data, err = withoutByteOrderMark(data); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(strings.TrimSuffix(string(data), "\x1a"))
	number := 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return "", fmt.Errorf("%s:%d: this is not UTF-8 text: save the file as UTF-8", path, number)
		}
	}
	return text, nil
}

// withoutByteOrderMark turns what such a mark heads into UTF-8.
func withoutByteOrderMark(data []byte) ([]byte, error) {
	if rest, ok := bytes.CutPrefix(data, []byte(byteOrderMark)); ok {
		return rest, nil
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	return data, err
}

// codePoints holds the byte offset of each code point of a text, and of its end.
type codePoints []int

func newCodePoints(text string) codePoints {
	points := make(codePoints, 0, len(text)+1)
	for at := range text {
		points = append(points, at)
	}
	return append(points, len(text))
}

func (c codePoints) span(start, end int) (document.Span, error) {
	if start >= end {
		return document.Span{}, fmt.Errorf("start %d is not before end %d", start, end)
	}
	if start < 0 || end >= len(c) {
		return document.Span{}, fmt.Errorf("offsets %d to %d are not within the text's %d characters", start, end, len(c)-1)
	}
	return document.Span{Start: c[start], End: c[end]}, nil
}
