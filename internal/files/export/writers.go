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
	opts    Options
	merging *collection
	failed  failures
	show    func(view) error
	end     func(unread []string) error // if the format holds its views until then
}

// viewsBy is for the formats that pass on each view at once.
func viewsBy(render renderer) func(io.Writer, Options) Writer {
	return func(w io.Writer, opts Options) Writer {
		started := false
		return &viewWriter{opts: opts, merging: newCollection(opts), show: func(v view) error {
			var buf bytes.Buffer
			if err := render(&buf, v, opts, !started); err != nil {
				return err
			}
			started = true
			_, err := w.Write(buf.Bytes())
			return err
		}}
	}
}

// allViewsBy is for those that are written whole.
func allViewsBy(render func(w io.Writer, views []view, unread []string) error) func(io.Writer, Options) Writer {
	return func(w io.Writer, opts Options) Writer {
		var views []view
		return &viewWriter{
			opts: opts, merging: newCollection(opts),
			show: func(v view) error { views = append(views, v); return nil },
			end: func(unread []string) error {
				if views == nil && !opts.Many {
					return nil
				}
				return render(w, views, unread)
			},
		}
	}
}

func (v *viewWriter) Write(entry Entry) error {
	switch {
	case entry.Err != nil:
		v.failed.add(entry)
		return nil
	case v.opts.Merge:
		v.merging.add(entry.Doc)
		return nil
	}
	return v.show(newView(entry.Doc, v.opts))
}

func (v *viewWriter) Close() (err error) {
	unread := v.failed.notes()
	if v.opts.Merge {
		merged := v.merging.merged()
		merged.unread, unread = unread, nil
		err = v.show(merged)
	}
	if err != nil || v.end == nil {
		return err
	}
	return v.end(unread)
}

// An annotator writes one document, and returns what it had to leave out.
type annotator func(*bytes.Buffer, Entry, Options) (omissions []string)

// documentWriter writes the formats that annotate one document.
type documentWriter struct {
	w      io.Writer
	opts   Options
	render annotator
}

func documentsBy(render annotator) func(io.Writer, Options) Writer {
	return func(w io.Writer, opts Options) Writer { return documentWriter{w, opts, render} }
}

func (d documentWriter) Write(entry Entry) error {
	if entry.Err != nil {
		return nil
	}
	var buf bytes.Buffer
	d.opts.tell(nameOf(entry.Doc), d.render(&buf, entry, d.opts))
	_, err := d.w.Write(buf.Bytes())
	return err
}

func (documentWriter) Close() error { return nil }
