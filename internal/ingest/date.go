package ingest

import (
	"cmp"
	"strings"

	"thence/internal/timex"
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
		doc.Date, _ = timex.Dateline(doc.Text, o.DateOrder)
	}
}

// recordDate reads the date of a record or row, which may be blank.
func (o *Options) recordDate(s string) (string, error) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "", "-", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown":
		return "", nil
	}
	return timex.ParseDate(s, o.DateOrder)
}
