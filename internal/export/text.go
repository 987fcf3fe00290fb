package export

import (
	"bytes"
	"fmt"
	"io"

	"thence/document"
)

type textWriter struct {
	w    io.Writer
	opts Options
}

func newText(w io.Writer, opts Options) Writer { return textWriter{w, opts} }

func (t textWriter) Write(entry Entry) error {
	if entry.Err != nil {
		return nil
	}
	var buf bytes.Buffer
	if t.opts.Many {
		fmt.Fprintf(&buf, "== %s\n", Plain(entry.id()))
	}
	events := map[string]document.Event{}
	for _, e := range entry.Doc.Events {
		events[e.ID] = e
	}
	for _, group := range entry.Doc.Timeline {
		for _, id := range group {
			fmt.Fprintf(&buf, "%-19s  %s\n", Plain(events[id].Earliest), Plain(events[id].Summary))
		}
	}
	_, err := t.w.Write(buf.Bytes())
	return err
}

func (textWriter) Close() error { return nil }
