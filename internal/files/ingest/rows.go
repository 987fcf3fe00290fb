package ingest

import (
	"bytes"
	"errors"
	"io"
)

var errQuote = errors.New("a quotation mark opens a cell and none closes it")

// A rowReader splits a table into cells. encoding/csv will not do: when strict
// it refuses the bare quotation marks of TSV, and when lazy it lets one swallow
// the rows below without a word; nor does it bound a row.
type rowReader struct {
	lines     *lineReader
	separator byte
}

func (r rowReader) next() ([][]byte, error) {
	row := row{separator: r.separator}
	for size := 0; ; {
		line, err := r.lines.next()
		if errors.Is(err, io.EOF) && row.open {
			return nil, errQuote
		}
		if err != nil {
			return nil, err
		}
		if size += len(line) + 1; size > r.lines.limits.record() {
			return nil, r.lines.limits.textError()
		}
		if done, err := row.add(line); done || err != nil {
			return row.cells, err
		}
	}
}

// A row gathers cells from one line, or from more if a quoted cell goes on.
type row struct {
	separator byte
	cells     [][]byte
	open      bool   // within quotes
	quoted    []byte // the open cell so far
}

func (r *row) add(line []byte) (done bool, err error) {
	for more := true; more; {
		var cell []byte
		body, opens := bytes.CutPrefix(bytes.TrimLeft(line, " "), []byte(`"`))
		continues := r.open
		if continues {
			body = line
		}
		if opens || continues {
			rest := r.readQuoted(body)
			if r.open {
				return false, nil
			}
			cell, r.quoted = r.quoted, nil
			if len(rest) == 0 || rest[0] == r.separator {
				r.cells = append(r.cells, cell)
				line, more = rest[min(1, len(rest)):], len(rest) > 0
				continue
			}
			if continues {
				return false, errQuote
			}
			// The quotation marks are the text's own: "Stop," she said.
		}
		cell, line, more = bytes.Cut(line, []byte{r.separator})
		r.cells = append(r.cells, cell)
	}
	return true, nil
}

// readQuoted adds to the open cell, and returns what follows its closing mark.
func (r *row) readQuoted(body []byte) []byte {
	for {
		before, after, found := bytes.Cut(body, []byte(`"`))
		r.quoted, r.open = append(r.quoted, before...), !found
		switch {
		case !found:
			r.quoted = append(r.quoted, '\n')
			return nil
		case !bytes.HasPrefix(after, []byte(`"`)):
			return bytes.TrimLeft(after, " ")
		}
		r.quoted, body = append(r.quoted, '"'), after[1:]
	}
}
