package ingest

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

	"github.com/emersion/go-message"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"thence/internal/files/ingest/charset"
	"thence/internal/files/ingest/web"
)

// A mailReader gathers the text of a message's parts.
type mailReader struct {
	limits      Limits
	page        bool // a web page saved as one file, not a letter
	forward     bool
	attachments []string
	leftQuote   bool

	assumedCharset bool
}

func readMail(data []byte, limits Limits) (Document, error) {
	data = bytes.TrimLeft(data, byteOrderMark+" \r\n")
	if bytes.HasPrefix(data, []byte("From ")) { // the line that a mailbox adds
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	if !bytes.Contains(data, []byte("\n")) {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	entity, err := message.Read(bytes.NewReader(data))
	if err != nil && !message.IsUnknownCharset(err) {
		return Document{}, mailError(err)
	}
	subject := decodeHeader(entity.Header.Get("Subject"))
	m := mailReader{
		limits:  limits,
		page:    entity.Header.Has("Snapshot-Content-Location"),
		forward: hasAnyPrefix(strings.ToLower(subject), "fw:", "fwd:"),
	}
	text, err := m.text(entity, 1)
	if err != nil {
		return Document{}, err
	}
	doc := Document{Text: cmp.Or(text, subject), assumedCharset: m.assumedCharset}
	if !m.page { // A page's Date is when it was saved.
		doc.metaDate = entity.Header.Get("Date")
	}
	m.warn(&doc)
	return doc, nil
}

func mailError(err error) error {
	return fmt.Errorf("not a valid e-mail message (%.100s)", strings.TrimPrefix(err.Error(), "message: "))
}

func (m *mailReader) warn(doc *Document) {
	if len(m.attachments) > 0 && !m.page {
		doc.warn("attachments", "attachments were not read: %.200s", strings.Join(m.attachments, ", "))
	}
	if m.leftQuote {
		doc.warn("quoted_reply", "quoted earlier messages were left out, since they were written at another time")
	}
	if m.forward {
		doc.warn("forwarded", "relative dates in the forwarded text are read against the day of forwarding")
	}
}

func decodeHeader(value string) string {
	decoder := mime.WordDecoder{CharsetReader: func(name string, r io.Reader) (io.Reader, error) {
		data, err := io.ReadAll(r)
		text, _ := charset.Decode(data, name)
		return bytes.NewReader(text), err
	}}
	if decoded, err := decoder.DecodeHeader(value); err == nil {
		value = decoded
	}
	return decodeText([]byte(value))
}

func (m *mailReader) text(part *message.Entity, level int) (string, error) {
	if level > m.limits.Nesting {
		return "", m.limits.nestingError()
	}
	kind, params, _ := part.Header.ContentType()
	kind, _, _ = strings.Cut(strings.ToLower(kind), ";")
	if parts := part.MultipartReader(); parts != nil {
		return m.joinParts(parts, kind == "multipart/alternative" || kind == "multipart/related", level)
	}
	disposition, details, _ := part.Header.ContentDisposition()
	switch {
	case strings.Contains(kind, "pkcs7-mime") || kind == "application/pgp-encrypted":
		return "", errors.New("the message is encrypted or sealed: save it from a mail program that can open it")
	case disposition == "attachment" || kind != "text/plain" && kind != "text/html":
		if disposition == "attachment" || !strings.HasPrefix(kind, "image/") {
			m.attachments = append(m.attachments, decodeHeader(cmp.Or(details["filename"], params["name"], kind)))
		}
		return "", nil
	}
	data, err := io.ReadAll(part.Body)
	if err != nil {
		return "", mailError(err)
	}
	decoded, assumed := charset.Decode(data, params["charset"])
	m.assumedCharset = m.assumedCharset || assumed
	text := tidy(string(decoded))
	if kind == "text/html" {
		if text, err = m.htmlText(text); err != nil {
			return "", err
		}
	} else if strings.EqualFold(params["delsp"], "yes") {
		text = strings.ReplaceAll(text, " \n", "")
	}
	return m.ownWords(text), nil
}

// joinParts returns the text of all parts, or of the first that has any.
func (m *mailReader) joinParts(parts message.MultipartReader, firstOnly bool, level int) (string, error) {
	var texts []string
	for !firstOnly || len(texts) == 0 {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil && !message.IsUnknownCharset(err) {
			return "", mailError(err)
		}
		text, err := m.text(part, level+1)
		if err != nil {
			return "", err
		}
		if text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n\n"), nil
}

func (m *mailReader) htmlText(source string) (string, error) {
	root, err := web.Parse([]byte(source), m.limits.bounds())
	if err != nil {
		return "", err
	}
	if m.page {
		return web.Article(root).Text, nil
	}
	web.Prune(root, func(n *html.Node) bool {
		quote := !m.forward && (n.DataAtom == atom.Blockquote && web.Attr(n, "type") == "cite" ||
			strings.Contains(web.Attr(n, "class"), "gmail_quote") || web.Attr(n, "class") == "moz-cite-prefix")
		m.leftQuote = m.leftQuote || quote
		return quote
	})
	return web.Visible(root).Text, nil
}

var (
	// history starts the earlier messages that Outlook appends.
	history = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)^(?:\s*-{2,} ?Original Message ?-{2,}|(?:_{8,}\n)?From: .*\n(?:Sent|Date): )`)
	})
	quotation = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(?:On .*(?:\n.*)?wrote:\s*\n)?(?:>.*\n?)+`)
	})
	quoteMarks = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(?:> ?)+`) })
)

// ownWords drops the messages that a reply quotes: their "yesterday" is another
// day. A forward, or a message that has nothing else, keeps them.
func (m *mailReader) ownWords(text string) string {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\n>From ", "\nFrom ")) // A mailbox adds that mark.
	own := text
	if at := history().FindStringIndex(own); at != nil {
		own = own[:at[0]]
	}
	own = strings.TrimSpace(quotation().ReplaceAllString(own, "\n"))
	if m.forward || m.page || own == "" {
		m.forward = m.forward || own != text && !m.page
		return quoteMarks().ReplaceAllString(text, "")
	}
	m.leftQuote = m.leftQuote || own != text
	return own
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}
