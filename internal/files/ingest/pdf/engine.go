package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// memoryPages bounds what one PDF can unpack to: 1 GiB, in pages of 64 KiB.
const memoryPages = 1 << 14

// An engine is PDFium, as WebAssembly, run in one way. It starts when first needed.
type engine struct {
	config func() wazero.RuntimeConfig

	once  sync.Once
	ready chan struct{}
	pool  pdfium.Pool
	err   error
}

var (
	interpreted = &engine{config: wazero.NewRuntimeConfigInterpreter}
	compiled    = &engine{config: wazero.NewRuntimeConfig}
)

// start waits for the engine. If ctx ends first it goes on starting, for other files.
func (e *engine) start(ctx context.Context) error {
	e.once.Do(func() {
		e.ready = make(chan struct{})
		go func() {
			defer close(e.ready)
			e.pool, e.err = webassembly.Init(webassembly.Config{
				Context:  experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
				MaxTotal: runtime.GOMAXPROCS(0),
				FSConfig: wazero.NewFSConfig(), // no files at all
				Stdout:   io.Discard,
				Stderr:   io.Discard,
				RuntimeConfig: e.config().
					WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
					WithMemoryLimitPages(memoryPages).
					WithCloseOnContextDone(true),
			})
		}()
	})
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-e.ready:
	}
	if e.err != nil {
		return fmt.Errorf("the PDF reader did not start: %w", e.err)
	}
	return nil
}

// A file is a PDF open in a PDFium of its own.
type file struct {
	pdfium.Pdfium
	handle references.FPDF_DOCUMENT
	form   references.FPDF_FORMHANDLE // once a field has been met
	pages  int
}

// with opens data for use. When ctx ends, PDFium is stopped wherever it is.
func (e *engine) with(ctx context.Context, data []byte, use func(*file) error) (err error) {
	instance, err := e.pool.GetInstanceWithContext(ctx)
	if err != nil {
		return errors.Join(context.Cause(ctx), fmt.Errorf("the PDF reader did not start: %w", err))
	}
	// Nothing was written, so neither ending can lose data.
	spare := context.AfterFunc(ctx, func() { _ = instance.Kill() })
	defer func() {
		if spare() {
			_ = instance.Close()
		} else {
			err = context.Cause(ctx)
		}
	}()
	f := &file{Pdfium: instance}
	switch err := f.load(data); {
	case errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity):
		return errors.New("the PDF is protected by a password: save a copy without one")
	case err != nil:
		return errors.New("not a valid PDF file: it is damaged, cut short or of another kind")
	}
	return use(f)
}

func (f *file) load(data []byte) error {
	opened, err := f.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return err
	}
	f.handle = opened.Document
	count, err := f.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: f.handle})
	if err == nil {
		f.pages = count.PageCount
	}
	return err
}

func (f *file) page(index int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: f.handle, Index: index}}
}
