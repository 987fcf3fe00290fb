package ingest

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"thence/document"
	"thence/internal/read/timex"
)

// settleDate takes the first of: the record's own date, the option, the file's
// metadata and a dateline.
func (o *Options) settleDate(doc *Document) {
	doc.Date = cmp.Or(doc.Date, o.Date)
	if doc.Date == "" && doc.metaDate != "" {
		var err error
		if doc.Date, err = timex.ParseDate(doc.metaDate, o.DateOrder); err != nil {
			doc.warn("bad_date", "the date in the file's metadata was not used: %v", err)
		}
	}
	if doc.Date == "" {
		doc.Date, _ = timex.Dateline(doc.beforeEntries(), o.DateOrder)
	}
}

// beforeEntries returns the text before the first row whose first cell is a
// date or a number: that date is the row's, not the document's.
func (d *Document) beforeEntries() string {
	for _, b := range d.Blocks {
		first, _, _ := strings.Cut(d.Text[b.Start:b.End], "\t")
		if b.Kind == document.TableRow && strings.ContainsAny(first, "0123456789") && !strings.Contains(first, ": ") {
			return d.Text[:b.Start]
		}
	}
	return d.Text
}

// recordDate reads the date of a record or row, which may be blank.
func (o *Options) recordDate(s string) (string, error) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "", "-", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown":
		return "", nil
	}
	if iso, ok := unixTime(s); ok {
		return iso, nil
	}
	return timex.ParseDate(s, o.DateOrder)
}

// unixTime reads seconds since 1970 in 10 digits, as web services write them, or
// milliseconds in 13, as pandas does. For pandas, midnight is the whole day.
func unixTime(s string) (iso string, ok bool) {
	n, err := strconv.ParseUint(s, 10, 64)
	if err != nil || len(s) != 10 && len(s) != 13 {
		return "", false
	}
	if t, err := time.Parse("2006010215", s); err == nil && t.Year() >= 1900 {
		return "", false // It may as well be a date and an hour.
	}
	if len(s) == 13 {
		n /= 1000
	}
	return strings.TrimSuffix(time.Unix(int64(n), 0).UTC().Format(time.RFC3339), "T00:00:00Z"), true
}
