// Package status reads from the parse whether each event took place.
//
// The chronicle network has the last word on happenings, and takes this as a
// hint. It has no labels for other events, such as what is only wished or feared.
//
// The parse follows Universal Dependencies as the English Web Treebank uses
// it. A wrong parse gives a wrong status, never a failure.
package status

import (
	"thence/document"
	"thence/internal/english/syntax"
)

// Set gives every event of doc its Status. It needs doc's sentences and times.
func Set(doc *document.Document) {
	var t *tree
	sentence := none
	for i, event := range doc.Events {
		if len(doc.Sentences) == 0 {
			doc.Events[i].Status = document.Happened
			continue
		}
		at := syntax.Locate(doc.Sentences, event.Span)
		if at.Sentence != sentence {
			t, sentence = newTree(doc, doc.Sentences[at.Sentence]), at.Sentence
		}
		doc.Events[i].Status = t.status(t.headOf(at.First, at.End), 0)
	}
}
