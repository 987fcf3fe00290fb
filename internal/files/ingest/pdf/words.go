package pdf

import (
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
	"golang.org/x/text/unicode/norm"

	"thence/internal/files/ingest/printed"
	"thence/internal/files/ingest/prose"
)

// content returns the words of a page, with what was typed onto it.
func (f *file) content(index int, limit prose.Bound) (page printed.Page, err error) {
	loaded, err := f.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: f.page(index)})
	if err != nil {
		return page, err
	}
	t := textPage{file: f, handle: loaded.TextPage}
	if t.strokes, err = f.strokesOf(index); err == nil {
		err = t.read(limit)
	}
	_, closeErr := f.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: t.handle})
	if err := errors.Join(err, closeErr); err != nil {
		return page, err
	}
	t.markStruck()
	page.Words = t.words
	err = f.addAnnotations(index, &page, limit)
	return page, err
}

// A textPage gathers the characters of a page into words.
type textPage struct {
	*file
	handle  references.FPDF_TEXTPAGE
	words   []printed.Word
	strokes []stroke

	crossing    int          // the stroke through the last character, counted from 1
	open        printed.Word // the word so far; it keeps the style of the last character
	units       []rune       // its text, with surrogates unpaired
	top, bottom float64      // of the last character
	spaced      bool         // a space came after the last word
}

func (t *textPage) read(limit prose.Bound) error {
	count, err := t.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: t.handle})
	if err != nil {
		return err
	}
	if err := limit.Check(count.Count / 2); err != nil { // It counts line ends twice.
		return err
	}
	for i := range count.Count {
		char, err := t.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: t.handle, Index: i})
		if err != nil {
			return err
		}
		switch r := rune(char.Unicode); {
		case unicode.IsSpace(r):
			t.endWord()
			t.spaced = r != '\r' && r != '\n'
		case r == 2 || r == 0xFFFE: // PDFium's marks for a hyphen at a line's end
			err = t.add('-', i)
		case !unicode.IsControl(r):
			err = t.add(r, i)
		}
		if err != nil {
			return err
		}
	}
	t.endWord()
	return nil
}

func (t *textPage) add(r rune, index int) error {
	box, err := t.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: t.handle, Index: index})
	if err != nil {
		return err
	}
	// Calls are slow, so the style is asked for only when the box shows a change.
	style := t.open
	left, right, top, bottom := edges(box.Rect, style.Angle)
	if !(math.Abs(top-t.top) < 0.01 && math.Abs(bottom-t.bottom) < 0.01) || style.Size == 0 {
		if style, err = t.styleOf(index); err != nil {
			return err
		}
		left, right, top, bottom = edges(box.Rect, style.Angle)
	}
	if sum := left + right + style.Baseline + style.Size; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return nil
	}
	t.top, t.bottom = top, bottom
	em := t.open.Size
	level := math.Abs(style.Baseline-t.open.Baseline) < 0.1*em && math.Abs(style.Angle-t.open.Angle) < 0.05
	follows := level && left > t.open.Left-0.2*em && left < t.open.Right+0.7*em
	crossing := t.strokeThrough(style, left, right)
	if len(t.units) == 0 || !follows || crossing != t.crossing || math.Abs(style.Size-em) > 0.1*em {
		if t.endWord(); t.spaced && follows && len(t.words) > 0 {
			t.words[len(t.words)-1].Spaced = true
		}
		t.open, t.spaced = style, false
		t.open.Left, t.open.Right, t.crossing = left, right, crossing
	}
	t.units, t.open.Right = append(t.units, r), max(t.open.Right, right)
	return nil
}

// edges returns those of a box as they lie for text at an angle.
func edges(box structs.FPDF_FS_RECTF, angle float64) (left, right, top, bottom float64) {
	x0, y0 := printed.Upright(float64(box.Left), float64(box.Top), angle)
	x1, y1 := printed.Upright(float64(box.Right), float64(box.Bottom), angle)
	return min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1)
}

// styleOf returns the baseline, size, angle and weight of a character.
func (t *textPage) styleOf(index int) (w printed.Word, err error) {
	origin, originErr := t.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: t.handle, Index: index})
	matrix, matrixErr := t.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: t.handle, Index: index})
	size, sizeErr := t.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: t.handle, Index: index})
	if err := errors.Join(originErr, matrixErr, sizeErr); err != nil {
		return w, err
	}
	m := matrix.Matrix
	w.Size = size.FontSize * math.Hypot(float64(m.C), float64(m.D))
	w.Angle = math.Atan2(float64(m.B)*size.FontSize, float64(m.A)*size.FontSize)
	_, w.Baseline = printed.Upright(origin.X, origin.Y, w.Angle)
	if w.Size = math.Abs(w.Size); w.Size < 2 { // A Type 3 font may keep its scale to itself.
		w.Size = 10
	}
	// A font need not have a name.
	if font, err := t.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: t.handle, Index: index}); err == nil {
		w.Bold = strings.Contains(strings.ToLower(font.FontName), "bold")
	}
	return w, nil
}

func (t *textPage) endWord() {
	var text strings.Builder
	for i := 0; i < len(t.units); i++ {
		r := t.units[i]
		if utf16.IsSurrogate(r) && i+1 < len(t.units) {
			r, i = utf16.DecodeRune(r, t.units[i+1]), i+1
		}
		if r >= 'ﬀ' && r <= 'ﬆ' {
			text.WriteString(norm.NFKC.String(string(r)))
		} else {
			text.WriteRune(r)
		}
	}
	// A line to write on is no word.
	blank := len(t.units) > 2 && !slices.ContainsFunc(t.units, func(r rune) bool { return r != '_' })
	if t.open.Text = text.String(); t.open.Text != "" && !blank {
		if t.crossing > 0 {
			s := &t.strokes[t.crossing-1]
			s.words = append(s.words, len(t.words))
		}
		t.words = append(t.words, t.open)
	}
	t.units = t.units[:0]
}
