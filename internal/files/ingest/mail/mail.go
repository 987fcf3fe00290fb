// Package mail turns an e-mail into the text that a mail program shows: a short
// head, then the body, with ">" before what it quotes. Package layout reads that.
package mail

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/emersion/go-message"

	"thence/internal/files/ingest/charset"
	"thence/internal/files/ingest/prose"
)

// A Letter is an e-mail, or a web page that was saved as one file.
type Letter struct {
	prose.Document
	Attachments    []Attachment
	AssumedCharset bool // nothing said which it is
}

// An Attachment is a file that came with a letter.
type Attachment struct {
	Name string
	Data []byte
}

type reader struct {
	Letter
	bounds prose.Bounds
	isPage bool
}

// Read reads a message as RFC 5322 and MIME define it.
func Read(data []byte, bounds prose.Bounds) (Letter, error) {
	data = bytes.TrimLeft(data, "\uFEFF \r\n")
	if bytes.HasPrefix(data, []byte("From ")) { // the line that a mailbox adds
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	if !bytes.Contains(data, []byte("\n")) {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	if !binaryPart().Match(data) { // Boundaries are found only if all lines end alike.
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	r := reader{bounds: bounds}
	var err error
	r.Text, err = r.message(bytes.NewReader(data), 1)
	return r.Letter, err
}

var binaryPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\ncontent-transfer-encoding:\s*binary`) })

func invalid(err error) error {
	return fmt.Errorf("not a valid e-mail message (%.100s)", strings.TrimPrefix(err.Error(), "message: "))
}

// message returns the head and the body of the letter, or of one that is attached to it.
func (r *reader) message(source io.Reader, level int) (string, error) {
	entity, err := message.Read(source)
	if err != nil && !message.IsUnknownCharset(err) && !message.IsUnknownEncoding(err) {
		return "", invalid(err)
	}
	if level == 1 {
		r.isPage = entity.Header.Has("Snapshot-Content-Location") || strings.Contains(entity.Header.Get("From"), "Saved by ")
		if !r.isPage { // A page's Date is when it was saved.
			r.Date = entity.Header.Get("Date")
		}
	}
	body, err := r.part(entity, level)
	if r.isPage || !entity.Header.Has("From") {
		return cmp.Or(body, decoded(entity.Header.Get("Subject"))), err
	}
	var head strings.Builder
	for _, name := range []string{"From", "To", "Cc", "Date", "Subject"} {
		value := entity.Header.Get(name)
		if named := entity.Header.Get("X-" + name); !strings.Contains(value, "<") && (name == "From" || name == "To") {
			value = cmp.Or(named, value) // An archive may keep the names apart from the addresses.
		}
		if value = decoded(value); value != "" || name == "Subject" {
			head.WriteString(strings.TrimSpace(name+": "+value) + "\n")
		}
	}
	return strings.TrimSpace(head.String() + "\n" + body), err
}

// decoded returns the value of a header field, on one line.
func decoded(value string) string {
	decoder := mime.WordDecoder{CharsetReader: func(name string, r io.Reader) (io.Reader, error) {
		data, err := io.ReadAll(r)
		text, _ := charset.Decode(data, name)
		return bytes.NewReader(text), err
	}}
	if plain, err := decoder.DecodeHeader(value); err == nil {
		value = plain
	}
	text, _ := charset.Decode([]byte(value), "")
	return strings.Join(strings.FieldsFunc(string(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// bareBoundary lacks the quotes that its "=" calls for. Other programs read it.
var bareBoundary = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(boundary=)([^";\s]+)`) })

func (r *reader) part(part *message.Entity, level int) (string, error) {
	if err := r.bounds.Nesting.Check(level); err != nil {
		return "", err
	}
	if declared := part.Header.Get("Content-Type"); bareBoundary().MatchString(declared) {
		part.Header.Set("Content-Type", bareBoundary().ReplaceAllString(declared, `$1"$2"`))
		part, _ = message.New(part.Header, part.Body) // Its error is about a charset, and parts have their own.
	}
	kind, params, _ := part.Header.ContentType()
	kind, _, _ = strings.Cut(strings.ToLower(kind), ";")
	if parts := part.MultipartReader(); parts != nil {
		return r.parts(parts, kind, level)
	}
	disposition, details, _ := part.Header.ContentDisposition()
	switch {
	case strings.Contains(kind, "pkcs7-mime") || kind == "application/pgp-encrypted":
		return "", errors.New("the message is encrypted or sealed: save it from a mail program that can open it")
	case kind == "message/rfc822":
		text, err := r.message(part.Body, level+1)
		return "---------- Forwarded message ----------\n" + text, err
	case strings.HasSuffix(kind, "-signature"), disposition != "attachment" && (strings.HasPrefix(kind, "image/") || r.isPage && kind != "text/html"):
		return "", nil
	}
	data, err := io.ReadAll(part.Body)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		r.Warn("cut_short", "the message lacks its closing boundary, so its end may be missing")
	} else if err != nil {
		return "", invalid(err)
	}
	if disposition == "attachment" || kind != "text/plain" && kind != "text/html" {
		name := strings.NewReplacer("/", "-", `\`, "-").Replace(decoded(cmp.Or(details["filename"], params["name"], strings.Replace(kind, "/", ".", 1))))
		r.Attachments = append(r.Attachments, Attachment{name, data})
		return "", nil
	}
	data, assumed := charset.Decode(data, params["charset"])
	r.AssumedCharset = r.AssumedCharset || assumed
	text := strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n>From ", "\nFrom ") // A mailbox adds that mark.
	if kind == "text/html" {
		return r.html(text)
	}
	if strings.EqualFold(params["format"], "flowed") {
		text = unflowed(text, strings.EqualFold(params["delsp"], "yes"))
	}
	return strings.TrimSpace(text), nil
}

// parts joins the texts of a multipart. Of alternatives the last is the best
// (RFC 2046), and of related parts the first is the text (RFC 2387).
func (r *reader) parts(parts message.MultipartReader, kind string, level int) (string, error) {
	var texts []string
	for seen := 0; ; seen++ {
		part, err := parts.NextPart()
		if part == nil && (errors.Is(err, io.EOF) || seen > 0 && strings.HasSuffix(err.Error(), "EOF")) {
			break
		}
		if part == nil {
			return "", invalid(err)
		}
		text, err := r.part(part, level+1)
		switch {
		case err != nil:
			return "", err
		case text == "":
		case kind == "multipart/alternative":
			texts = []string{text}
		case kind != "multipart/related" || texts == nil:
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n\n"), nil
}
