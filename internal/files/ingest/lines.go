package ingest

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

var errLongLine = errors.New("line too long")

// A lineReader splits a stream at LF, CRLF or CR, in bounded memory.
type lineReader struct {
	r        *bufio.Reader
	limits   Limits
	number   int // of the line last returned
	afterCR  bool
	overlong bool // the rest of that line is still to be passed over
}

// next returns a new slice with the next line, less its ending and any
// byte-order mark. After errLongLine, reading can go on with the line after.
func (l *lineReader) next() ([]byte, error) {
	for l.overlong {
		_, ended, err := l.chunk()
		if err != nil {
			return nil, err
		}
		l.overlong = !ended
	}
	var chunks [][]byte
	for length, ended := 0, false; !ended; {
		var chunk []byte
		var err error
		chunk, ended, err = l.chunk()
		if errors.Is(err, io.EOF) && length > 0 {
			break
		}
		if err != nil {
			return nil, err
		}
		if length += len(chunk); length > l.limits.record() {
			l.number, l.overlong = l.number+1, !ended
			return nil, errLongLine
		}
		chunks = append(chunks, bytes.Clone(chunk))
	}
	l.number++
	line := bytes.Join(chunks, nil)
	return bytes.TrimSuffix(bytes.TrimPrefix(line, []byte(byteOrderMark)), []byte("\x1a")), nil
}

// chunk returns as much of the current line as has arrived.
func (l *lineReader) chunk() (chunk []byte, ended bool, err error) {
	if _, err := l.r.Peek(1); err != nil {
		return nil, false, err
	}
	chunk, _ = l.r.Peek(l.r.Buffered())
	used := len(chunk)
	end := bytes.IndexAny(chunk, "\r\n")
	switch {
	case end == 0 && chunk[0] == '\n' && l.afterCR:
		chunk, used, l.afterCR = nil, 1, false
	case end >= 0:
		chunk, used, ended, l.afterCR = chunk[:end], end+1, true, chunk[end] == '\r'
	default:
		l.afterCR = false
	}
	_, err = l.r.Discard(used)
	return chunk, ended, err
}
