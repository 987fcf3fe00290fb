package export

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const sheetName = "Chronology"

// renderXLSX writes one sheet with a row for each line, so that it can be
// filtered and sorted. Every cell is text: no month turns into a day, and nothing runs.
func renderXLSX(w io.Writer, views []view, unread []string) error {
	heads := []string{dateHead, whatHead, "Notes", whoHead, sourceHead, quoteHead}
	widths := []float64{25, 46, 26, 20, 28, 60}
	if slices.ContainsFunc(views, view.isExplained) {
		heads, widths = append(heads, reasonsHead), append(widths, 60)
	}
	s := sheet{File: excelize.NewFile()}
	s.do(s.SetSheetName("Sheet1", sheetName))
	s.do(s.SetDocProps(&excelize.DocProperties{Title: sheetName, Creator: "Thence"}))
	for i, width := range widths {
		column := string(rune('A' + i))
		s.do(s.SetColWidth(sheetName, column, column, width))
	}
	head, body, note := s.styles()
	s.addRow(head, heads)
	var notes []string
	for _, v := range views {
		for _, r := range v.rows {
			cells := sheetCells(r)[:len(heads)]
			s.addRow(body, cells)
			s.do(s.SetRowHeight(sheetName, s.rows, heightOf(cells, widths)))
		}
		for _, note := range v.footnotes() {
			if len(views) > 1 {
				note = v.title + ": " + note
			}
			notes = append(notes, note)
		}
	}
	s.do(s.AutoFilter(sheetName, fmt.Sprintf("A1:%c%d", 'A'+len(heads)-1, s.rows), nil))
	s.rows++
	for _, text := range append(notes, unread...) {
		s.addRow(note, []string{text})
	}
	s.layOut()
	if s.err == nil {
		s.err = s.Write(w)
	}
	return errors.Join(s.err, s.Close())
}

func sheetCells(r row) []string {
	notes := slices.Concat(r.dateNotes(), r.conflictNotes(place.cite))
	if !r.IsReal() {
		notes = append([]string{r.section()}, notes...)
	}
	each := func(of func(place) string) string {
		var parts []string
		for i, p := range r.places {
			if part := of(p); part != "" && len(r.places) > 1 {
				parts = append(parts, fmt.Sprintf("[%d] %s", i+1, part))
			} else if part != "" {
				parts = append(parts, part)
			}
		}
		return cellOf(parts)
	}
	return []string{
		r.tableDate(), r.Summary, cellOf(notes),
		each(place.witness), each(place.cite), each(func(p place) string { return p.Sentence }), cellOf(r.reasons()),
	}
}

// cellOf sets parts one below another, as far as a cell has room.
func cellOf(parts []string) string {
	room := excelize.TotalCellChars - 100
	for i, part := range parts {
		if room -= len(part) + 1; room < 0 && i > 0 {
			return strings.Join(parts[:i], "\n") + fmt.Sprintf("\n%d more do not fit in a cell.", len(parts)-i)
		}
	}
	return strings.Join(parts, "\n")
}

// heightOf returns the points that a row needs. Not every program fits rows to their text.
func heightOf(cells []string, widths []float64) float64 {
	const leading, padding = 15, 4
	most := 1
	for i, cell := range cells {
		lines := 0
		for part := range strings.SplitSeq(cell, "\n") {
			lines += len(wrap(part, int(widths[i])-1, columns))
		}
		most = max(most, lines)
	}
	return min(excelize.MaxRowHeight, float64(most*leading+padding))
}

// A sheet keeps the first error of its workbook.
type sheet struct {
	*excelize.File
	rows int
	err  error
}

func (s *sheet) do(err error) { s.err = cmp.Or(s.err, err) }

func (s *sheet) styles() (head, body, note int) {
	const textFormat = 49 // "@", which also keeps an edited cell text
	add := func(style excelize.Style) int {
		style.NumFmt, style.Font.Family, style.Font.Size = textFormat, "Calibri", 11
		id, err := s.NewStyle(&style)
		s.do(err)
		return id
	}
	wrapped := &excelize.Alignment{Vertical: "top", WrapText: true}
	head = add(excelize.Style{Font: &excelize.Font{Bold: true, Color: tableInk}, Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{tableHead}}})
	body = add(excelize.Style{Font: &excelize.Font{Color: tableInk}, Alignment: wrapped, Border: []excelize.Border{{Type: "bottom", Style: 1, Color: tableRule}}})
	return head, body, add(excelize.Style{Font: &excelize.Font{Italic: true, Color: tableMuted}})
}

func (s *sheet) addRow(style int, cells []string) {
	s.rows++
	first := fmt.Sprint("A", s.rows)
	s.do(s.SetSheetRow(sheetName, first, &cells))
	s.do(s.SetCellStyle(sheetName, first, fmt.Sprintf("%c%d", 'A'+len(cells)-1, s.rows), style))
}

// layOut keeps the heads in sight, on the screen and on each printed page.
func (s *sheet) layOut() {
	s.do(s.SetPanes(sheetName, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	s.do(s.SetSheetProps(sheetName, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	s.do(s.SetPageLayout(sheetName, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}))
	s.do(s.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: sheetName + "!$1:$1", Scope: sheetName}))
}
