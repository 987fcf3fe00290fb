package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// PDFium runs as WebAssembly. Interpreted, it starts at once but is twenty times
// slower; compiling it costs as much as interpretedPages pages. So a process
// interprets until it has met that many.
const interpretedPages = 15

// pdfMemoryPages bounds what one PDF can unpack to: 1 GiB, in pages of 64 KiB.
const pdfMemoryPages = 1 << 14

var (
	pagesMet       atomic.Int64
	pdfInterpreted = sync.OnceValues(func() (pdfium.Pool, error) { return newPDFium(wazero.NewRuntimeConfigInterpreter()) })
	pdfCompiled    = sync.OnceValues(func() (pdfium.Pool, error) { return newPDFium(wazero.NewRuntimeConfig()) })
)

func newPDFium(config wazero.RuntimeConfig) (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		MaxTotal: runtime.GOMAXPROCS(0),
		FSConfig: wazero.NewFSConfig(), // no files at all
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: config.
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(pdfMemoryPages),
	})
}

// A pdfFile is a PDF open in a PDFium of its own.
type pdfFile struct {
	engine pdfium.Pdfium
	handle references.FPDF_DOCUMENT
	pages  int
}

func readPDF(ctx context.Context, data []byte, limits Limits) (Document, error) {
	f, err := openPDF(ctx, data)
	if err != nil {
		return Document{}, err
	}
	defer f.close()
	pages, err := f.pageTexts(ctx, limits)
	if err != nil {
		return Document{}, err
	}
	var blank []string
	for i, page := range pages {
		if !strings.ContainsFunc(page, unicode.IsLetter) {
			blank = append(blank, strconv.Itoa(i+1))
		}
	}
	if len(blank) == len(pages) {
		return Document{}, errors.New("the PDF has no text layer: if it is a scan it needs OCR first (OCRmyPDF adds one)")
	}
	doc := joinPages(pages)
	if len(blank) > 0 {
		doc.warn("needs_ocr", "pages without a text layer, which need OCR if they are scans: %.200s", strings.Join(blank, ", "))
	}
	return doc, nil
}

func openPDF(ctx context.Context, data []byte) (*pdfFile, error) {
	if pagesMet.Load() <= interpretedPages {
		f, err := openWith(ctx, pdfInterpreted, data)
		if err != nil || pagesMet.Add(int64(f.pages)) <= interpretedPages {
			return f, err
		}
		f.close()
	}
	return openWith(ctx, pdfCompiled, data)
}

func openWith(ctx context.Context, start func() (pdfium.Pool, error), data []byte) (*pdfFile, error) {
	pool, err := start()
	if err != nil {
		return nil, fmt.Errorf("the PDF reader did not start: %w", err)
	}
	engine, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, fmt.Errorf("the PDF reader did not start: %w", err)
	}
	f := &pdfFile{engine: engine}
	if err := f.load(data); err != nil {
		f.close()
		if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
			return nil, errors.New("the PDF is protected by a password: save a copy without one")
		}
		return nil, errors.New("not a valid PDF file: it is damaged, cut short or of another kind")
	}
	return f, nil
}

func (f *pdfFile) load(data []byte) error {
	opened, err := f.engine.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return err
	}
	f.handle = opened.Document
	count, err := f.engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: f.handle})
	if err == nil {
		f.pages = count.PageCount
	}
	return err
}

// close frees the engine's memory; nothing was written, so it cannot lose data.
func (f *pdfFile) close() { _ = f.engine.Close() }

func (f *pdfFile) pageTexts(ctx context.Context, limits Limits) ([]string, error) {
	var pages []string
	var size Size
	for i := range f.pages {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		page, err := f.pageText(i)
		if err != nil {
			return nil, fmt.Errorf("page %d of the PDF is damaged, or unpacks to more than 1 GiB", i+1)
		}
		if size += Size(len(page)); size > limits.Text {
			return nil, limits.textError()
		}
		pages = append(pages, page)
	}
	return pages, nil
}
