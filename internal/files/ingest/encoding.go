package ingest

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\uFEFF"

var errBinary = errors.New("this is a binary file, not text")

// wideEncoding returns the UTF-16 or UTF-32 in which head is written, or nil.
func wideEncoding(head []byte) encoding.Encoding {
	starts := func(s string) bool { return bytes.HasPrefix(head, []byte(s)) }
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	// Without a mark, English in UTF-16 has a zero in every other byte.
	mostlyZero := func(half int) bool { return zeros[half]*4 > len(head) && zeros[1-half]*10 < zeros[half] }
	switch {
	case starts("\xFF\xFE\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xFE\xFF"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xFF\xFE"), mostlyZero(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xFE\xFF"), mostlyZero(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// narrowed turns UTF-16 and UTF-32 into UTF-8 and passes all else as it is.
func narrowed(r *bufio.Reader) *bufio.Reader {
	if wide := wideEncoding(peek(r)); wide != nil {
		return newReader(wide.NewDecoder().Reader(r))
	}
	return r
}

const headSize = 4096

func newReader(r io.Reader) *bufio.Reader { return bufio.NewReaderSize(r, 64<<10) }

// peek returns the first bytes of r. It waits only for the first line of JSON,
// since the sender of a record may be waiting for the answer.
func peek(r *bufio.Reader) []byte {
	for want := 1; ; want = r.Buffered() + 1 {
		_, err := r.Peek(want)
		head, _ := r.Peek(min(r.Buffered(), headSize))
		if err != nil || len(head) == headSize || head[0] == '{' && bytes.Contains(head, []byte("}\n")) {
			return head
		}
	}
}

// decodeText reads UTF-8, Windows-1252, or UTF-8 with stray Windows-1252 bytes.
func decodeText(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	mixed := mostlyUTF8(data)
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 || !mixed {
			r, size = charmap.Windows1252.DecodeByte(data[0]), 1
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}

// mostlyUTF8 tells damaged UTF-8 from Windows-1252, in which two bytes now and
// then form a sequence by chance, and three hardly ever.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		switch {
		case size > 2:
			return true
		case size == 2:
			balance++
		case r == utf8.RuneError:
			balance--
		}
		data = data[size:]
	}
	return balance >= 0
}

// decodeDeclared reads data in the named charset. Converted files often keep
// their old declaration, so UTF-8 is believed before it.
func decodeDeclared(data []byte, charset string) string {
	charset = strings.ToLower(charset)
	declared, err := htmlindex.Get(charset)
	if wide := wideEncoding(data[:min(len(data), headSize)]); wide != nil {
		declared = wide
	} else if err != nil || declared == charmap.Windows1252 || strings.HasPrefix(charset, "utf") || utf8.Valid(data) && !strings.Contains(charset, "2022") {
		return decodeText(data)
	}
	if decoded, err := declared.NewDecoder().Bytes(data); err == nil {
		data = decoded
	}
	return decodeText(data)
}

// isBinary reports whether data has more control bytes than any text does.
func isBinary(data []byte) bool {
	zeros, controls := 0, 0
	for _, b := range data {
		switch {
		case b == 0:
			zeros++
		case b < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1a\x1b", rune(b)):
			controls++
		}
	}
	if utf8.Valid(data) { // A stray zero does not spoil a text.
		return (zeros+controls)*20 > len(data)
	}
	return zeros > 0 || controls*50 > len(data)
}

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*[mK]") })

// tidy ends lines with LF, and drops what programs leave in a text: byte-order
// marks, padding, end-of-file marks and a terminal's colours.
func tidy(text string) string {
	if strings.Contains(text, "\x1b[") {
		text = colourCode().ReplaceAllString(text, "")
	}
	return strings.NewReplacer(byteOrderMark, "", "\x00", "", "\x1a", "", "\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
}

// readPlain reads plain text, in which a form feed ends a page.
func readPlain(data []byte) Document {
	doc := Document{Text: tidy(decodeText(data))}
	if strings.Contains(strings.TrimSpace(doc.Text), "\f") {
		at := 0
		for page := range strings.SplitAfterSeq(strings.TrimRight(doc.Text, "\f\n"), "\f") {
			doc.Pages = append(doc.Pages, at)
			at += len(page)
		}
	}
	return doc
}
