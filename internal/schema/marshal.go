package schema

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// Marshal returns v as JSON with no final newline, indented if indent is set.
func Marshal(v any, prefix, indent string) ([]byte, error) {
	if own, ok := v.(json.Marshaler); ok && prefix+indent == "" { // An encoder would scan it all again.
		data, err := own.MarshalJSON()
		return escapeControls(data), err
	}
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
	var out []byte
	done := 0
	for i := 0; i < len(data); i++ {
		const ones, highBits = 0x0101010101010101, 0x8080808080808080
		for ; i+8 < len(data); i += 8 { // Most is ASCII below DEL, which passes eight bytes at a time.
			if eight := binary.LittleEndian.Uint64(data[i:]); (eight|(eight+ones))&highBits != 0 {
				break
			}
		}
		if b := data[i]; b <= '~' || !utf8.RuneStart(b) {
			continue
		}
		if r, size := utf8.DecodeRune(data[i:]); unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			out, done = fmt.Appendf(append(out, data[done:i]...), `\u%04x`, r), i+size
		}
	}
	if out == nil {
		return data
	}
	return append(out, data[done:]...)
}
