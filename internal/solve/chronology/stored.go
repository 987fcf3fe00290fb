package chronology

import (
	"slices"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/read/people"
)

// Whole returns doc with all its layers. Only a document that the first release
// stored lacks any, and for that it returns a copy which has them.
func Whole(doc *document.Document) *document.Document {
	if doc.Sentences != nil && doc.Lines != nil {
		return doc
	}
	whole := *doc
	if doc.Sentences == nil {
		whole.Sentences = segment.Split(doc.Text)
		people.Find(&whole, nil)
	}
	if doc.Lines == nil {
		whole.Events = slices.Clone(doc.Events)
		for i, e := range whole.Events {
			if whole.Events[i].Worth = document.Notable; e.SameAs != "" {
				whole.Events[i].Worth = document.Minor
			}
		}
		whole.Lines = Lines(&whole)
	}
	return &whole
}
