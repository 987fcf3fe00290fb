package pdf

import (
	"context"
	"errors"
	"image"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"thence/internal/files/ingest/ocr"
	"thence/internal/files/ingest/printed"
)

const (
	stampWords  = 50 // A scan may have so many words of its own, stamped on it.
	mostObjects = 200

	dotsPerPoint = 300.0 / 72
	longestSide  = 5000 // pixels
)

// isScan reports whether a page seems to show text that it does not hold: it has
// drawing and no words, or few words and is mostly pictures.
func (f *file) isScan(index int, page printed.Page) (bool, error) {
	if len(page.Words) > stampWords {
		return false, nil
	}
	count, countErr := f.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: f.page(index)})
	size, sizeErr := f.FPDF_GetPageSizeByIndex(&requests.FPDF_GetPageSizeByIndex{Document: f.handle, Index: index})
	if err := errors.Join(countErr, sizeErr); err != nil {
		return false, err
	}
	covered := 0.0
	for i := range min(count.Count, mostObjects) {
		object, err := f.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: f.page(index), Index: i})
		if err != nil {
			return false, err
		}
		kind, kindErr := f.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		box, boxErr := f.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject})
		if kindErr == nil && boxErr == nil && (kind.Type == enums.FPDF_PAGEOBJ_IMAGE || kind.Type == enums.FPDF_PAGEOBJ_FORM) {
			covered += float64((box.Right - box.Left) * (box.Top - box.Bottom))
		}
	}
	outlined := count.Count > 20 // Letters may be drawn as shapes.
	return covered > 0.5*size.Width*size.Height || len(page.Words) == 0 && (covered > 0 || outlined), nil
}

// recognise replaces the page's words by those that OCR finds, if they are clearly more.
func (f *file) recognise(ctx context.Context, index int, page *printed.Page) (replaced bool, err error) {
	size, err := f.FPDF_GetPageSizeByIndex(&requests.FPDF_GetPageSizeByIndex{Document: f.handle, Index: index})
	if err != nil {
		return false, err
	}
	side := int(min(longestSide, max(size.Width, size.Height, 1)*dotsPerPoint))
	drawn, err := f.RenderPageInPixels(&requests.RenderPageInPixels{
		Page: f.page(index), Width: side, Height: side, ImageFormat: requests.RenderImageFormatGrayscale,
	})
	if err != nil {
		return false, errors.New("it could not be drawn for OCR")
	}
	defer drawn.Cleanup()
	picture, ok := drawn.Result.RenderedImage.(*image.Gray)
	if !ok {
		return false, errors.New("it could not be drawn for OCR")
	}
	found, err := ocr.ReadGray(ctx, picture)
	if err != nil || len(page.Words) > 0 && len(found.Words) < len(page.Words)+3 {
		return false, err
	}
	scale := drawn.Result.PointToPixelRatio
	for i := range found.Words {
		w := &found.Words[i]
		w.Left, w.Right, w.Baseline, w.Size = w.Left/scale, w.Right/scale, w.Baseline/scale-size.Height, w.Size/scale
	}
	page.Words = found.Words
	return true, nil
}
