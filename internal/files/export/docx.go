package export

import (
	"archive/zip"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// wordParts are the parts of a Word file that never change: its styles, its
// footer and the lists of its parts.
//
//go:embed all:docx
var wordParts embed.FS

// renderDOCX writes a Word document with a table for each view.
func renderDOCX(w io.Writer, views []view, unread []string) error {
	var d wordBody
	d.paragraph("Title", "Chronology")
	d.paragraph("Subtitle", scope(views))
	for _, v := range views {
		if len(views) > 1 {
			d.paragraph("Heading1", v.title)
		}
		d.view(v)
	}
	for _, note := range unread {
		d.paragraph("Note", note)
	}

	archive := zip.NewWriter(w)
	add := func(name string, data []byte) error {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err == nil {
			_, err = part.Write(data)
		}
		return err
	}
	err := fs.WalkDir(wordParts, "docx", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, _ := wordParts.ReadFile(path) // The walk has found it.
		return add(strings.TrimPrefix(path, "docx/"), data)
	})
	if err == nil {
		err = add("word/document.xml", fmt.Appendf(nil, wordDocument, d.String()))
	}
	if err != nil {
		return err
	}
	return archive.Close()
}

// wordDocument is A4 on its side, with margins that also suit Letter.
const wordDocument = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><w:body>%s<w:p/>` +
	`<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/>` +
	`<w:pgMar w:top="1000" w:right="1119" w:bottom="1100" w:left="1119" w:header="500" w:footer="560" w:gutter="0"/></w:sectPr></w:body></w:document>`

// A wordBody is WordprocessingML in the making.
type wordBody struct {
	strings.Builder
	widths []int // of the present table's columns, in twentieths of a point
}

func (d *wordBody) add(format string, args ...any) { fmt.Fprintf(&d.Builder, format, args...) }

func (d *wordBody) paragraph(style, text string) { d.WriteString(wordParagraph(style, text)) }

func wordParagraph(style, text string) string {
	return fmt.Sprintf(`<w:p><w:pPr><w:pStyle w:val="%s"/></w:pPr><w:r><w:t xml:space="preserve">%s</w:t></w:r></w:p>`, style, escapeXML(text))
}

// view writes a table for each section.
func (d *wordBody) view(v view) {
	heads := []string{dateHead, whatHead, whoHead, sourceHead, quoteHead}
	if d.widths = []int{2450, 3950, 1600, 2500, 4100}; v.isExplained() {
		heads, d.widths = append(heads, reasonsHead), []int{1600, 3200, 1400, 1800, 3400, 3200}
	}
	if len(v.rows) == 0 {
		d.paragraph("Normal", "No events.")
	}
	for rows := v.rows; len(rows) > 0; {
		end := slices.IndexFunc(rows, func(r row) bool { return r.section() != rows[0].section() })
		if end < 0 {
			end = len(rows)
		}
		if !rows[0].IsReal() {
			d.paragraph("Heading2", heading(rows[0].section()))
		}
		d.table(heads, rows[:end])
		rows = rows[end:]
	}
	for _, note := range v.footnotes() {
		d.paragraph("Note", note)
	}
}

func (d *wordBody) table(heads []string, rows []row) {
	d.add(`<w:tbl><w:tblPr><w:tblStyle w:val="Chronology"/><w:tblW w:w="14600" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>`)
	for _, width := range d.widths {
		d.add(`<w:gridCol w:w="%d"/>`, width)
	}
	d.add(`</w:tblGrid><w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>`)
	for i, head := range heads {
		d.cell(i, `<w:shd w:val="clear" w:color="auto" w:fill="`+tableHead+`"/>`, wordParagraph("TableHead", head))
	}
	d.add(`</w:tr>`)
	for _, r := range rows {
		d.row(r, heads[len(heads)-1] == reasonsHead)
	}
	d.add(`</w:tbl>`)
}

// row gives each source a row of its own, so that its quote stands beside it.
// The date and the line span them all.
func (d *wordBody) row(r row, explained bool) {
	when, what := wordParagraph("TableDate", r.tableDate()), wordParagraph("TableText", r.Summary)
	if notes := r.dateNotes(); notes != nil {
		when += wordParagraph("TableNote", strings.Join(notes, ", "))
	}
	for _, conflict := range r.conflictNotes(place.cite) {
		what += wordParagraph("Conflict", sentence(conflict))
	}
	for i, p := range r.places {
		merge := ""
		if i > 0 {
			merge, when, what = `<w:vMerge/>`, "", ""
		} else if len(r.places) > 1 {
			merge = `<w:vMerge w:val="restart"/>`
		}
		d.add(`<w:tr><w:trPr><w:cantSplit/></w:trPr>`)
		d.cell(0, merge, when)
		d.cell(1, merge, what)
		d.cell(2, "", wordParagraph("TableText", p.witness()))
		d.cell(3, "", wordParagraph("TableText", p.cite()))
		d.cell(4, "", wordParagraph("TableQuote", p.Sentence))
		if explained {
			d.cell(5, "", strings.Join(mapped(p.reasons, func(reason string) string { return wordParagraph("TableNote", reason) }), ""))
		}
		d.add(`</w:tr>`)
	}
}

func (d *wordBody) cell(column int, properties, paragraphs string) {
	if paragraphs == "" {
		paragraphs = wordParagraph("TableText", "") // Word needs one.
	}
	d.add(`<w:tc><w:tcPr><w:tcW w:w="%d" w:type="dxa"/>%s</w:tcPr>%s</w:tc>`, d.widths[column], properties, paragraphs)
}
