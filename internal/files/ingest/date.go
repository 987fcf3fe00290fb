package ingest

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"thence/document"
	"thence/internal/read/layout"
	"thence/internal/read/timex"
)

// settleDate takes the first of: the record's own date, the option, the file's
// metadata and a dateline.
func (o *Options) settleDate(doc *Document) {
	doc.Date = cmp.Or(doc.Date, o.Date)
	if doc.Date == "" && doc.metaDate != "" {
		var err error
		if doc.Date, err = timex.ParseMailDate(doc.metaDate, o.DateOrder); err != nil {
			doc.warn("bad_date", "the date in the file's metadata was not used: %v", err)
		}
	}
	if doc.Date == "" {
		doc.Date, _ = timex.Dateline(layout.Own(doc.beforeEntries()), o.DateOrder)
	}
}

// beforeEntries returns the text before the first heading that is a date, or row whose
// first cell is a date or a number: that date is theirs, not the document's. In a
// PDF, a heading is only a guess from the type.
func (d *Document) beforeEntries() string {
	for _, b := range d.Blocks {
		first, _, _ := strings.Cut(d.Text[b.Start:b.End], "\t")
		if b.Kind == document.Heading && b.Page == 0 && isDate(first) || b.Kind == document.TableRow && strings.ContainsAny(first, "0123456789") && !strings.Contains(first, ": ") {
			return d.Text[:b.Start]
		}
	}
	return d.Text
}

func isDate(s string) bool {
	_, err := timex.ParseDate(s, timex.DetectOrder)
	return err == nil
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
	if iso, ok := serialDate(s); ok {
		return iso, nil
	}
	return timex.ParseDate(s, o.DateOrder)
}

// unixTime reads seconds since 1970 in 10 digits, as web services write them, or
// thousandths, millionths or billionths of them. For pandas, midnight is the whole day.
func unixTime(s string) (iso string, ok bool) {
	s, fraction, _ := strings.Cut(s, ".")
	if !slices.Contains([]int{10, 13, 16, 19}, len(s)) || strings.Trim(s+fraction, "0123456789") != "" {
		return "", false
	}
	if t, err := time.Parse("2006010215", s); err == nil && t.Year() >= 1900 {
		return "", false // It may as well be a date and an hour.
	}
	seconds, err := strconv.ParseInt(s[:10], 10, 64)
	return strings.TrimSuffix(time.Unix(seconds, 0).UTC().Format(time.RFC3339), "T00:00:00Z"), err == nil
}

// serialDate reads Excel's count of days, from 1927 to 2118. Its fraction is the time of day.
func serialDate(s string) (iso string, ok bool) {
	days, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	if isPlausible := days >= 10_000 && days < 80_000; err != nil || !isPlausible {
		return "", false
	}
	t := time.Date(1899, 12, 30, 0, 0, int(math.Round(days*24*60*60)), 0, time.UTC)
	return strings.TrimSuffix(strings.TrimSuffix(t.Format("2006-01-02T15:04:05"), ":00"), "T00:00"), true
}
