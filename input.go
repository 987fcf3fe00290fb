package thence

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"thence/document"
	"thence/internal/advice"
	"thence/internal/english/segment"
	"thence/internal/pipeline"
	"thence/internal/read/timex"
)

// An Input is a text, and what is already known about it. Only Text is needed.
type Input struct {
	// ID, NumericID, File and Pages are copied to the result, whose lines cite them.
	ID        string
	NumericID bool
	File      string
	Pages     []int
	// Warnings are those that reading gave. They lead the result's.
	Warnings []document.Warning

	// Text must be valid UTF-8.
	Text string
	// Date is the day or the moment at which the text was written, such as
	// "2024-09-12" or "2024-09-12T14:05:00+02:00". Without it, dates such as
	// "yesterday" stay unresolved, and the result has a warning.
	Date string
	// Blocks are the layout of the text, if it is known. Messages, entries of logs
	// and signatures are found in it, unless some block has a Date or a Speaker.
	Blocks []document.Block

	// Events, if not nil, are exactly the events of the text. Each needs its
	// Span and may have a Class. The result numbers them anew, in text order.
	Events []document.Event
	// Times are like Events. Each may have a Type and a Value.
	Times []document.Time
	// Relations name Events and Times by their given IDs, and Date by
	// [document.CreationTimeID]. The result obeys them and lists them, with
	// the basis [document.ByPin], beside those that it finds. One that
	// contradicts the dates, or those before it, is dropped with a warning.
	Relations []document.Relation
	// Pins correct the result, and overrule all of the above. The rest is solved
	// around them. Pins that cannot all hold are a [document.PinError].
	Pins []document.Pin

	// DateOrder applies to Date and to the text. If it is empty, the text's
	// other dates decide, and a Date that reads two ways is an error.
	DateOrder DateOrder
	// Zone is that of the times for which the text names none, such as "UTC",
	// "+02:00" or "Europe/Paris".
	Zone string
	// Style is worked out from the text if it is empty.
	Style Style
	// MaxSentenceWords is the length past which a sentence is read in pieces,
	// with a warning. It may be from 40 to 1000; zero means 150.
	MaxSentenceWords int
	// Explain gives each event its Reasons.
	Explain bool
	// Questions are the text's own, which [Model.Ask] answers before those that it is given.
	Questions []string
	// Progress, if not nil, is told what share of the analysis is done, rising to 1.
	// The share grows evenly with time. Calls come one at a time, from any goroutine,
	// and hold up the work until they return.
	Progress func(done float64) `json:"-"`
}

// A DateOrder says how to read a date such as 03/04/2020.
type DateOrder string

// The orders of day and month.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

func (o DateOrder) check() error {
	if o != "" && o != DayFirst && o != MonthFirst {
		return fmt.Errorf("the date order must be %s or %s, not %q", DayFirst, MonthFirst, o)
	}
	return nil
}

// A Style says where a date such as "3 May" or "Friday" gets the rest from.
type Style string

// The styles of a text.
const (
	News      Style = "news"      // from the date of writing
	Narrative Style = "narrative" // from the dates that the text has given so far
)

func (in Input) options() (pipeline.Options, error) {
	opts := pipeline.Options{
		Times:         timex.Options{Order: timex.DateOrder(in.DateOrder), Style: timex.Style(in.Style), Zone: in.Zone},
		SentenceWords: in.MaxSentenceWords,
		Progress:      in.Progress,
	}
	switch n := in.MaxSentenceWords; {
	case in.DateOrder.check() != nil:
		return opts, in.DateOrder.check()
	case timex.CheckZone(in.Zone) != nil:
		return opts, timex.CheckZone(in.Zone)
	case !slices.Contains([]Style{"", News, Narrative}, in.Style):
		return opts, fmt.Errorf("the style must be %s or %s, not %q", News, Narrative, in.Style)
	case n != 0 && (n < segment.LowestLimit || n > segment.HighestLimit):
		return opts, fmt.Errorf("the limit on words in a sentence must be from %d to %d, not %d", segment.LowestLimit, segment.HighestLimit, n)
	}
	return opts, in.checkPins()
}

// document returns a document that holds all that in gives.
func (in Input) document() (doc *document.Document, err error) {
	if !utf8.ValidString(in.Text) {
		return nil, errors.New("the text is not valid UTF-8")
	}
	doc = &document.Document{
		ID: in.ID, NumericID: in.NumericID, File: in.File, Text: in.Text, Pages: slices.Clone(in.Pages),
		DateOrder: string(in.DateOrder), Warnings: slices.Clone(in.Warnings),
	}
	if in.Date != "" {
		if doc.Date, err = timex.ParseDate(in.Date, timex.DateOrder(in.DateOrder)); err != nil {
			return nil, advice.InFields(err)
		}
		doc.Date = timex.InZone(timex.WithoutMidnight(doc.Date), in.Zone)
	}
	if err := checkBlocks(in); err != nil {
		return nil, err
	}
	doc.Blocks = slices.Clone(in.Blocks)
	for i, b := range doc.Blocks {
		if _, ok := timex.Bounds(b.Date); b.Date != "" && (!ok || len(b.Date) < len(time.DateOnly)) {
			return nil, fmt.Errorf("block %d: its date must be a day or a moment in ISO 8601, not %q", i+1, b.Date)
		}
		doc.Blocks[i].Date = timex.InZone(b.Date, in.Zone)
	}
	return doc, copyGiven(doc, in)
}

func checkBlocks(in Input) error {
	end := 0
	for i, b := range in.Blocks {
		if b.Start < end || b.End < b.Start || b.End > len(in.Text) {
			return fmt.Errorf("block %d: bytes %d to %d must lie within the text, after the block before", i+1, b.Start, b.End)
		}
		end = b.End
	}
	return nil
}
