package thence

import (
	"thence/document"
	"thence/internal/advice"
	"thence/internal/read/timex"
	"thence/internal/solve/chronology"
)

// A View narrows a chronology, and changes no date or order. The zero value
// leaves out only the minor lines.
type View struct {
	// Worth is the least worth of a line that is shown: [document.Key] shows only
	// the key lines, and [document.Minor] shows all.
	Worth document.Worth
	// About keeps the lines that concern any of these people or things.
	About []string
	// From and To keep the lines that may lie in that time. Each is a year, a
	// month, a day or a moment, such as "July 2024", and is included.
	From, To string
	// DateOrder applies to From and To.
	DateOrder DateOrder
}

func (v View) filter() (chronology.Filter, error) {
	if err := v.DateOrder.check(); err != nil {
		return chronology.Filter{}, err
	}
	filter, err := chronology.NewFilter(v.Worth, v.About, v.From, v.To, timex.DateOrder(v.DateOrder))
	return filter, advice.InFields(err)
}

// Lines returns the lines of doc that the view shows.
func Lines(view View, doc *document.Document) ([]document.Line, error) {
	filter, err := view.filter()
	if err != nil {
		return nil, err
	}
	return filter.View(chronology.Whole(doc)).Lines, nil
}

// Merge returns one chronology of all the documents. A happening that several of
// them tell, in whatever words, has one line with all their Sources, and with
// Conflicts where they disagree on its date or order.
func Merge(view View, docs ...*document.Document) ([]document.Line, error) {
	filter, err := view.filter()
	if err != nil {
		return nil, err
	}
	merger := chronology.Merger{Filter: filter}
	for _, doc := range docs {
		merger.Add(chronology.Whole(doc))
	}
	return merger.View().Lines, nil
}
