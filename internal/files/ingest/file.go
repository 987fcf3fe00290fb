package ingest

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"thence/internal/files/ingest/ocr"
)

// A file gives the inputs that one open file holds.
type file struct {
	path, name string
	size       Size // 0 if unknown
	depth      int  // how many messages it is attached within
	opts       *Options
	yield      func(Input) bool

	consumed *int64        // bytes fetched from this file and those before
	buffer   *bufio.Reader // holds those not yet used
}

// errStopped ends the reading of a file whose inputs are no longer wanted.
var errStopped = errors.New("stopped")

func (f *file) emit(line int, parse func(context.Context) (Document, error), raw ...[]byte) error {
	in := Input{File: f.path, Line: line, Name: f.name, Progress: *f.consumed, raw: raw, parse: parse, opts: f.opts}
	if line > 0 && f.buffer != nil {
		in.Progress -= int64(f.buffer.Buffered())
	}
	if !f.yield(in) {
		return errStopped
	}
	return nil
}

// fail emits an input that stands for a fault, so that it keeps its place.
func (f *file) fail(line int, fault error) error {
	return f.emit(line, func(context.Context) (Document, error) { return Document{}, fault }, []byte(fault.Error()))
}

// read emits the documents of source. An error is about the whole file.
func (f *file) read(source io.Reader) error {
	r := newReader(&stickyReader{r: source})
	f.buffer = r
	if bytes.HasPrefix(peek(r), []byte(gzipMagic)) {
		unpacked, err := gzip.NewReader(r)
		if err != nil {
			return gzipError(err)
		}
		r = newReader(&stickyReader{r: gzipReader{unpacked}})
	}
	format, r, err := f.recognise(r)
	switch {
	case err != nil:
		return err
	case format == "jsonl" || format == "json":
		return f.readRecords(r, format)
	case format == "csv":
		return f.readTable(r)
	case format == "mbox":
		return f.readMailbox(r)
	}
	return f.readWhole(r, format)
}

// recognise returns the file's format and a reader of it, narrowed if it is text.
func (f *file) recognise(r *bufio.Reader) (string, *bufio.Reader, error) {
	if err := refusalByName(f.path); err != nil && f.opts.Format == "" {
		return "", nil, err
	}
	format, head := cmp.Or(f.opts.Format, formatByName(f.path)), peek(r)
	switch err := refusalByContent(head); {
	case err != nil:
		return "", nil, err
	case bytes.HasPrefix(head, []byte(pdfMagic)):
		return "pdf", r, nil
	case bytes.HasPrefix(head, []byte(zipMagic)):
		if format != "xlsx" {
			format = "docx" // Unless it proves to be a workbook.
		}
		return format, r, nil
	case ocr.IsImage(head):
		return "image", r, nil
	case format == "pdf" || format == "docx" || format == "xlsx" || format == "image":
		return format, r, nil
	}
	r, err := narrowed(r, f.opts.Encoding)
	if err != nil {
		return "", nil, err
	}
	if head = peek(r); isBinary(head) {
		return "", nil, errBinary
	}
	if format == "" {
		format = formatByContent(head)
	}
	if f.opts.Format == "" && (format == "json" || format == "jsonl") && isSlack(head) {
		format = "slack"
	}
	return format, r, nil
}

// readWhole emits a file that is one document.
func (f *file) readWhole(r io.Reader, format string) error {
	limits := f.opts.Limits
	capped := &cappedReader{r, limits.File, limits.fileError()}
	if format == "text" {
		capped = &cappedReader{r, limits.Text, limits.textError()}
	} else if f.size > limits.File {
		return limits.fileError()
	}
	data, err := capped.readAll()
	switch {
	case err != nil:
		return err
	case format == "text" && isBinary(data):
		return errBinary
	case format == "brat":
		return f.readBrat(data)
	case format == "eml":
		return f.readMessage(0, data)
	case format == "xlsx" || format == "docx" && isWorkbook(data):
		return f.readWorkbook(data)
	}
	return f.emit(0, func(ctx context.Context) (Document, error) { return parse(ctx, format, data, limits) }, data)
}

// A stickyReader repeats its first error. Looking ahead would otherwise use it
// up, and a terminal would be asked twice for the end of its input.
type stickyReader struct {
	r   io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}

// A gzipReader says in its errors that the packing is at fault.
type gzipReader struct{ r io.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.r.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = gzipError(err)
	}
	return n, err
}

func gzipError(err error) error {
	return fmt.Errorf("the gzip data is damaged or cut short (%s)", strings.TrimPrefix(err.Error(), "gzip: "))
}
