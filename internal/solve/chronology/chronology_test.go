package chronology

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/read/people"
)

// build makes a document, written on 2024-09-12, whose timeline is its events
// in the order given. An event is "word|summary", then any of a status, a
// class, a day, "by source" and "=id".
func build(text string, events ...string) *document.Document {
	doc := &document.Document{Text: text, Date: "2024-09-12", Sentences: segment.Split(text)}
	people.Find(doc, nil)
	for i, spec := range events {
		fields := strings.Split(spec, "|")
		start := strings.Index(text, fields[0])
		e := document.Event{
			ID: fmt.Sprint("e", i+1), Span: document.Span{Start: start, End: start + len(fields[0])},
			Text: fields[0], Summary: fields[1], Status: document.Happened, Worth: document.Notable,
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

// lined gives doc its lines.
func lined(doc *document.Document) *document.Document {
	doc.ReadDates()
	doc.Lines = Lines(doc)
	return doc
}

func TestWhatIsNotRealComesLast(t *testing.T) {
	doc := lined(build("He may go. He never paid. He left.", "go|He may go|hypothetical", "paid|He never paid|negated", "left|He left"))
	var words []string
	for _, line := range doc.Lines {
		words = append(words, line.Sources[0].Event.Text)
	}
	if got := strings.Join(words, " "); got != "left paid go" {
		t.Errorf("got %q", got)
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
		text := strings.TrimSuffix(line.Summary+" by "+line.AttributedTo, " by ")
		for _, r := range line.Sources {
			text += fmt.Sprint(" ", r.Index)
		}
		got = append(got, text)
	}
	want := []string{
		"Ann signed 0", "Ann wept 0", "Bob packed 1", "Bob moved 1",
		"Police arrested Smith by Ann 0 1", "Police arrested Jones 2", "Acme sued Bolt 0", "Bolt sued Acme 1",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnAddedLineIsNoPlanOfAnEarlierDocument(t *testing.T) {
	doc := account("Ann *rang|2024-03-03")
	Add(doc, document.Pin{Summary: "Acme went bankrupt", Date: "2025-04-06"})
	if l := doc.Lines[1]; l.Status != document.Happened {
		t.Errorf("got %v", l)
	}
}
