package ingest

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"thence/internal/files/ingest/prose"
)

// Limits bound what one document may cost.
type Limits struct {
	Text    Size // of the text, as UTF-8
	File    Size // of a file that is read whole, and of what it unpacks to
	Nesting int  // of elements, or of the parts of an e-mail
	Events  int  // given with a text; as many times and relations may be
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
	if max(len(doc.Events), len(doc.Times), len(doc.Relations)) > l.Events {
		return l.eventsError()
	}
	return nil
}

// bounds are what the readers of layouts keep to.
func (l Limits) bounds() prose.Bounds {
	return prose.Bounds{
		Text:     prose.Bound{Most: int64(l.Text), Err: l.textError()},
		Unpacked: prose.Bound{Most: int64(l.File), Err: l.fileError()},
		Nesting:  prose.Bound{Most: int64(l.Nesting), Err: l.nestingError()},
	}
}

// A LimitError says which of the Limits a document is over.
type LimitError struct{ error }

func (l Limits) textError() error {
	return LimitError{fmt.Errorf("the text is over the limit of %s (raise it with --max-text-size)", l.Text)}
}

func (l Limits) fileError() error {
	return LimitError{fmt.Errorf("the file, once unpacked, is over the limit of %s (raise it with --max-file-size)", l.File)}
}

func (l Limits) nestingError() error {
	return LimitError{fmt.Errorf("the nesting is over the limit of %d levels (raise it with --max-nesting)", l.Nesting)}
}

func (l Limits) eventsError() error {
	return LimitError{fmt.Errorf("the given events, times or relations are over the limit of %d (raise it with --max-events)", l.Events)}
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
