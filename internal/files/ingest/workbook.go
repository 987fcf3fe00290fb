package ingest

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
)

func isWorkbook(data []byte) bool {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	return err == nil && slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "xl/workbook.xml" })
}

// readWorkbook emits the rows of each visible sheet of an XLSX file that has a text column.
func (f *file) readWorkbook(data []byte) error {
	sheets, err := sheetsOf(data, f.opts.Limits)
	if err != nil {
		return err
	}
	var unread []string
	for _, s := range sheets {
		if s.header(f.opts) == nil {
			unread = append(unread, s.name)
		}
	}
	if len(unread) == len(sheets) && len(sheets) > 0 {
		first := slices.IndexFunc(sheets[0].rows, func(row [][]byte) bool { return len(trimBlank(row)) > 0 })
		return f.opts.noHeader(string(bytes.Join(sheets[0].rows[first], []byte(", "))))
	}
	for _, s := range sheets {
		part := *f
		if len(sheets) > 1 {
			part.path = f.path + partMark + s.name
		}
		if err := part.readSheet(s); err != nil {
			return err
		}
	}
	return nil
}

type sheet struct {
	name     string
	rows     [][][]byte
	from1904 bool // its dates count from then, and not from 1900
	start    int  // the first row below the header, once that is found
}

// header finds the fullest of the first rows that name a text column. A title may name one too.
func (s *sheet) header(opts *Options) (best *columns) {
	for i, row := range s.rows[:min(len(s.rows), headerLines)] {
		if t := opts.headedBy(row); t != nil && (best == nil || len(best.header) == 1 && len(t.header) > 1) {
			best, s.start = t, i+1
		}
	}
	return best
}

func (f *file) readSheet(s *sheet) error {
	table := s.header(f.opts)
	if table == nil {
		return f.emitWarning(0, "sheet_unread", "the sheet was not read, since no column is headed %q", cmp.Or(f.opts.TextColumn, "text"))
	}
	if err := f.opts.checkColumns(table); err != nil {
		return f.fail(0, err)
	}
	for i := s.start; i < len(s.rows); i++ {
		cells := make([][]byte, len(table.header)) // A sheet stores no blank cells, and none can spill over.
		copy(cells, s.rows[i])
		for _, column := range slices.Compact([]int{table.date, table.clock}) {
			const from1900To1904 = 1462 // days
			if column < 0 || !s.from1904 {
				continue
			}
			if days, err := strconv.ParseFloat(string(cells[column]), 64); err == nil && days > 2400 && days < 80_000 {
				cells[column] = strconv.AppendFloat(nil, days+from1900To1904, 'f', -1, 64)
			}
		}
		if err := f.emitRow(i+1, table, cells); err != nil {
			return err
		}
	}
	return nil
}

// sheetsOf returns the visible sheets that are not empty.
func sheetsOf(data []byte, limits Limits) (sheets []*sheet, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if _, isLimit := errors.AsType[LimitError](err); err != nil && !isLimit {
			err = fmt.Errorf("not a valid XLSX file (%.100s)", err)
		}
	}()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	left := uint64(limits.File)
	for _, part := range archive.File {
		if part.UncompressedSize64 > left {
			return nil, limits.fileError()
		}
		left -= part.UncompressedSize64
	}
	// With equal limits, nothing is unpacked to the disk.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{RawCellValue: true, UnzipSizeLimit: int64(limits.File), UnzipXMLSizeLimit: int64(limits.File)})
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()
	props, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	room := limits.File
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		s := &sheet{name: name, from1904: props.Date1904 != nil && *props.Date1904}
		if err := s.fill(book, &room, limits); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(s.rows, func(row [][]byte) bool { return len(trimBlank(row)) > 0 }) {
			sheets = append(sheets, s)
		}
	}
	return sheets, nil
}

// fill counts the cells against room, since many may share one long string.
func (s *sheet) fill(book *excelize.File, room *Size, limits Limits) error {
	rows, err := book.Rows(s.name)
	if err != nil {
		return err
	}
	for rows.Next() {
		texts, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return err
		}
		cells := make([][]byte, len(texts))
		for i, text := range texts {
			cells[i] = []byte(text)
			*room -= Size(len(text) + 4)
		}
		if *room < 0 {
			return limits.fileError()
		}
		s.rows = append(s.rows, cells)
	}
	return errors.Join(rows.Error(), rows.Close())
}
