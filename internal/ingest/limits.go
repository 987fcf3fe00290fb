package ingest

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Limits bound what one document may cost.
type Limits struct {
	Text    Size // of the text, as UTF-8
	File    Size // of a file that is read whole, and of what it unpacks to
	Nesting int  // of elements, or of the parts of an e-mail
	Events  int  // given with a text
}

// DefaultLimits are well above what people bring.
func DefaultLimits() Limits {
	return Limits{Text: 10 * megabyte, File: 100 * megabyte, Nesting: 500, Events: 100_000}
}

// record bounds a record or row, which holds its text escaped and more besides.
func (l Limits) record() int {
	return int(4*l.Text + megabyte)
}

func (l Limits) check(doc Document) error {
	if Size(len(doc.Text)) > l.Text {
		return l.textError()
	}
	if len(doc.Events) > l.Events {
		return l.eventsError()
	}
	return nil
}

func (l Limits) textError() error {
	return fmt.Errorf("the text is over the limit of %s (raise it with --max-text-size)", l.Text)
}

func (l Limits) fileError() error {
	return fmt.Errorf("the file, once unpacked, is over the limit of %s (raise it with --max-file-size)", l.File)
}

func (l Limits) nestingError() error {
	return fmt.Errorf("the nesting is over the limit of %d levels (raise it with --max-nesting)", l.Nesting)
}

func (l Limits) eventsError() error {
	return fmt.Errorf("the given events are over the limit of %d (raise it with --max-events)", l.Events)
}

// checkXMLNesting leaves faults other than depth to the format's own parser.
func (l Limits) checkXMLNesting(text []byte) error {
	d := newXMLDecoder(bytes.NewReader(text))
	for depth := 0; depth <= l.Nesting; {
		token, _ := d.RawToken()
		switch token.(type) {
		case nil:
			return nil
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
	}
	return l.nestingError()
}

// newXMLDecoder reads XML that is already UTF-8, whatever it declares.
func newXMLDecoder(r io.Reader) *xml.Decoder {
	d := xml.NewDecoder(r)
	d.Entity = xml.HTMLEntity
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return d
}

// A cappedReader fails with err once more than left bytes have come.
type cappedReader struct {
	r    io.Reader
	left Size
	err  error
}

func (c *cappedReader) Read(p []byte) (int, error) {
	if c.left < 0 {
		return 0, c.err
	}
	n, err := c.r.Read(p[:min(Size(len(p)), c.left+1)])
	if c.left -= Size(n); c.left < 0 {
		return n - 1, c.err
	}
	return n, err
}

// readAll is like io.ReadAll, but a refusal does not cost a second copy.
func (c *cappedReader) readAll() ([]byte, error) {
	var chunks [][]byte
	for size := int64(headSize); ; size = min(2*size, int64(megabyte)) {
		chunk := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err := io.CopyN(chunk, c, size)
		chunks = append(chunks, chunk.Bytes())
		switch {
		case errors.Is(err, io.EOF):
			return bytes.Join(chunks, nil), nil
		case err != nil:
			return nil, err
		}
	}
}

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
