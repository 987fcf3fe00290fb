package ingest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// readRecords emits JSON records: one a line, in a list, or one after another.
func (f *file) readRecords(r *bufio.Reader, format string) error {
	if bytes.HasPrefix(peek(r), []byte(byteOrderMark)) {
		_, _ = r.Discard(len(byteOrderMark)) // It is in the buffer.
	}
	first, _, _ := bytes.Cut(bytes.TrimSpace(peek(r)), []byte("\n"))
	first = bytes.TrimSpace(first)
	compact := bytes.Join(bytes.Fields(first), nil)
	list := string(first) == "[" || string(compact) == "[]" || bytes.HasPrefix(compact, []byte("[{"))
	if list || string(first) == "{" || format == "json" && !json.Valid(first) {
		return f.readValues(r, list)
	}
	return f.readLines(r)
}

func (f *file) emitRecord(line int, data []byte) error {
	opts := f.opts
	return f.emit(line, func(context.Context) (Document, error) { return opts.parseRecord(data) }, data)
}

func (f *file) readLines(r *bufio.Reader) error {
	lines := lineReader{r: r, limits: f.opts.Limits}
	for {
		line, err := lines.next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errLongLine):
			err = f.fail(lines.number, f.opts.Limits.textError())
		case err == nil && len(bytes.TrimSpace(line)) > 0:
			err = f.emitRecord(lines.number, line)
		}
		if err != nil {
			return err
		}
	}
}

// readValues reads records that may span lines. Nothing marks where the next
// one starts, so broken JSON ends the file.
func (f *file) readValues(r io.Reader, list bool) error {
	limits := f.opts.Limits
	capped := &cappedReader{r, Size(limits.record()), limits.textError()}
	counter := &lineCounter{r: capped}
	dec := json.NewDecoder(counter)
	if list {
		if _, err := dec.Token(); err != nil {
			return jsonError(err)
		}
	}
	for !list || dec.More() {
		var value json.RawMessage
		err := dec.Decode(&value)
		if errors.Is(err, io.EOF) && !list {
			return nil
		}
		if err != nil {
			return f.fail(counter.lineAt(dec.InputOffset()), jsonError(err))
		}
		capped.left = Size(limits.record())
		if err := f.emitRecord(counter.lineAt(dec.InputOffset()-int64(len(value))), value); err != nil {
			return err
		}
	}
	if _, err := dec.Token(); err != nil {
		return jsonError(err)
	}
	if _, err := dec.Token(); !errors.Is(err, io.EOF) {
		return errors.New("not valid JSON: something follows the list of records")
	}
	return nil
}

func jsonError(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("not valid JSON: it is cut short")
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("not valid JSON: %w", err)
	}
	return err
}

// A lineCounter knows the line of an offset in what has been read through it.
type lineCounter struct {
	r       io.Reader
	pending []byte // read, and not yet counted
	offset  int64  // of pending
	ends    int
}

func (c *lineCounter) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.pending = append(c.pending, p[:n]...)
	return n, err
}

// lineAt must be asked about offsets in rising order.
func (c *lineCounter) lineAt(offset int64) int {
	n := offset - c.offset
	c.ends += bytes.Count(c.pending[:n], []byte("\n"))
	c.pending, c.offset = c.pending[n:], offset
	return c.ends + 1
}
