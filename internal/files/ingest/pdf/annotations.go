package pdf

import (
	"errors"
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"thence/internal/files/ingest/printed"
	"thence/internal/files/ingest/prose"
)

// addAnnotations adds the values of a page's fields, and text that was typed onto it.
func (f *file) addAnnotations(index int, page *printed.Page, limit prose.Bound) error {
	count, err := f.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: f.page(index)})
	if err != nil {
		return err
	}
	style, size := printed.Word{Size: 10}, 0
	if len(page.Words) > 0 {
		middle := page.Words[len(page.Words)/2]
		style.Size, style.Angle = middle.Size, middle.Angle
	}
	for i := range count.Count {
		found, err := f.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: f.page(index), Index: i})
		if err != nil {
			continue // An entry of the list may be null.
		}
		text, isField, err := f.textOf(found.Annotation)
		if size += len(text); err == nil {
			err = limit.Check(size)
		}
		if text = strings.Join(strings.Fields(text), " "); text != "" && err == nil {
			var box *structs.FPDF_FS_RECTF
			if rect, err := f.FPDFAnnot_GetRect(&requests.FPDFAnnot_GetRect{Annotation: found.Annotation}); err == nil {
				box = &rect.Rect
			}
			place(page, text, isField, box, style)
		}
		_, closeErr := f.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: found.Annotation})
		if err := errors.Join(err, closeErr); err != nil {
			return err
		}
	}
	return nil
}

// place puts a field, or a few words that fill a blank, among the page's words.
// A longer remark is a note.
func place(page *printed.Page, text string, isField bool, box *structs.FPDF_FS_RECTF, w printed.Word) {
	const longestFilling = 3 // words
	if box == nil || !isField && strings.Count(text, " ") >= longestFilling {
		page.Notes = append(page.Notes, text)
		return
	}
	left, right, top, bottom := edges(*box, w.Angle)
	w.Text, w.Spaced, w.Typed = text, true, true
	w.Left, w.Right = left+2, min(right, left+2+0.5*w.Size*float64(len(text)))
	w.Baseline = min((top+bottom)/2+0.3*w.Size, top+1.5*w.Size)
	label := w.Baseline
	for _, other := range page.Words { // A field is seldom quite level with its label.
		if other.Baseline > top+0.3*w.Size && other.Baseline < min(bottom+0.2*w.Size, top+2.5*w.Size) && other.Right < left+w.Size {
			label = other.Baseline
		}
	}
	w.Baseline = label
	page.Words = append(page.Words, w)
}

// textOf returns what an annotation shows, if it is a field or free text.
func (f *file) textOf(annotation references.FPDF_ANNOTATION) (text string, isField bool, err error) {
	kind, kindErr := f.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: annotation})
	flags, flagsErr := f.FPDFAnnot_GetFlags(&requests.FPDFAnnot_GetFlags{Annotation: annotation})
	if err := errors.Join(kindErr, flagsErr); err != nil || flags.Flags&enums.FPDF_ANNOT_FLAG_HIDDEN != 0 {
		return "", false, err
	}
	switch kind.Subtype {
	case enums.FPDF_ANNOT_SUBTYPE_WIDGET:
		text, err = f.valueOf(annotation)
		return text, true, err
	case enums.FPDF_ANNOT_SUBTYPE_FREETEXT:
		contents, err := f.FPDFAnnot_GetStringValue(&requests.FPDFAnnot_GetStringValue{Annotation: annotation, Key: "Contents"})
		if err != nil {
			return "", false, err
		}
		return contents.Value, false, nil
	}
	return "", false, nil
}

// valueOf returns what was typed or chosen in a field.
func (f *file) valueOf(widget references.FPDF_ANNOTATION) (string, error) {
	const password = 1 << 13
	if f.form == "" {
		form, err := f.FPDFDOC_InitFormFillEnvironment(&requests.FPDFDOC_InitFormFillEnvironment{Document: f.handle, FormFillInfo: noViewer()})
		if err != nil {
			return "", err
		}
		f.form = form.FormHandle
	}
	kind, err := f.FPDFAnnot_GetFormFieldType(&requests.FPDFAnnot_GetFormFieldType{FormHandle: f.form, Annotation: widget})
	if err != nil || !holdsText(kind.FormFieldType) {
		return "", nil //nolint:nilerr // A widget need not belong to a field.
	}
	flags, flagsErr := f.FPDFAnnot_GetFormFieldFlags(&requests.FPDFAnnot_GetFormFieldFlags{FormHandle: f.form, Annotation: widget})
	if flagsErr == nil && flags.Flags&password != 0 {
		return "", nil
	}
	value, err := f.FPDFAnnot_GetFormFieldValue(&requests.FPDFAnnot_GetFormFieldValue{FormHandle: f.form, Annotation: widget})
	if err != nil {
		return "", err
	}
	return value.FormFieldValue, nil
}

func holdsText(kind enums.FPDF_FORMFIELD_TYPE) bool {
	return kind == enums.FPDF_FORMFIELD_TYPE_TEXTFIELD || kind == enums.FPDF_FORMFIELD_TYPE_COMBOBOX || kind == enums.FPDF_FORMFIELD_TYPE_LISTBOX
}

// noViewer answers what PDFium would ask of a program that shows a form.
func noViewer() structs.FPDF_FORMFILLINFO {
	return structs.FPDF_FORMFILLINFO{
		FFI_Invalidate:         func(references.FPDF_PAGE, float64, float64, float64, float64) {},
		FFI_SetCursor:          func(enums.FXCT) {},
		FFI_SetTimer:           func(int, func(int)) int { return 0 },
		FFI_KillTimer:          func(int) {},
		FFI_GetLocalTime:       func() structs.FPDF_SYSTEMTIME { return structs.FPDF_SYSTEMTIME{} },
		FFI_GetPage:            func(references.FPDF_DOCUMENT, int) *references.FPDF_PAGE { return nil },
		FFI_GetRotation:        func(references.FPDF_PAGE) enums.FPDF_PAGE_ROTATION { return 0 },
		FFI_ExecuteNamedAction: func(string) {},
	}
}
