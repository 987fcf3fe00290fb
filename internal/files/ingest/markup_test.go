package ingest

import (
	"strings"
	"testing"

	"thence/document"
)

func TestNarrowColumnsKeepTheirParagraphs(t *testing.T) {
	want := "The police report\n\n" + strings.TrimSpace(sample(t, "fire.txt"))
	equal(t, readOne(t, "a.pdf", sample(t, "columns.pdf")).Text, want)
}

func TestAnnotationsAreKept(t *testing.T) {
	events := []document.Event{{ID: "T1", Span: document.Span{Start: 6, End: 10}, Text: "fell", Class: document.State}}
	times := []document.Time{{ID: "T2", Span: document.Span{Start: 11, End: 16}, Text: "today", Type: document.Date, Value: "2001-02-03"}}
	const annotations = "T1\tEvent 5 9\tfell\nA1\tClass T1 STATE\nT2\tTIMEX3 10 15\ttoday\nA2\ttype T2 DATE\n#1\tAnnotatorNotes T2\t2001-02-03\nT3\tPlace 0 4\tCafé\n"
	for _, text := range []string{"Café\nfell today", byteOrderMark + "Café\r\nfell today"} {
		doc := readOne(t, "a.ann", annotations, "a.txt", text)
		equal(t, doc.Events, events)
		equal(t, doc.Times, times)
	}
	doc := readOne(t, "a.tml", `<TimeML><DOCID>d1</DOCID><DCT><TIMEX3 tid="t0" value="2024-09-12"/></DCT><TEXT>Café `+
		`<EVENT eid="T1" class="STATE">fell</EVENT> <TIMEX3 tid="T2" type="DATE" value="2001-02-03">today</TIMEX3></TEXT></TimeML>`)
	equal(t, []string{doc.ID, doc.Date}, []string{"d1", "2024-09-12"})
	equal(t, doc.Events, events)
	equal(t, doc.Times, times)

	equal(t, readOne(t, "a.ANN", "", "a.txt", "It fell.").Text, readOne(t, "a.ann", "", "a.TXT", "It fell.").Text)
	equal(t, readOne(t, "a.tml", "<TimeML><TEXT>It fell.</TEXT></TimeML>").Events, nil)
	wantError(t, readAll(t, defaults(), "a.ann", "\nT1\tEvent 0 2\tfell", "a.txt", "It fell."), `a.ann: line 2: the offsets cover "It", not "fell"`)
}

func TestLinksAreKept(t *testing.T) {
	doc := readOne(t, "a.tml", `<TimeML><DCT><TIMEX3 tid="t7" value="2024-09-12"/></DCT>
		<TITLE><EVENT eid="e9">Fall</EVENT></TITLE><TEXT><EVENT eid="e1">fell</EVENT> <EVENT eid="e2">rose</EVENT></TEXT>
		<MAKEINSTANCE eiid="ei1" eventID="e1"/><MAKEINSTANCE eiid="ei2" eventID="e2"/><MAKEINSTANCE eiid="ei9" eventID="e9"/>
		<TLINK eventInstanceID="ei1" relatedToEventInstance="ei2" relType="AFTER"/>
		<TLINK eventInstanceID="ei1" relatedToTime="t7" relType="BEFORE"/>
		<TLINK eventInstanceID="ei2" relatedToTime="t7" relType="VAGUE"/>
		<TLINK eventInstanceID="ei9" relatedToEventInstance="ei1" relType="IDENTITY"/></TimeML>`)
	equal(t, doc.Relations, []document.Relation{{From: "e2", To: "e1", Type: document.Before}, {From: "e1", To: "t0", Type: document.Before}})
	equal(t, doc.Warnings, []document.Warning{{
		Code: "annotations_unused", Message: "links that do not join two events or times of the text were not used: line 7",
	}})

	doc = readOne(t, "a.ann", "R1\tAfter Arg1:E1 Arg2:T2\t\nR2\tCause Arg1:T1 Arg2:T2\nR3\tstarts_before Arg2:T3 Arg1:T1\n*\tIdentity T2 T3\n"+
		"T1\tFall 0 4\tfell\nE1\tFall:T1\nT2\tEvent 5 9\trose\nT3\tDate 10 13\tnow", "a.txt", "fell rose now")
	equal(t, doc.Relations, []document.Relation{
		{From: "T2", To: "T1", Type: document.Before}, {From: "T1", To: "T3", Type: document.StartsBefore}, {From: "T2", To: "T3", Type: document.Simultaneous},
	})
	equal(t, doc.Warnings[0].Message, "links of a type that gives no order were not used: Cause on line 2")
}
