package ingest

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/emersion/go-mbox"

	"thence/internal/files/ingest/mail"
	"thence/internal/read/timex"
)

// partMark stands between the name of a file and that of a sheet or an attachment in it.
const partMark = "#"

// deepestAttachment bounds messages that are attached as files to one another.
const deepestAttachment = 5

func mailDocument(letter mail.Letter) Document {
	return Document{Text: tidy(letter.Text), metaDate: letter.Date, assumedCharset: letter.AssumedCharset, Warnings: letter.Warnings}
}

// readMessage emits an e-mail, and then each attachment as a file of its own,
// which has its own pages and its own date of writing.
func (f *file) readMessage(line int, data []byte) error {
	letter, err := mail.Read(data, f.opts.Limits.bounds())
	if err != nil {
		return f.fail(line, err)
	}
	doc := mailDocument(letter)
	if line > 0 { // In a mailbox, it is a record with a date of its own.
		doc.Date, _ = timex.ParseMailDate(letter.Date, f.opts.DateOrder)
	}
	var attached []mail.Attachment
	var unread []string
	for _, a := range letter.Attachments {
		if format := formatByName(a.Name); format != "" && format != "brat" && IsDocumentName(a.Name) && f.depth < deepestAttachment {
			attached = append(attached, a)
		} else {
			unread = append(unread, a.Name)
		}
	}
	if unread != nil {
		doc.warn("attachments", "attachments were not read: %.200s", strings.Join(unread, ", "))
	}
	if err := f.emit(line, func(context.Context) (Document, error) { return doc, nil }, data); err != nil {
		return err
	}
	for _, a := range attached {
		if err := f.readAttachment(Input{File: f.path, Line: line}.Place(), a); err != nil {
			return err
		}
	}
	return nil
}

// readAttachment makes a warning of any fault: the user asked for the message, and has it.
func (f *file) readAttachment(place string, a mail.Attachment) error {
	const code, notRead = "attachments", "the attachment was not read: %v"
	opts := Options{Date: f.opts.Date, DateOrder: f.opts.DateOrder, Explain: f.opts.Explain, Limits: f.opts.Limits}
	part := &file{path: place + partMark + a.Name, name: f.name + partMark + a.Name, depth: f.depth + 1, opts: &opts, consumed: f.consumed}
	part.yield = func(in Input) bool {
		parse := in
		in.parse = func(ctx context.Context) (Document, error) {
			doc, err := parse.parseSafely(ctx)
			if err != nil {
				doc = Document{}
				doc.warn(code, notRead, err)
			}
			return doc, ctx.Err()
		}
		return f.yield(in)
	}
	err := part.read(bytes.NewReader(a.Data))
	if err != nil && !errors.Is(err, errStopped) {
		return part.emitWarning(0, code, notRead, err)
	}
	return err
}

// emitWarning emits an empty document that stands for a part which was left out.
func (f *file) emitWarning(line int, code, format string, args ...any) error {
	var doc Document
	doc.warn(code, format, args...)
	return f.emit(line, func(context.Context) (Document, error) { return doc, nil })
}

// readMailbox emits each message of an mbox file.
func (f *file) readMailbox(r *bufio.Reader) error {
	limits := f.opts.Limits
	lines := &mailboxLines{lines: lineReader{r: r, limits: limits}}
	box := mbox.NewReader(lines)
	for {
		message, err := box.NextMessage()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, mbox.ErrInvalidFormat):
			return errors.New(`not a valid mbox file: it must start with a line such as "From ann@example.org Mon Mar 18 10:00:00 2024"`)
		case err != nil:
			return err
		}
		line := lines.starts[0]
		lines.starts = lines.starts[1:]
		data, err := (&cappedReader{message, limits.File, limits.fileError()}).readAll()
		if _, isLimit := errors.AsType[LimitError](err); isLimit {
			err = f.fail(line, err)
		} else if err == nil {
			err = f.readMessage(line, data)
		}
		if err != nil {
			return err
		}
	}
}

var mailboxSeparator = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^From \S.* +[A-Z][a-z]{2},? +\S+ +\S+ +(?:\d{4} )?\d\d:\d\d|^From (?:-|\S+@\S+)\s*$`)
})

// mailboxLines notes the line on which each message starts. It also escapes the
// "From " that opens a line of a body, which not all programs do.
type mailboxLines struct {
	lines   lineReader
	starts  []int
	pending []byte
}

func (m *mailboxLines) Read(p []byte) (int, error) {
	if len(m.pending) == 0 {
		line, err := m.lines.next()
		if errors.Is(err, errLongLine) {
			err = fmt.Errorf("line %d: %s", m.lines.number, m.lines.limits.textError().Error())
		}
		if err != nil {
			return 0, err
		}
		if bytes.HasPrefix(line, []byte("From ")) {
			if mailboxSeparator().Match(line) {
				m.starts = append(m.starts, m.lines.number)
			} else {
				m.pending = []byte(">")
			}
		}
		m.pending = append(append(m.pending, line...), '\n')
	}
	n := copy(p, m.pending)
	m.pending = m.pending[n:]
	return n, nil
}
