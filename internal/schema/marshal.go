package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// Marshal returns v as JSON with no final newline, indented if indent is set.
func Marshal(v any, prefix, indent string) ([]byte, error) {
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
		if i < 0 && out == nil {
			return data
		} else if i < 0 {
			return append(out, data...)
		}
		r, size := utf8.DecodeRune(data[i:])
		out = fmt.Appendf(append(out, data[:i]...), `\u%04x`, r)
		data = data[i+size:]
	}
}
