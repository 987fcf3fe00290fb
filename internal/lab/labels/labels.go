// Package labels reads documents with their labelled chronologies: see
// README.md, and guide.md for what the labels mean.
package labels

import (
	"fmt"

	"thence/document"
)

// A Document is a text with its chronology. Spans count bytes of Text.
type Document struct {
	ID, Genre string
	Text      string
	Date      string // the day of writing as YYYY-MM-DD, or ""

	Happenings []Happening
	Order      [][]int // chains of IDs, in which each starts before the next
	Questions  []Question
}

// A Happening is one thing that a careful person would consider for a chronology.
type Happening struct {
	ID     int
	Key    bool            // a chronology must have it
	Status string          // happened, ongoing, future, negated or hypothetical
	At     []document.Span // the head word of each mention; the line tells the first

	// It starts within On, or between From and To, or at Offset. A date is
	// YYYY[-MM[-DD[Thh:mm]]], with X for the digits that cannot be known.
	On, From, To string
	Offset       *Offset
	Stated       bool // On or Offset is in its own clause, entry or heading

	Line []Piece         // nil in the test split
	Must []document.Span // words that the line cannot do without; nil in the test split
	By   *document.Span  // the head word of whoever claims it

	Wording string     // the line, written out
	Needs   [][]string // Must, written out: a line needs one word of each list
}

// An Offset is so many days after the happening whose ID is From.
type Offset struct {
	From int `json:"from"`
	Days int `json:"days"`
}

// A Piece of a line is either the words At a place, or a Name from elsewhere,
// which may stand For some words. A span that it lacks is zero.
type Piece struct{ At, Name, For document.Span }

// A Question is about a document, in other words than the text's.
type Question struct {
	Text  string
	Kind  string // date, yes, no, events, duration or unknown
	IDs   []int  // the happenings that answer it
	Names []Name // nil in the test split
}

// A Name is a phrase of a question that names a happening.
type Name struct {
	At document.Span // in the question's text
	ID int           // Missing if the document has no such thing
}

// Missing is the ID of what a question names and its document lacks.
const Missing = -1

// Happening returns the happening with that ID, or nil.
func (d *Document) Happening(id int) *Happening {
	for i := range d.Happenings {
		if d.Happenings[i].ID == id {
			return &d.Happenings[i]
		}
	}
	return nil
}

// Load reads a split. The labels of "train" and "dev" are built in, and their
// texts lie in dataDir/pool. "test" lies whole in dataDir/chronologies.
func Load(dataDir, split string) ([]Document, error) {
	switch split {
	case "train", "dev":
		return loadPool(poolFiles, dataDir, split)
	case "test":
		return loadTest(dataDir)
	}
	return nil, fmt.Errorf("chronologies have no split %q: use train, dev or test", split)
}

func orHappened(status string) string {
	if status == "" {
		return "happened"
	}
	return status
}
