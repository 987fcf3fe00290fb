// Package pdf reads PDF files with PDFium, and their scanned pages with OCR.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"thence/internal/files/ingest/ocr"
	"thence/internal/files/ingest/printed"
	"thence/internal/files/ingest/prose"
)

// Interpreted, PDFium starts at once but is many times slower. A process interprets
// until that has taken, or is about to take, as long as compiling does.
const compileTime = 3 * time.Second

var (
	interpretedTime atomic.Int64
	errSlow         = errors.New("the work needs the compiled reader")
)

// Read returns the text of a PDF in reading order.
func Read(ctx context.Context, data []byte, bounds prose.Bounds) (prose.Document, error) {
	r := reading{bounds: bounds, hasOCR: ocr.Available()}
	err := r.interpret(ctx, data)
	if errors.Is(err, errSlow) {
		interpretedTime.Store(int64(compileTime))
		if err = compiled.start(ctx); err == nil {
			err = compiled.with(ctx, data, func(f *file) error { return r.readPages(ctx, f, time.Time{}) })
		}
	}
	if err != nil {
		return prose.Document{}, err
	}
	doc, err := printed.Read(ctx, r.pages)
	switch {
	case err != nil || len(r.scans) == 0:
	case r.hasOCR:
		doc.Warn("ocr", "%s (pages %.200s)", ocr.Caution, strings.Join(r.scans, ", "))
	case doc.Text == "":
		err = errors.New("the PDF has no text layer, so it needs OCR: " + ocr.Install)
	default:
		doc.Warn("needs_ocr", "pages that seem to be scans were not read (%.200s): %s", strings.Join(r.scans, ", "), ocr.Install)
	}
	return doc, err
}

// A reading holds the pages so far, so that one engine can go on from another.
type reading struct {
	bounds prose.Bounds
	hasOCR bool

	pages []printed.Page
	size  int
	scans []string // their numbers
}

// interpret reads as many pages as the interpreter has time for.
func (r *reading) interpret(ctx context.Context, data []byte) error {
	left := compileTime - time.Duration(interpretedTime.Load())
	if left <= 0 {
		return errSlow
	}
	if err := interpreted.start(ctx); err != nil {
		return err
	}
	began := time.Now()
	defer func() { interpretedTime.Add(int64(time.Since(began))) }()
	ctx, cancel := context.WithTimeoutCause(ctx, left, errSlow)
	defer cancel()
	return interpreted.with(ctx, data, func(f *file) error { return r.readPages(ctx, f, began.Add(left)) })
}

// readPages reads the pages that are left. Given a deadline, it gives up with
// errSlow as soon as it sees that it would miss it.
func (r *reading) readPages(ctx context.Context, f *file, deadline time.Time) error {
	hurried := !deadline.IsZero()
	for i := len(r.pages); i < f.pages; i++ {
		began := time.Now()
		page, err := f.content(i, r.bounds.Text)
		scanned := false
		if err == nil {
			scanned, err = f.isScan(i, page)
		}
		switch {
		case errors.Is(err, r.bounds.Text.Err):
			return err
		case err != nil:
			return fmt.Errorf("page %d of the PDF is damaged, or unpacks to more than 1 GiB", i+1)
		case scanned && r.hasOCR && hurried:
			return errSlow
		case scanned && r.hasOCR:
			if scanned, err = f.recognise(ctx, i, &page); err != nil {
				return fmt.Errorf("page %d: %w", i+1, err)
			}
		}
		if err := r.add(page, scanned); err != nil {
			return err
		}
		// The first page also pays for the fonts.
		if hurried && i > 0 && time.Since(began)*time.Duration(f.pages-i-1) > time.Until(deadline) {
			return errSlow
		}
	}
	return nil
}

func (r *reading) add(page printed.Page, scanned bool) error {
	if r.pages = append(r.pages, page); scanned {
		r.scans = append(r.scans, strconv.Itoa(len(r.pages)))
	}
	for _, w := range page.Words {
		r.size += len(w.Text)
	}
	for _, note := range page.Notes {
		r.size += len(note)
	}
	return r.bounds.Text.Check(r.size)
}
