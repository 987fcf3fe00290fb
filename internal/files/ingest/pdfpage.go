package ingest

import (
	"errors"
	"slices"
	"strings"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// paragraphSpacing is how many times the page's usual step from line to line
// shows that a paragraph has ended.
const paragraphSpacing = 1.35

// pageText returns the lines of a page, with a blank one where they lie apart.
func (f *pdfFile) pageText(index int) (text string, err error) {
	loaded, err := f.engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{
		Page: requests.Page{ByIndex: &requests.PageByIndex{Document: f.handle, Index: index}},
	})
	if err != nil {
		return "", err
	}
	defer func() {
		_, closeErr := f.engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage})
		err = errors.Join(err, closeErr)
	}()
	chars, err := f.characters(loaded.TextPage)
	if err != nil {
		return "", err
	}
	var lines []string
	var steps []float64 // from each line down to the next
	start := 0
	for i := 1; i+2 < len(chars); i++ {
		if chars[i] != '\r' || chars[i+1] != '\n' {
			continue
		}
		above, aboveErr := f.baseline(loaded.TextPage, i-1)
		below, belowErr := f.baseline(loaded.TextPage, i+2)
		if err := errors.Join(aboveErr, belowErr); err != nil {
			return "", err
		}
		lines, steps, start = append(lines, string(chars[start:i+2])), append(steps, above-below), i+2
	}
	return strings.ReplaceAll(spaced(lines, steps)+string(chars[start:]), "\x00", ""), nil
}

func (f *pdfFile) characters(page references.FPDF_TEXTPAGE) (chars []rune, err error) {
	count, err := f.engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: page})
	if err != nil {
		return nil, err
	}
	for i := range count.Count {
		char, err := f.engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: page, Index: i})
		if err != nil {
			return nil, err
		}
		chars = append(chars, rune(char.Unicode))
	}
	return chars, nil
}

func (f *pdfFile) baseline(page references.FPDF_TEXTPAGE, char int) (float64, error) {
	origin, err := f.engine.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: page, Index: char})
	if err != nil {
		return 0, err
	}
	return origin.Y, nil
}

// spaced joins lines, and adds a blank one wherever the step down is unusually long.
func spaced(lines []string, steps []float64) string {
	down := slices.DeleteFunc(slices.Sorted(slices.Values(steps)), func(step float64) bool { return step < 1 })
	var text strings.Builder
	for i, line := range lines {
		text.WriteString(line)
		if len(down) > 0 && steps[i] > paragraphSpacing*down[(len(down)-1)/2] {
			text.WriteString("\r\n")
		}
	}
	return text.String()
}
