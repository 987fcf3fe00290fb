package export

import (
	"bytes"
	"io"
)

// A renderer draws one view. isFirst is false if the output already has one.
type renderer func(buf *bytes.Buffer, v view, opts Options, isFirst bool) error

// viewWriter writes the formats that show a chronology: a view for each
// document, or with Merge one view at the end.
type viewWriter struct {
	w       io.Writer
	opts    Options
	render  renderer
	started bool
	merging *collection
}

func viewsBy(render renderer) func(io.Writer, Options) Writer {
	return func(w io.Writer, opts Options) Writer {
		return &viewWriter{w: w, opts: opts, render: render, merging: newCollection(opts)}
	}
}

func (v *viewWriter) Write(entry Entry) error {
	switch {
	case entry.Err != nil:
		return nil
	case v.opts.Merge:
		v.merging.add(entry.Doc)
		return nil
	}
	return v.show(newView(entry.Doc, v.opts))
}

func (v *viewWriter) Close() error {
	if !v.opts.Merge {
		return nil
	}
	return v.show(v.merging.merged())
}

func (v *viewWriter) show(shown view) error {
	var buf bytes.Buffer
	if err := v.render(&buf, shown, v.opts, !v.started); err != nil {
		return err
	}
	v.started = true
	_, err := v.w.Write(buf.Bytes())
	return err
}

// documentWriter writes the formats that annotate one document.
type documentWriter struct {
	w      io.Writer
	opts   Options
	render func(*bytes.Buffer, Entry, Options)
}

func documentsBy(render func(*bytes.Buffer, Entry, Options)) func(io.Writer, Options) Writer {
	return func(w io.Writer, opts Options) Writer { return documentWriter{w, opts, render} }
}

func (d documentWriter) Write(entry Entry) error {
	if entry.Err != nil {
		return nil
	}
	var buf bytes.Buffer
	d.render(&buf, entry, d.opts)
	_, err := d.w.Write(buf.Bytes())
	return err
}

func (documentWriter) Close() error { return nil }
