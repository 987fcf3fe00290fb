package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"thence/document"
	"thence/internal/schema"
)

// value returns what stands for the entry in JSON.
func (e Entry) value() any {
	if e.Err != nil {
		return schema.Failure{ID: schema.ID{Text: e.ID, Numeric: e.NumericID}, Error: e.Err.Error()}
	}
	return e.Doc
}

// shapeOf returns the JSON of doc, for an output that shows only parts of it.
func shapeOf(doc document.Document) (shape schema.Document, err error) {
	doc.Lines, doc.Relations, doc.Timeline = nil, nil, nil
	data, err := doc.MarshalJSON()
	if err == nil {
		err = json.Unmarshal(data, &shape)
	}
	return shape, err
}

// indented is schema.Marshal with fewer copies, each of which is many times the size of the text.
func indented(value any, prefix, indent string) ([]byte, error) {
	data, err := schema.Marshal(value, "", "")
	if err != nil || indent == "" {
		return data, err
	}
	var buf bytes.Buffer
	err = json.Indent(&buf, data, prefix, indent)
	return buf.Bytes(), err
}

// jsonlWriter writes one JSON value an entry, each ended by a newline.
type jsonlWriter struct {
	w      io.Writer
	indent string
}

func newJSONL(w io.Writer, _ Options) Writer { return jsonlWriter{w: w} }

func (j jsonlWriter) Write(entry Entry) error { return j.add(entry.value()) }

func (j jsonlWriter) add(value any) error {
	data, err := indented(value, "", j.indent)
	if err != nil {
		return err
	}
	_, err = j.w.Write(append(data, '\n'))
	return err
}

func (jsonlWriter) Close() error { return nil }

func newJSON(w io.Writer, opts Options) Writer {
	if opts.Merge {
		return newMergedJSON(w, opts)
	}
	if opts.Many {
		return &jsonListWriter{w: w}
	}
	return jsonlWriter{w: w, indent: "  "}
}

// jsonListWriter writes entries as one JSON list.
type jsonListWriter struct {
	w       io.Writer
	lead    string // what comes before the list
	started bool
}

func (j *jsonListWriter) Write(entry Entry) error { return j.add(entry.value()) }

func (j *jsonListWriter) add(value any) error {
	data, err := indented(value, "  ", "  ")
	if err != nil {
		return err
	}
	lead := j.lead + "["
	if j.started {
		lead = ","
	}
	j.started = true
	if _, err = fmt.Fprint(j.w, lead, "\n  "); err == nil {
		_, err = j.w.Write(data)
	}
	return err
}

func (j *jsonListWriter) Close() error { return j.end("") }

// end closes the list, and writes what follows it.
func (j *jsonListWriter) end(rest string) error {
	end := j.lead + "[]"
	if j.started {
		end = "\n]"
	}
	_, err := fmt.Fprintln(j.w, end+rest)
	return err
}
