// Package charset turns the bytes of a file into text.
package charset

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/lookup"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// Lookup returns the charset that browsers or IANA know by name.
func Lookup(name string) (encoding.Encoding, error) {
	web, _ := htmlindex.Get(name)
	iana, _ := lookup.LookupEncoding(name)
	if e := cmp.Or(web, iana); e != nil && e != encoding.Replacement {
		return e, nil
	}
	return nil, fmt.Errorf("unknown charset %.40q: write a name such as utf-8, windows-1250, shift_jis or macintosh", name)
}

// Reader turns r, which starts with head, into UTF-8 if its charset is named, or
// is UTF-16 or UTF-32. Other bytes pass as they are, for Decode.
func Reader(r io.Reader, head []byte, name string) (io.Reader, error) {
	if (name == "" || isWide(name)) && bytes.Contains(head, []byte{0}) {
		if found := chardet.Detect(head).Charset; isWide(found) {
			name = found
		}
	}
	if name == "" {
		return r, nil
	}
	e, err := Lookup(name)
	if err != nil {
		return nil, err
	}
	return e.NewDecoder().Reader(r), nil
}

func isWide(name string) bool {
	name = strings.ToUpper(name)
	return strings.HasPrefix(name, "UTF-16") || strings.HasPrefix(name, "UTF-32")
}

// Decode returns data as UTF-8. Converted files often keep their old declaration,
// so valid UTF-8 is believed before it. What has no declaration that can be true
// is assumed to be Windows-1252, as on the web, and should be given to Check.
//
// No statistical detector is asked. Go's ports of Mozilla's and of ICU's each
// garbled all of 100 English texts whose names needed Windows-1250.
func Decode(data []byte, declared string) (text []byte, assumed bool) {
	e, err := Lookup(declared)
	if isWide(declared) && !bytes.Contains(data, []byte{0}) {
		e = unicode.UTF8
	}
	switch sevenBit := strings.Contains(declared, "2022") || isWide(declared); {
	case utf8.Valid(data) && (!sevenBit || err != nil):
		return data, false
	case err != nil || e == unicode.UTF8 && !utf8.Valid(data):
		e, assumed = charmap.Windows1252, true
	}
	text, _ = e.NewDecoder().Bytes(data) // Decoders mark bad bytes, and do not fail.
	return text, assumed
}
