package ingest

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
)

// readDOCX reads a Word document as it stands with all changes accepted: its
// body, then its notes.
func readDOCX(data []byte, limits Limits) (Document, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return Document{}, errors.New("not a valid DOCX file: it is damaged, cut short or of another kind")
	}
	part := func(names ...string) *zip.File {
		if i := slices.IndexFunc(archive.File, func(f *zip.File) bool { return slices.Contains(names, f.Name) }); i >= 0 {
			return archive.File[i]
		}
		return nil
	}
	body := part("word/document.xml", "word/document2.xml")
	if body == nil {
		return Document{}, errors.New("this is a binary file, a ZIP archive with no Word document in it: unpack it, or save it as DOCX or CSV")
	}
	w := wordReader{limits: limits}
	for _, f := range []*zip.File{body, part("word/footnotes.xml"), part("word/endnotes.xml")} {
		if f == nil {
			continue
		}
		if err := w.readPart(f); err != nil {
			return Document{}, err
		}
	}
	if w.text.Len() == 0 && w.sawPicture {
		return Document{}, errors.New("the document holds only pictures: it needs OCR first")
	}
	return Document{Text: w.String()}, nil
}

type wordReader struct {
	prose
	limits     Limits
	open       []string // the names of the open elements
	skipFrom   int      // the level of the element being skipped, or 0
	paragraphs int      // seen in the current cell
	sawPicture bool
}

func (w *wordReader) readPart(f *zip.File) error {
	// The zip reader fails on a part that outgrows its stated size.
	if f.UncompressedSize64 > uint64(w.limits.File) {
		return w.limits.fileError()
	}
	r, err := f.Open()
	if err != nil {
		return fmt.Errorf("not a valid DOCX file: %w", err)
	}
	defer func() { _ = r.Close() }()
	for d := newXMLDecoder(narrowed(newReader(r))); ; {
		token, err := d.Token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("not a valid DOCX file: %s: %w", f.Name, err)
		}
		w.take(token)
		if len(w.open) > w.limits.Nesting {
			return w.limits.nestingError()
		}
		if Size(w.text.Len()) > w.limits.Text {
			return w.limits.textError()
		}
	}
}

func (w *wordReader) take(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		w.open = append(w.open, token.Name.Local)
		if w.skipFrom == 0 {
			w.start(token)
		}
	case xml.EndElement:
		if w.skipFrom == 0 {
			w.end(token.Name.Local)
		} else if w.skipFrom == len(w.open) {
			w.skipFrom = 0
		}
		w.open = w.open[:len(w.open)-1]
	case xml.CharData:
		if w.skipFrom == 0 && w.within("t") {
			w.write(string(token))
		}
	}
}

// within reports whether the innermost open elements have these names.
func (w *wordReader) within(names ...string) bool {
	return len(w.open) >= len(names) && slices.Equal(w.open[len(w.open)-len(names):], names)
}

func (w *wordReader) start(e xml.StartElement) {
	switch e.Name.Local {
	case "del", "moveFrom", "Fallback", "pPr", "rt": // Fallback repeats a text box.
		w.skipFrom = len(w.open)
	case "vanish":
		off := slices.ContainsFunc(e.Attr, func(a xml.Attr) bool { return a.Value == "0" || a.Value == "false" })
		if !off && w.within("r", "rPr", "vanish") {
			w.skipFrom = len(w.open) - 2
		}
	case "tab", "ptab":
		w.gap(cellGap)
	case "br", "cr":
		w.gap(lineGap)
	case "noBreakHyphen":
		w.write("-")
	case "drawing", "pict":
		w.sawPicture = true
	case "tc":
		w.paragraphs = 0
	case "p":
		// A cell's first paragraph goes on from the cell before.
		if w.paragraphs++; w.within("tc", "p") && w.paragraphs == 1 {
			w.gap(cellGap)
		} else {
			w.gap(paragraphGap)
		}
	case "tr":
		w.gap(paragraphGap)
	}
}

func (w *wordReader) end(name string) {
	if name == "tr" || name == "p" && !w.within("tc", "p") {
		w.gap(paragraphGap)
	}
}
