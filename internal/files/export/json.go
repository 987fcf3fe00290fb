package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"
)

// marshal returns v as JSON with no final newline, indented if indent is set.
func marshal(v any, prefix, indent string) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	enc.SetIndent(prefix, indent)
	if err := enc.Encode(v); err != nil {
		return nil, err
	}
	return escapeControls(bytes.TrimSuffix(buf.Bytes(), []byte("\n"))), nil
}

// escapeControls escapes the characters that JSON allows as they are but that
// a terminal would obey. They can only occur within strings.
func escapeControls(data []byte) []byte {
	obeyed := func(r rune) bool {
		return r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
	}
	var out []byte
	for {
		i := bytes.IndexFunc(data, obeyed)
		if i < 0 {
			return append(out, data...)
		}
		r, size := utf8.DecodeRune(data[i:])
		out = fmt.Appendf(append(out, data[:i]...), `\u%04x`, r)
		data = data[i+size:]
	}
}

// jsonlWriter writes one JSON value an entry, each ended by a newline.
type jsonlWriter struct {
	w      io.Writer
	indent string
}

func newJSONL(w io.Writer, _ Options) Writer { return jsonlWriter{w: w} }

func (j jsonlWriter) Write(entry Entry) error { return j.add(toJSON(entry)) }

func (j jsonlWriter) add(value any) error {
	data, err := marshal(value, "", j.indent)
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

func (j *jsonListWriter) Write(entry Entry) error { return j.add(toJSON(entry)) }

func (j *jsonListWriter) add(value any) error {
	data, err := marshal(value, "  ", "  ")
	if err != nil {
		return err
	}
	lead := j.lead + "["
	if j.started {
		lead = ","
	}
	j.started = true
	_, err = fmt.Fprintf(j.w, "%s\n  %s", lead, data)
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
