package chronology

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/english/segment"
)

// build makes a document, written on 2024-09-12, whose timeline is its events
// in the order given. An event is "word|summary", then any of a status, a
// class, a day, "by source" and "=id".
func build(text string, events ...string) *document.Document {
	doc := &document.Document{Text: text, Date: "2024-09-12", Sentences: segment.Split(text)}
	for i, spec := range events {
		fields := strings.Split(spec, "|")
		start := strings.Index(text, fields[0])
		e := document.Event{
			ID: fmt.Sprint("e", i+1), Span: document.Span{Start: start, End: start + len(fields[0])},
			Text: fields[0], Summary: fields[1], Status: document.Happened,
		}
		for _, field := range fields[2:] {
			switch {
			case field[0] == '2':
				e.Earliest, e.Latest = field, field
			case field[0] == '=':
				e.SameAs = field[1:]
			case strings.HasPrefix(field, "by "):
				e.AttributedTo = field[3:]
			case field == strings.ToUpper(field):
				e.Class = document.EventClass(field)
			default:
				e.Status = document.Status(field)
			}
		}
		doc.Events, doc.Timeline = append(doc.Events, e), append(doc.Timeline, []string{e.ID})
	}
	return doc
}

// lined gives doc its worths and its lines.
func lined(doc *document.Document) *document.Document {
	SetWorth(doc)
	doc.Lines = Lines(doc)
	return doc
}

// dated marks the words as a time expression.
func dated(doc *document.Document, words, value string) *document.Document {
	start := strings.Index(doc.Text, words)
	doc.Times = append(doc.Times, document.Time{Span: document.Span{Start: start, End: start + len(words)}, Value: value})
	return doc
}

func TestFolding(t *testing.T) {
	for _, c := range []struct {
		name string
		doc  *document.Document
		want string // the words of the events that have lines
	}{
		{"said gives way to its content",
			build("Police said he fled.", "said|Police said he fled|REPORTING", "fled|He fled|by police"), "fled"},
		{"unless the text dates the saying",
			dated(build("On Monday she said he lied.", "said|She said he lied|REPORTING|2024-09-09", "lied|He lied|by she"), "Monday", "2024-09-09"), "said lied"},
		{"a date that the content shows is not enough",
			dated(build("She said he lied on Monday.", "said|She said he lied|REPORTING|2024-09-09", "lied|He lied|by she|2024-09-09"), "Monday", "2024-09-09"), "lied"},
		{"what was learned of later keeps its place",
			build("I learned that he had left.", "learned|I learned that he had left", "left|He had left"), "learned left"},
		{"a claim is told once",
			build("It fell on my watch. It Fell on his watch.", "fell|It fell on my watch|by he", "Fell|It fell on his watch|by he"), "fell"},
		{"a noun that is only a setting goes",
			build("In his farewell speech he wept. His old dog died.", "speech|His farewell speech", "wept|He wept", "died|His old dog died"), "wept died"},
		{"questions and courtesies go",
			build("I hope you are well. Can you call? Who broke it?", "hope|I hope you are well|ongoing", "call|Can you call|hypothetical", "broke|Who broke it"), "broke"},
		{"a report with no other event stays",
			build("She reported it to us.", "reported|She reported it to us|REPORTING"), "reported"},
		{"a noun is told by its verb",
			build("The fire destroyed a depot.", "fire|The fire", "destroyed|The fire destroyed a depot"), "destroyed"},
		{"unless it has its own date",
			build("He confessed to the fire.", "confessed|He confessed to the fire|2024-09-11", "fire|The fire|2024-07-02"), "confessed fire"},
		{"a plan stands in the future",
			build("We plan to add a roof.", "plan|We plan to add a roof|ongoing", "add|We plan to add a roof|future"), "add"},
		{"an agreement stands where it was made",
			build("We agreed to sell.", "agreed|We agreed to sell", "sell|We agreed to sell|future"), "agreed"},
		{"an aim does not make its deed hypothetical",
			build("He left town to buy milk.", "left|He left town by the night train", "buy|He left to buy fresh milk and eggs|hypothetical"), "left"},
		{"a said with only a place goes",
			build("He said in a speech.", "said|He said in a speech|REPORTING|2024-09-11"), ""},
		{"a quoted fragment stays",
			build("Ann was stabbed.", "stabbed|…was stabbed"), "stabbed"},
		{"a failure stands where it happened",
			build("It failed to sound.", "failed|It failed to sound", "sound|It failed to sound|negated"), "failed"},
		{"even if only what failed has a date",
			build("It failed to sound.", "failed|It failed to sound", "sound|It failed to sound|negated|2024-09-01"), "failed"},
		{"an aspectual verb goes",
			build("It began to leak.", "began|It began to leak|ASPECTUAL", "leak|It began to leak"), "leak"},
		{"a repeat goes",
			build("We arrested him. His arrest in Leeds.", "arrested|We arrested him", "arrest in|His arrest in Leeds|=e1"), "arrested"},
		{"the same words on another day stay",
			build("It tripped. It Tripped.", "tripped|It tripped|2024-09-01", "Tripped|It tripped|2024-09-02"), "tripped Tripped"},
		{"what is not real comes last",
			build("He may go. He never paid. He left.", "go|He may go|hypothetical", "paid|He never paid|negated", "left|He left"), "left paid go"},
	} {
		var words []string
		for _, line := range (Filter{}).View(lined(c.doc)).Lines {
			words = append(words, line.Sources[0].Event.Text)
		}
		if got := strings.Join(words, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		if got := len(c.doc.Lines); got != len(c.doc.Events) {
			t.Errorf("%s: %d lines with all, want %d", c.name, got, len(c.doc.Events))
		}
	}
}

func TestMerge(t *testing.T) {
	docs := []*document.Document{
		build("Ann signed. Ann wept. Police arrested Smith. Acme sued Bolt.",
			"signed|Ann signed|2024-01-05", "wept|Ann wept", "arrested|Police arrested Smith|2024-06-01|by Ann", "sued|Acme sued Bolt|2024-07-01"),
		build("Bob packed. Bob moved. Smith was arrested. Bolt sued Acme.",
			"packed|Bob packed", "moved|Bob moved|2024-03-01", "arrested|Smith was arrested|2024-06-01", "sued|Bolt sued Acme|2024-07-01"),
		build("Police arrested Jones.", "arrested|Police arrested Jones|2024-06-01"),
	}
	var merger Merger
	for _, doc := range docs {
		merger.Add(lined(doc))
	}
	var got []string
	for _, line := range merger.View().Lines {
		text := line.Summary + line.AttributedTo
		for _, r := range line.Sources {
			text += fmt.Sprint(" ", r.Index)
		}
		got = append(got, text)
	}
	want := []string{
		"Ann signed 0", "Ann wept 0", "Bob packed 1", "Bob moved 1",
		"Police arrested Smith 0 1", "Police arrested Jones 2", "Acme sued Bolt 0", "Bolt sued Acme 1",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
