package timeml

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

const sample = `<?xml version="1.0" ?>
<TimeML>
<DOCID> fire </DOCID>
<DCT>LEEDS, <TIMEX3 tid="t9" type="DATE" value="2024-09-12">Sept. 12</TIMEX3></DCT>
<TITLE>Depot <EVENT eid="e7" class="OCCURRENCE">burns</EVENT></TITLE>
<TEXT>Café &amp; bar<EVENT eid="e1" class="OCCURRENCE"> burned</EVENT>` + "\r\n" +
	`<s><TIMEX3 tid="t1" type="DATE" value="2024-09-09"><SIGNAL>last</SIGNAL> Monday</TIMEX3></s>.</TEXT>
<TLINK eventInstanceID="ei5" relatedToTime="t9" relType="BEFORE"/>
<TLINK timeID="t1" relatedToEventInstance="ei6" relType="INCLUDES"/>
<MAKEINSTANCE eventID="e1" eiid="ei5"/>
<TRAILER>end</TRAILER>
</TimeML>`

func TestParse(t *testing.T) {
	want := &File{
		ID: "fire", Date: "2024-09-12", Text: "Café & bar burned\nlast Monday.",
		Events:    []document.Event{{ID: "e1", Span: document.Span{Start: 12, End: 18}, Text: "burned", Class: document.Occurrence}},
		Times:     []document.Time{{ID: "t1", Span: document.Span{Start: 19, End: 30}, Text: "last Monday", Type: document.Date, Value: "2024-09-09"}},
		Instances: map[string]string{"ei5": "e1"},
		Links:     []Link{{From: "e1", To: "t0", Type: "BEFORE", Line: 8}, {From: "t1", To: "ei6", Type: "INCLUDES", Line: 9}},
	}
	got, err := Parse([]byte(sample))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
}

func TestDialects(t *testing.T) {
	const latin1 = `<?xml version="1.0" encoding="ISO-8859-1"?>`
	for _, c := range []struct{ name, xml, text, date string }{
		{"no TEXT", `<!DOCTYPE TimeML SYSTEM "TimeML.dtd"><TimeML><DOCID>a</DOCID>It fell.</TimeML>` + "\n", "It fell.", ""},
		{"no DCT", `<TimeML><TIMEX3 functionInDocument="CREATION_TIME" value="1998"/><TEXT>Hi</TEXT></TimeML>`, "Hi", "1998"},
		{"Latin-1", latin1 + "<TimeML><TEXT>caf\xe9</TEXT></TimeML>", "café", ""},
		{"converted from Latin-1", latin1 + "<TimeML><TEXT>café</TEXT></TimeML>", "café", ""},
		{"byte-order mark and entities", "\ufeff<TimeML><TEXT>&eacute;<![CDATA[<]]><!-- x --></TEXT></TimeML>", "é<", ""},
	} {
		if f, err := Parse([]byte(c.xml)); err != nil || f.Text != c.text || f.Date != c.date {
			t.Errorf("%s: got %+v, %v; want text %q and date %q", c.name, f, err, c.text, c.date)
		}
	}
}

func TestOnlyTheCreationTimeIsT0(t *testing.T) {
	f, err := Parse([]byte(`<TimeML><DCT><TIMEX3 tid="t9" value="2024"/></DCT><TEXT><TIMEX3 tid="t0">May</TIMEX3></TEXT>` +
		`<TLINK timeID="t0" relatedToTime="t9"/></TimeML>`))
	if err != nil || f.Links[0].From != f.Times[0].ID || f.Links[0].From == "t0" || f.Links[0].To != "t0" {
		t.Errorf("got %+v, %v", f, err)
	}
}

func TestRelation(t *testing.T) {
	for _, c := range []struct{ relType, comment, want string }{
		{"BEFORE", "", "a before b"},
		{"IAFTER", "", "b before a"},
		{"is_included", "", "b includes a"},
		{"ENDED_BY", "", "a includes b"},
		{"BEGUN_BY", "", "a starts_with b"},
		{"IDENTITY", "checked", "a simultaneous b"},
		{"BEFORE", "starts_before", "a starts_before b"},
		{"SIMULTANEOUS", "starts_with", "a starts_with b"},
		{"AFTER", "starts_before", "b before a"},
		{"VAGUE", "before", ""},
	} {
		r, ok := Link{From: "a", To: "b", Type: c.relType, Comment: c.comment}.Relation()
		if got := r.From + " " + string(r.Type) + " " + r.To; ok != (c.want != "") || ok && got != c.want {
			t.Errorf("%s with the comment %q gives %q, %v; want %q", c.relType, c.comment, got, ok, c.want)
		}
	}
}

func TestErrors(t *testing.T) {
	for xml, want := range map[string]string{
		"":                          "no <TimeML> element",
		"<html></html>":             "line 1: the root element is <html>, not <TimeML>",
		"<TimeML>\n<TEXT>cut":       "line 2: unexpected EOF",
		"<TimeML/>\n<TimeML/>":      "line 2: a second root element",
		"<TimeML><TEXT></TimeML>":   "element <TEXT> closed by </TimeML>",
		"<TimeML>caf\xe9</TimeML>.": "invalid UTF-8",
	} {
		if _, err := Parse([]byte(xml)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", xml, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(`<TimeML>header <EVENT>a<TEXT><TIMEX3> </TIMEX3></TEXT></EVENT><TEXT><EVENT/></TEXT></TimeML>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse(data)
		if err != nil {
			return
		}
		for _, e := range file.Events {
			if file.Text[e.Start:e.End] != e.Text {
				t.Errorf("event %+v is not at its offsets", e)
			}
		}
		for _, x := range file.Times {
			if file.Text[x.Start:x.End] != x.Text {
				t.Errorf("time %+v is not at its offsets", x)
			}
		}
	})
}
