package ingest

import (
	"fmt"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"thence/internal/files/ingest/ocr"
)

// scannedPage draws fire.png, under a court's stamp.
func scannedPage(t *testing.T) pdfPage {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(sample(t, "fire.png")))
	must(t, err)
	size := picture.Bounds().Size()
	var pixels strings.Builder
	for y := range 3 * size.Y {
		for x := range size.X {
			shade := uint8(255)
			if y < size.Y {
				shade = color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y
			}
			pixels.WriteByte(shade)
		}
	}
	return pdfPage{content: fmt.Sprintf("q 612 0 0 486 0 250 cm BI /W %d /H %d /BPC 8 /CS /G ID %s EI Q\n", size.X, 3*size.Y, &pixels) +
		printAt(72, 770, "Case 1:20-cv-01111 Document 5 Filed 12/22/20 Page 1 of 2")}
}

func TestScansAreReadByTesseract(t *testing.T) {
	if !ocr.Available() && os.Getenv("CI") == "" {
		t.Skip("tesseract is not installed")
	}
	picture, scan := sample(t, "fire.png"), pdfOf(scannedPage(t))
	writeFiles(t, "d/a.png", picture, "d/b.pdf", scan)
	all := readSources(t, &Sources{Paths: []string{"d"}}, defaults())
	equal(t, len(all), 2)
	for _, doc := range all {
		must(t, doc.err)
		equal(t, []any{len(doc.Blocks), warningCodes(doc.Document), doc.Pages}, []any{2, "ocr", []int{0}})
		if !strings.Contains(doc.Text, "fire that destroyed a furniture depot") {
			t.Errorf("%s: got %q", doc.place, doc.Text)
		}
	}
	wantError(t, readAll(t, defaults(), "a.png", picture[:100]), "a.png: tesseract could not read the image")
}

func TestWithoutTesseractTheMessageSaysHowToGetIt(t *testing.T) {
	t.Setenv("PATH", "")
	picture, blank, scan := sample(t, "fire.png"), sample(t, "scan.pdf"), scannedPage(t)
	for _, content := range []string{picture, blank, pdfOf(scan)} {
		wantError(t, readAll(t, defaults(), "a", content), "needs OCR: install tesseract (apt install tesseract-ocr")
	}
	doc := readOne(t, "a.pdf", pdfOf(pdfPage{content: printAt(72, 700, "It fell.")}, scan))
	equal(t, []string{doc.Text, warningCodes(doc)}, []string{"It fell.", "needs_ocr"})
}
