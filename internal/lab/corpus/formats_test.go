package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/model/relation"
)

// catXML numbers the tokens of sentences from 1.
func catXML(markables, relations string, sentences ...string) string {
	text, id := "<?xml version=\"1.0\" ?><Document>", 0
	for s, sentence := range sentences {
		for token := range strings.FieldsSeq(sentence) {
			id++
			text += fmt.Sprintf(`<token t_id="%d" sentence="%d">%s</token>`, id, s, token)
		}
	}
	return text + "<Markables>" + markables + "</Markables><Relations>" + relations + "\n</Relations></Document>"
}

func markable(name, id, attributes string, tokens ...int) string {
	text := fmt.Sprintf(`<%s m_id=%q %s>`, name, id, attributes)
	for _, token := range tokens {
		text += fmt.Sprintf(`<token_anchor t_id="%d"/>`, token)
	}
	return text + "</" + name + ">"
}

func xmlRelation(name, attributes, source, target string) string {
	return fmt.Sprintf("\n<%[1]s %s><source m_id=%q/><target m_id=%q/></%[1]s>", name, attributes, source, target)
}

// A fixture is a tiny split of a corpus, whose first document is in the named file.
type fixture struct {
	split, file string
	files       map[string]string
}

func fixtures() map[string]fixture {
	const timeline = `{"id": "%s", "text": "NEWS STORY\n The old mill burned , then fell . It had stood for years. The blaze spread and smoked , neighbours of the mill said .",` +
		`"events": {"0": [5, 5], "1": [8, 8], "2": [12, 12], "3": [16, 16], "4": [17, 17], "5": [25, 25]},` +
		`"event_coreference": {"5": [16]}, "invisible_events": [16], "event_order": {` +
		`"0": {"span": [2, 8], "type": 1, "time": "2", "branch": ""}, "1": {"span": [12, 12], "type": 4, "time": "2", "branch": ""},` +
		`"2": {"span": [25, 25], "type": 0, "time": "%s", "branch": ""}}}` + "\n"
	timelines := map[string]string{}
	for _, id := range listed("tbdense-dev") {
		timelines["narrativetime/tbd_a1_tml.jsonl"] += fmt.Sprintf(timeline, id, "3")
		timelines["narrativetime/tbd_a2_tml.jsonl"] += fmt.Sprintf(timeline, id, "1.5:4")
		timelines[timeBankDir+"/"+id+".tml"] = `<TimeML><DCT><TIMEX3 tid="t0" value="1998-02-27"/></DCT><TEXT>The old mill <EVENT eid="e7">burned</EVENT>, ` +
			`then <EVENT eid="e8">fell</EVENT>. It had <EVENT eid="e9">stood</EVENT> for years. The <EVENT eid="e10">blaze</EVENT> spread ` +
			`and <EVENT eid="e11">smoked</EVENT>, the neighbours of the mill <EVENT eid="e12">said</EVENT>.</TEXT></TimeML>`
	}

	meantime := map[string]string{}
	for i, topic := range MEANTIMETopics() {
		meantime[fmt.Sprintf("%s/%s/%d_Fire.xml", meantimeDir, topic, i+1)] = catXML(
			markable("EVENT_MENTION", "1", "", 8, 10)+markable("EVENT_MENTION", "2", "", 2)+markable("EVENT", "9", "")+
				markable("TIMEX3", "3", `type="DATE" value="2008-05-03" functionInDocument="CREATION_TIME"`, 3, 4, 5, 6)+
				markable("TIMEX3", "4", `type="DURATION" value="PT2H"`, 12, 13)+markable("TIMEX3", "5", `type="DATE" value="2008"`),
			xmlRelation("TLINK", `reltype="IBEFORE"`, "2", "1")+xmlRelation("TLINK", `reltype="INCLUDES"`, "3", "2")+xmlRelation("CLINK", "", "1", "2")+
				xmlRelation("TLINK", `reltype="MEASURE"`, "4", "1")+xmlRelation("TLINK", `reltype="IS_INCLUDED"`, "1", "5"),
			"Mill burns", "May 3 , 2008", "Crews put it out in two hours .", "A .", "B .", "C .", "It was unmarked today .")
	}

	story := catXML(
		markable("ACTION_OCCURRENCE", "1", "", 5)+markable("ACTION_OCCURRENCE", "2", "", 7)+markable("ACTION_STATE", "3", "", 12)+
			markable("NEG_ACTION_OCCURRENCE", "4", "", 16, 17, 18)+markable("ACTION_OCCURRENCE", "5", "")+
			markable("TIME_DATE", "6", `DCT="TRUE" value="2013-05-03T10:00Z"`)+markable("TIME_DATE", "7", `value="2013-05-01"`, 8)+
			markable("TIME_DATE", "8", `value="2013-04"`)+markable("TIME_DURATION", "9", `value="P2D"`),
		xmlRelation("TLINK", `relType="CONTAINS"`, "6", "1")+xmlRelation("TLINK", `relType="CONTAINS"`, "7", "2")+xmlRelation("TLINK", `relType="AFTER"`, "6", "2")+
			xmlRelation("TLINK", `relType="OVERLAP"`, "8", "3")+xmlRelation("TLINK", `relType="BEFORE"`, "6", "4")+
			xmlRelation("TLINK", `relType="CONTAINS"`, "9", "2")+xmlRelation("TLINK", `relType=""`, "6", "3")+xmlRelation("TLINK", "", "1", "2")+
			xmlRelation("PLOT_LINK", `relType="PRECONDITION"`, "2", "4"),
		"http : x", "Mill burns", "It burned Wednesday , long after closing , and won't re - open .")

	const meantimeFile, storyFile, e3cFile = meantimeDir + "/corpus_airbus/1_Fire.xml", storyLineDir + "/37/37_1ecbplus.xml.xml", e3cDir + "/EN1.xml"
	return map[string]fixture{
		"narrativetime":  {Dev, "narrativetime/tbd_a1_tml.jsonl", timelines},
		"meantime":       {Train, meantimeFile, meantime},
		"eventstoryline": {Dev, storyFile, map[string]string{storyFile: story, storyLineDir + "/41/41_1ecbplus.xml.xml": story}},
		"tdg": {Dev, "tdg/dev.txt", map[string]string{"tdg/dev.txt": `filename:<doc id="7" url="u" title="A > B"><paragraph:1_3>:SNT_LIST
May 3 , 2008
The mill -LRB- 1901 -RRB- burned today .
It fell .
Smoke rose .
EDGE_LIST
0_0_3	Timex	-1_-1_-1	Depend-on
2_1_1	Event	0_0_3	before
1_5_5	Event	-1_-1_-1	Depend-on
2_1_1	Event	1_5_5	after
3_1_1	Event	2_1_1	overlap

`}},
		"e3c": {Test, e3cFile, map[string]string{e3cFile: `<xmi:XMI xmlns:xmi="x" xmlns:custom="c" xmlns:cas="s">
<custom:EVENT xmi:id="2" begin="18" end="25" TLINK="11 12"/>
<custom:EVENT xmi:id="1" begin="4" end="9" TLINK="10"/>
<custom:TIMEX3 xmi:id="3" begin="13" end="17" timex3Class="DATE" value="2016-__-__" timexLink="13"/>
<custom:TIMEX3 xmi:id="4" begin="26" end="33" timex3Class="PREPOSTEXP" value="NO_VALUE"/>
<custom:METADATA docTime="2019-03-18"/>
<cas:Sofa sofaString="🤒&#13;&#10;Fever in 2016 relapse post-op"/>
<custom:EVENTTLINKLink xmi:id="10" role="BEFORE" target="2"/>
<custom:EVENTTLINKLink xmi:id="11" role="OVERLAP" target="1"/>
<custom:EVENTTLINKLink xmi:id="12" role="SIMULTANEOUS" target="4"/>
<custom:TIMEX3TimexLinkLink xmi:id="13" role="CONTAINS" target="1"/>
</xmi:XMI>`}},
	}
}

// outline lists a document, and the rows that were skipped in it.
func outline(set *Set, doc *Document, file string) []string {
	lines := []string{fmt.Sprintf("%s %s events=%t times=%t", doc.ID, doc.Date, doc.HasEvents, doc.HasTimes), doc.Text}
	words := map[string]string{document.CreationTimeID: "now"}
	for _, e := range doc.Events {
		words[e.ID] = e.Text
	}
	for _, x := range doc.Times {
		words[x.ID], lines = x.Text, append(lines, fmt.Sprintf("%s: %s %s", x.Text, x.Type, x.Value))
	}
	for _, l := range doc.Links {
		lines = append(lines, fmt.Sprintf("%s %s %s", words[l.From], l.Label, words[l.To]))
	}
	for _, s := range set.Skipped {
		if s.File == file && (set.Name != "narrativetime" || s.Line == 1) {
			lines = append(lines, fmt.Sprintf("%d: %s", s.Line, s.Reason))
		}
	}
	return lines
}

func TestFormats(t *testing.T) {
	want := map[string][]string{
		"narrativetime": {
			"APW19980227.0487 1998-02-27 events=true times=true",
			"The old mill burned, then fell. It had stood for years. The blaze spread and smoked, the neighbours of the mill said.",
			"burned before fell", "burned after stood", "burned vague said", "fell after stood", "fell after blaze", "fell vague said",
			"stood before blaze", "blaze vague said",
			"1: e11 of APW19980227.0487 is not on both timelines",
			"1: a timeline leaves open whether e7 or e10 of APW19980227.0487 starts first",
			"1: a timeline leaves open whether e9 or e12 of APW19980227.0487 starts first",
		},
		"meantime": {
			"wikinews-1 2008-05-03 events=false times=true", "Mill burns\n\nMay 3, 2008\n\nCrews put it out in two hours. A. B. C.",
			"May 3, 2008: DATE 2008-05-03", "two hours: DURATION PT2H", "burns before put", "now includes burns",
			`5: the label "MEASURE" has no counterpart in the scheme timeml`, `6: the text of wikinews-1 has no event or time "5"`,
		},
		"eventstoryline": {
			"eventstoryline/37_1ecbplus 2013-05-03 events=false times=false", "Mill burns\n\nIt burned Wednesday, long after closing, and won't re-open.",
			"burned after closing", "burned before re-open", "closing before re-open",
			`7: the value "P2D" is no year, month or day`, `8: the label "" has no counterpart in the scheme start`,
			"9: the link from 1 to 2 of eventstoryline/37_1ecbplus does not lead from a time to an event in the text",
			"10: a plot link says that one event explains another, not which starts first",
		},
		"tdg": {
			"wikinews-7 2008-05-03 events=false times=false", "May 3, 2008\n\nThe mill (1901) burned today. It fell.\n\nSmoke rose.", "fell after burned",
			"7: the edge does not join two events", "8: the edge does not join two events", "9: the edge does not join two events",
			`11: the label "overlap" has no counterpart in the scheme start`,
		},
		"e3c": {
			"e3c/EN1 2019-03-18 events=true times=true", "🤒\r\nFever in 2016 relapse post-op",
			"2016: DATE 2016", "Fever before relapse", "2016 includes Fever",
			`9: the label "OVERLAP" has no counterpart in the scheme timeml`, `10: the text of e3c/EN1 has no event or time "4"`,
		},
	}
	for name, f := range fixtures() {
		dir := writeFiles(t, f.files)
		set := mustLoad(t, dir, name, f.split)
		checkSpans(t, set.Documents[0])
		if diff := cmp.Diff(want[name], outline(set, set.Documents[0], filepath.Join(dir, f.file))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, c := range []struct{ name, old, damaged, want string }{
		{"narrativetime", `"type": 4`, `"type": 9`, ":1: span 1: unknown type 9"},
		{"narrativetime", `"time": "3"`, `"time": "soon"`, `:1: span 2: bad time "soon"`},
		{"narrativetime", `"branch": ""`, `"branch": "2"`, `:1: span 0: bad branch "2"`},
		{"narrativetime", `[25, 25]}`, `[25, 99]}`, ":1: event 5: words 25 to 99 are not within the text's 27"},
		{"narrativetime", `{"5": [16]}`, `{"x": [16]}`, `:1: event_coreference: "x" is not the number of a word`},
		{"narrativetime", "}}}\n", "}\n", ":1: not valid JSON"},
		{"narrativetime", "APW", "WPA", " has no timeline of APW19980227.0487"},
		{"meantime", `anchor t_id="8"`, `anchor t_id="88"`, `:1: there is no token "88"`},
		{"meantime", `sentence="2"`, `sentence="0"`, `:1: bad sentence number "0"`},
		{"meantime", "</Document>", "", ": XML syntax error on line 7: unexpected EOF"},
		{"eventstoryline", "Mill", "M\xffll", ":1: this is not UTF-8 text"},
		{"eventstoryline", "<Document>", "<Document/><Document>", ": want one XML element <Document>"},
		{"tdg", "filename", "file", ":1: want a line like filename:"},
		{"tdg", "EDGE_LIST", "", ": wikinews-7 has no EDGE_LIST"},
		{"tdg", "3_1_1", "3_1_7", `:11: the text of wikinews-7 has no words "3_1_7"`},
		{"tdg", "1_5_5\tafter", "-1_5_5\tafter", `:10: the text of wikinews-7 has no words "-1_5_5"`},
		{"tdg", "\tafter", " after", ":10: 3 tab-separated columns, want 4"},
		{"tdg", "overlap", "over", `:11: unknown label "over"`},
		{"tdg", "Timex", "Time", `:7: "Time" is neither Event nor Timex`},
		{"e3c", `end="25"`, `end="99"`, ":2: offsets 18 to 99 are not within"},
		{"e3c", `begin="4"`, "", `:3: begin "" and end "9" must be whole numbers`},
		{"e3c", `TLINK="10"`, `TLINK="77"`, `:3: there is no link "77"`},
		{"e3c", "2019-03-18", "March", `: the docTime "March" is not like`},
		{"e3c", "sofaString", "sofa", ": the case has no text"},
	} {
		f := fixtures()[c.name]
		f.files[f.file] = strings.Replace(f.files[f.file], c.old, c.damaged, 1)
		dir := writeFiles(t, f.files)
		if _, err := Load(dir, c.name, f.split); err == nil || !strings.Contains(err.Error(), filepath.Join(dir, f.file)+c.want) {
			t.Errorf("%s: got %v, want the file and %q", c.name, err, c.want)
		}
	}
}

func TestFilesCutShortOrMissingAByte(t *testing.T) {
	for name, f := range fixtures() {
		dir, whole := writeFiles(t, f.files), f.files[f.file]
		path := filepath.Join(dir, f.file)
		for i := 1; i < len(whole); i += 1 + len(whole)/100 {
			for _, damaged := range []string{whole[:i], whole[:i] + whole[i+1:]} {
				if err := os.WriteFile(path, []byte(damaged), 0o644); err != nil {
					t.Fatal(err)
				}
				if set, err := Load(dir, name, f.split); err == nil {
					checkSpans(t, set.Documents[0])
				} else if !strings.Contains(err.Error(), path) {
					t.Fatalf("%s, damaged at %d: %v does not name the file", name, i, err)
				}
			}
		}
	}
}

func TestTimelineOrder(t *testing.T) {
	span := func(kind int, time, branch string) timelineSpan {
		return timelineSpan{Type: kind, Time: time, Branch: branch}
	}
	at3 := span(spanBounded, "3", "")
	for _, c := range []struct {
		a, b timelineSpan
		want relation.Label
	}{
		{span(spanBounded, "-1:5", ""), at3, relation.Before},
		{at3, at3, ""},
		{span(spanOpenEnd, "4", ""), at3, relation.After},
		{span(spanUnbounded, "3", ""), at3, relation.Before},
		{span(spanOpenStart, "4", ""), at3, ""},
		{span(spanUnbounded, ":", ""), at3, ""},
		{span(spanBounded, "1", "3>#"), at3, relation.After},
		{span(spanBounded, "9", "2>"), at3, ""},
		{span(spanUnbounded, "1", "3>"), at3, ""},
		{span(spanBounded, "9", "<3"), at3, relation.Before},
		{span(spanBounded, "1", "3>"), span(spanBounded, "2", "3>"), relation.Before},
		{span(spanBounded, "1", "3>"), span(spanBounded, "2", "3>#"), ""},
	} {
		a, errA := c.a.placement()
		b, errB := c.b.placement()
		if errA != nil || errB != nil || a.order(b) != c.want || b.order(a) != c.want.Inverse() {
			t.Errorf("%v against %v: got %q, %v, %v; want %q", c.a, c.b, a.order(b), errA, errB, c.want)
		}
	}
}

func TestPairsGrowWithTheTextAndNoFaster(t *testing.T) {
	count := 0
	for range boundedPairs(make([]document.Event, 1000)) {
		count++
	}
	if want := 14*1000 - (36 + 12 + 16 + 24 + 32 + 48 + 64); count != want {
		t.Errorf("%d pairs, want %d", count, want)
	}
}
