// Package describe reads, from the parse, what a person needs to know of each
// event: who did what to whom, whether it took place, who says so, and whether
// it was mentioned before.
//
// The parse follows Universal Dependencies as the English Web Treebank uses
// it. A wrong parse gives a poorer description, never a failure.
package describe

import (
	"thence/document"
	"thence/internal/english/syntax"
)

// A mention is an event and the word that heads it.
type mention struct {
	*document.Event
	tree *tree
	word int
	// first and end are the words [first, end) that the event's span covers.
	first, end int
}

// Events sets the Summary, Status, AttributedTo and SameAs of every event in
// doc. It uses doc.Times and doc.Date, so times must be annotated first.
func Events(doc *document.Document) {
	if len(doc.Sentences) == 0 {
		for i := range doc.Events {
			doc.Events[i].Status = document.Happened
		}
		return
	}
	mentions := locate(doc, doc.Sentences)
	for _, m := range mentions {
		m.Summary = summarize(m)
		m.Status = m.tree.status(m.word, 0)
		m.AttributedTo = m.tree.source(m.word)
	}
	attributeQuotations(doc.Text, mentions)
	linkRepeats(mentions)
}

// locate finds each event's word, and builds the trees of the sentences that
// have events.
func locate(doc *document.Document, sentences []document.Sentence) []mention {
	trees := make([]*tree, len(sentences))
	mentions := make([]mention, len(doc.Events))
	for i := range doc.Events {
		event := &doc.Events[i]
		at := syntax.Locate(sentences, event.Span)
		if trees[at.Sentence] == nil {
			trees[at.Sentence] = newTree(doc, sentences[at.Sentence])
		}
		t := trees[at.Sentence]
		word := t.headOf(at.First, at.End)
		t.events[word] = event
		mentions[i] = mention{Event: event, tree: t, word: word, first: at.First, end: at.End}
	}
	return mentions
}
