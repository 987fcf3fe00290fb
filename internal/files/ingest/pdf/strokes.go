package pdf

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"thence/internal/files/ingest/printed"
)

// A stroke is a level line that may strike out words. A PDF has no other mark for that.
type stroke struct {
	left, right, down float64
	words             []int // that it crosses
}

// strokesOf returns a page's strokes from the top: thin paths, and a reviewer's strike-outs.
func (f *file) strokesOf(index int) ([]stroke, error) {
	const drawing, thickest = 10_000, 3 // objects, points
	objects, objectsErr := f.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: f.page(index)})
	notes, notesErr := f.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: f.page(index)})
	if err := errors.Join(objectsErr, notesErr); err != nil || objects.Count > drawing {
		return nil, err
	}
	var all []stroke
	for i := range objects.Count {
		object, err := f.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: f.page(index), Index: i})
		if err != nil {
			return nil, err
		}
		kind, err := f.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		if err != nil || kind.Type != enums.FPDF_PAGEOBJ_PATH {
			continue
		}
		box, err := f.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject})
		if err == nil && box.Top-box.Bottom <= thickest && box.Right-box.Left > thickest {
			all = append(all, stroke{left: float64(box.Left), right: float64(box.Right), down: -float64(box.Top+box.Bottom) / 2})
		}
	}
	for i := range min(notes.Count, drawing) {
		found, err := f.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: f.page(index), Index: i})
		if err != nil {
			continue // An entry of the list may be null.
		}
		all = append(all, f.strikeOuts(found.Annotation)...)
		if _, err := f.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: found.Annotation}); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(all, func(a, b stroke) int { return cmp.Compare(a.down, b.down) })
	return all, nil
}

// strikeOuts returns a stroke for each line of text that an annotation strikes out.
func (f *file) strikeOuts(annotation references.FPDF_ANNOTATION) (all []stroke) {
	const mostLines = 200
	kind, err := f.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: annotation})
	if err != nil || kind.Subtype != enums.FPDF_ANNOT_SUBTYPE_STRIKEOUT {
		return nil
	}
	for i := range uint64(mostLines) {
		found, err := f.FPDFAnnot_GetAttachmentPoints(&requests.FPDFAnnot_GetAttachmentPoints{Annotation: annotation, Index: i})
		if err != nil { // There are no more.
			break
		}
		q := found.QuadPoints
		all = append(all, stroke{left: float64(min(q.X1, q.X2)), right: float64(max(q.X1, q.X2)), down: -float64(q.Y1+q.Y2+q.Y3+q.Y4) / 4})
	}
	return all
}

// strokeThrough returns which stroke, counted from 1, crosses the middle of an upright character.
func (t *textPage) strokeThrough(style printed.Word, left, right float64) int {
	const highest, lowest, mostTried = 0.55, 0.15, 100 // ems above the baseline; strokes
	if math.Abs(style.Angle) > 0.05 {
		return 0
	}
	first, _ := slices.BinarySearchFunc(t.strokes, style.Baseline-highest*style.Size, func(s stroke, down float64) int { return cmp.Compare(s.down, down) })
	for i := first; i < min(len(t.strokes), first+mostTried) && t.strokes[i].down < style.Baseline-lowest*style.Size; i++ {
		if middle := (left + right) / 2; t.strokes[i].left < middle && middle < t.strokes[i].right {
			return i + 1
		}
	}
	return 0
}

// markStruck marks the words under each stroke that starts and ends with them.
// A longer one is a rule, or part of a drawing.
func (t *textPage) markStruck() {
	for _, s := range t.strokes {
		left, right, em := math.Inf(1), math.Inf(-1), 0.0
		for _, i := range s.words {
			left, right, em = min(left, t.words[i].Left), max(right, t.words[i].Right), t.words[i].Size
		}
		for _, i := range s.words {
			t.words[i].Struck = left-s.left < em && s.right-right < em
		}
	}
}
