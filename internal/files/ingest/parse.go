package ingest

import (
	"bytes"
	"context"
	"errors"
	"io"

	"thence/internal/ansi"
	"thence/internal/files/ingest/charset"
	"thence/internal/files/ingest/mail"
	"thence/internal/files/ingest/ocr"
	"thence/internal/files/ingest/pdf"
	"thence/internal/files/ingest/printed"
	"thence/internal/files/ingest/prose"
	"thence/internal/files/ingest/web"
	"thence/internal/files/ingest/word"
)

// parse reads a file that is one document.
func parse(ctx context.Context, format string, data []byte, limits Limits) (Document, error) {
	var read prose.Document
	var assumed bool
	var err error
	switch format {
	case "markdown":
		data, assumed = charset.Decode(data, "")
		read, err = web.ReadMarkdown(tidy(string(data)), limits.bounds())
	case "html":
		data, assumed = web.Decode(data)
		read, err = web.Read([]byte(ansi.Strip(string(data))), limits.bounds())
	case "docx":
		read, err = word.Read(data, limits.bounds(), readPart(ctx, limits))
	case "pdf":
		read, err = pdf.Read(ctx, data, limits.bounds())
	case "image":
		read, err = readImage(ctx, data)
	case "eml":
		letter, err := mail.Read(data, limits.bounds())
		return mailDocument(letter), err
	case "slack":
		return readSlack(data)
	case "timeml":
		return readTimeML(data, limits)
	default:
		return readPlain(data), nil
	}
	return Document{
		Text: read.Text, Blocks: read.Blocks, Pages: read.Pages, Warnings: read.Warnings,
		metaDate: read.Date, assumedCharset: assumed,
	}, err
}

func readImage(ctx context.Context, data []byte) (prose.Document, error) {
	pages, err := ocr.Read(ctx, data)
	if err != nil {
		return prose.Document{}, err
	}
	doc, err := printed.Read(ctx, pages)
	doc.Warn("ocr", "%s", ocr.Caution)
	return doc, err
}

// readPart reads a page, a saved page or plain text that a Word document holds.
func readPart(ctx context.Context, limits Limits) word.Embedded {
	return func(name string, data []byte) (prose.Document, error) {
		f := file{path: name, opts: &Options{Limits: limits}}
		format, r, err := f.recognise(newReader(bytes.NewReader(data)))
		if err != nil {
			return prose.Document{}, err
		}
		if format != "html" && format != "eml" && format != "text" {
			return prose.Document{}, errors.New("it is not text")
		}
		if data, err = io.ReadAll(r); err != nil {
			return prose.Document{}, err
		}
		doc, err := parse(ctx, format, data, limits)
		return prose.Document{Text: doc.Text, Blocks: doc.Blocks, Warnings: doc.Warnings}, err
	}
}
