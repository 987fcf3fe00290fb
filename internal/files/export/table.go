package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"thence/document"
)

// The heads of the columns in Word and Excel.
const (
	dateHead    = "Date"
	whatHead    = "What happened"
	whoHead     = "Who says so"
	sourceHead  = "Source"
	quoteHead   = "Quoted sentence"
	reasonsHead = "Why it is here"
)

// The colours of those tables.
const (
	tableInk   = "1F2933"
	tableMuted = "52606D"
	tableRule  = "CBD2D9"
	tableHead  = "E4E9EE"
)

// cite names a place for a reader who is no programmer.
func (p place) cite() string {
	if within := p.Cite(); within != "" {
		return p.Document + ", " + within
	}
	return p.Document
}

// witness says on whose word a place tells of its event, if the text names anyone.
func (p place) witness() string {
	claimant := Plain(p.Event.AttributedTo)
	if claimant != "" && p.Author != "" && claimant != p.Author {
		return claimant + ", as told by " + p.Author
	}
	return cmp.Or(claimant, p.Author)
}

// tableDate is the date cell, which is never blank. It has room for every bound.
func (r row) tableDate() string {
	switch {
	case r.Guessed:
		return "undated " + guessMark
	case r.When.Label == "" || !r.IsReal() && r.When.Unit == document.NoUnit:
		return "undated"
	}
	return r.When.Label
}

// scope says which documents the views are of.
func scope(views []view) string {
	if len(views) == 1 && !views[0].merged {
		return views[0].title
	}
	count := 0
	for _, v := range views {
		count += v.documents
	}
	if len(views) == 1 && views[0].name != "" {
		return views[0].name + ", " + counted(count, "document")
	}
	return counted(count, "document")
}

func counted(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func (v view) isExplained() bool {
	return slices.ContainsFunc(v.rows, func(r row) bool { return r.reasons() != nil })
}

// sentence gives a note a capital and a full stop.
func sentence(note string) string { return heading(strings.TrimSuffix(note, ".")) + "." }
