package chronology

import (
	"thence/document"
	"thence/internal/english/segment"
)

// Upgrade gives lines to a document that the first release stored, which has
// none, not even an empty list. It leaves any other as it is.
func Upgrade(doc *document.Document) {
	if doc.Lines != nil {
		return
	}
	for i, e := range doc.Events {
		if doc.Events[i].Worth = document.Notable; e.SameAs != "" {
			doc.Events[i].Worth = document.Minor
		}
	}
	split := *doc
	split.Sentences = sentencesOf(doc)
	doc.Lines = Lines(&split)
}

// sentencesOf also serves a document that was read from JSON, which holds none.
func sentencesOf(doc *document.Document) []document.Sentence {
	if doc.Sentences == nil {
		return segment.Split(doc.Text)
	}
	return doc.Sentences
}
