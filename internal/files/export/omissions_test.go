package export

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"thence/document"
	"thence/internal/page"
	"thence/internal/solve/chronology"
)

func TestEveryChronologySaysWhatItLeavesOut(t *testing.T) {
	for _, f := range formats() {
		if f.Whole {
			continue
		}
		told := ""
		opts := Options{Merge: true, Filter: chronology.Filter{About: []string{"police", "petrol"}}, Tell: func(s string) { told += s }}
		out := written(t, f.Name, opts, fire(), Entry{ID: "scan.pdf", Err: errors.New("no text")})
		if f.Binary {
			out = unzipped(t, out)
		}
		wants := []string{"1 document could not be read: scan.pdf.", "4 lines that are not about police or petrol are not shown."}
		if f.Name == "ics" || f.Name == "timelinejs" {
			wants = append(wants, "1 line with no firm date")
		}
		for _, want := range wants {
			if !strings.Contains(out+told, want) {
				t.Errorf("%s does not say %q", f.Name, want)
			}
		}
	}
}

func TestANarrowedCopyHoldsOnlyItsPassages(t *testing.T) {
	entry := fire()
	entry.Doc.Events[4].Reasons = []document.Reason{{Text: "Before “destroyed”.", Mentions: []string{"e3"}}, {Text: "It is past."}}
	opts := Options{Merge: true, Filter: chronology.Filter{About: []string{"petrol", "court"}}}
	entries := []Entry{note(), lined(entry.Doc)}
	for _, secret := range []string{"Hart", "destroyed", "resist", "note.pdf"} {
		if strings.Contains(written(t, "html", opts, entries...), secret) {
			t.Errorf("the copy holds %q", secret)
		}
	}
	v := viewOf(t, opts, entries...)
	doc := v.Documents[0]
	if want := "Prosecutors said she had bought petrol.\n\n[…]\n\nShe will appear in court in October, and could face jail."; doc.Text != want {
		t.Errorf("the text is %q", doc.Text)
	}
	units := utf16.Encode([]rune(doc.Text))
	got := mapped(doc.Mentions, func(m page.Mention) string {
		return string(utf16.Decode(units[m.Start:m.End])) + ": " + v.Lines[m.Line].Summary
	})
	if want := []string{"bought: She had bought petrol", "appear: She will appear in court"}; !slices.Equal(got, want) || len(doc.Mentions[0].Reasons) != 1 {
		t.Errorf("got %q, with the reasons %v", got, doc.Mentions[0].Reasons)
	}
}

func TestAnEventKeepsItsUIDWhereverItsFileLies(t *testing.T) {
	uid := func(name, day string) string {
		doc := note().Doc
		doc.ID, doc.Events[0].Earliest, doc.Events[0].Latest = name, day, day
		return regexp.MustCompile(`UID:.*`).FindString(written(t, "ics", Options{}, lined(doc)))
	}
	if first := uid("note.pdf", "2024-09-11"); first != uid("./case/note.pdf", "2024-09-11") || first == uid("note.pdf", "2024-09-18") {
		t.Error("a UID must depend on the date, and not on the path")
	}
}

func TestEveryMergedFormatShowsAConflict(t *testing.T) {
	dated := func(name, day string) Entry {
		doc := note().Doc
		doc.ID, doc.Events[0].Earliest, doc.Events[0].Latest = name, day, day
		return lined(doc)
	}
	for _, f := range formats() {
		if !f.Merges {
			continue
		}
		out := written(t, f.Name, Options{Merge: true}, dated("a", "2024-09-11"), dated("b", "2024-09-13"))
		if f.Binary {
			out = unzipped(t, out)
		}
		want := `ources conflict on the date: 2024-09-11 in a.*2024-09-13 in b`
		if f.Name == "json" {
			want = `"kind": "date".*"says": "2024-09-11".*"says": "2024-09-13"`
		}
		if !regexp.MustCompile("(?s)" + want).MatchString(strings.ReplaceAll(out, "\r\n ", "")) {
			t.Errorf("%s shows no conflict", f.Name)
		}
	}
}
