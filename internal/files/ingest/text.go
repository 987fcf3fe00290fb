package ingest

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/abadojack/whatlanggo"

	"thence/internal/ansi"
	"thence/internal/files/ingest/charset"
)

const byteOrderMark = "\uFEFF"

var errBinary = errors.New("this is a binary file, not text")

// narrowed turns UTF-16, UTF-32 or the charset named, if any, into UTF-8.
func narrowed(r *bufio.Reader, name string) (*bufio.Reader, error) {
	text, err := charset.Reader(r, peek(r), name)
	if err != nil {
		return nil, err
	}
	return newReader(text), nil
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

// decode reads a part of the document, whose charset may be declared. If it has
// to assume one, Read checks the result.
func (d *Document) decode(data []byte, declared string) string {
	text, assumed := charset.Decode(data, declared)
	d.assumedCharset = d.assumedCharset || assumed
	return string(text)
}

// decodeText reads bytes that are no part of a document's text.
func decodeText(data []byte) string {
	text, _ := charset.Decode(data, "")
	return string(text)
}

// languageSample is how many bytes suffice to tell a language.
const languageSample = 20_000

// checkText refuses a garbled text, and warns of one that will give little.
func (d *Document) checkText() error {
	if d.assumedCharset {
		doubt, err := charset.Check(d.Text)
		if err != nil {
			return err
		}
		if doubt != "" {
			d.warn("encoding", "%s", doubt)
		}
	}
	// Notes, logs and tables are in no language for sure, and pass.
	found := whatlanggo.Detect(d.Text[:min(len(d.Text), languageSample)])
	if found.Script != nil && found.Script != unicode.Latin || found.Lang != whatlanggo.Eng && found.IsReliable() {
		d.warn("not_english", "the text does not seem to be English, so its timeline is unlikely to be right")
	}
	return nil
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

// tidy ends lines with LF, and drops what programs leave in a text: byte-order
// marks, padding, end-of-file marks and a terminal's colours.
func tidy(text string) string {
	text = ansi.Strip(text)
	return strings.NewReplacer(byteOrderMark, "", "\x00", "", "\x1a", "", "\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
}

// readPlain reads plain text, in which a form feed ends a page.
func readPlain(data []byte) Document {
	var doc Document
	doc.Text = tidy(doc.decode(data, ""))
	if strings.Contains(strings.TrimSpace(doc.Text), "\f") {
		at := 0
		for page := range strings.SplitAfterSeq(strings.TrimRight(doc.Text, "\f\n"), "\f") {
			doc.Pages = append(doc.Pages, at)
			at += len(page)
		}
	}
	return doc
}
