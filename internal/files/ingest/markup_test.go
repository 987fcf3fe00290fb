package ingest

import (
	"strings"
	"testing"

	"thence/document"
)

func TestHTML(t *testing.T) {
	for source, want := range map[string]string{
		`<title>Site</title><script>go()</script><nav>Home</nav><h1>Fire</h1><p>It <b>fe</b>ll&nbsp;on
		 Monday.<sup><a href="#n">1</a></sup><p hidden>No.<p>A<br>B<br><br>C<footer>© 2020</footer>`: "Fire\n\nIt fell on Monday.\n\nA\nB\n\nC",
		`<div>Sign in</div><article><p>It fell.</p><aside>Read more</aside></article>`:    "It fell.",
		`<article><p>It fell.</p></article><article><p>It rose.</p></article>`:            "It fell.\n\nIt rose.",
		`<table><tr><td><p>3 May</p><td>It fell.<tr><td>4 May<td>It rose.</table>`:        "3 May\tIt fell.\n\n4 May\tIt rose.",
		`<table><tr><td><h1>Fire</h1><p>It fell.</p></table>`:                             "Fire\n\nIt fell.",
		"<pre>09:00 down\n09:10 up</pre>":                                                 "09:00 down\n09:10 up",
		`<meta charset="iso-8859-2"><p>` + "\xa3\xf3d\xbc fell.":                          "Łódź fell.",
		`<meta charset="windows-1252"><p>Łódź fell.<img src="a.txt"><iframe src="a.txt">`: "Łódź fell.",
	} {
		equal(t, readOne(t, "a.html", source).Text, want)
	}
}

func TestArticleAmongUnmarkedMenus(t *testing.T) {
	story := strings.TrimSpace(strings.Repeat("Police arrested a manager, who had bought petrol, over the fire at the depot. ", 8))
	menu := "<div>" + strings.Repeat(`<a href="/s">Sport and weather</a> `, 8) + "</div>"
	equal(t, readOne(t, "a.html", menu+"<div><div><p>"+story+"</p></div></div>"+menu).Text, story)
}

func TestHTMLDates(t *testing.T) {
	for source, want := range map[string]string{
		`<meta name="date" content="2020-01-01"><meta property="article:published_time" content="2024-09-12">`: "2024-09-12",
		`<script type="application/ld+json">{"@graph": [{"datePublished": "2024-09-12"}]}</script>`:            "2024-09-12",
		`<article><header><time datetime="2024-09-12">Thursday</time></header></article>`:                      "2024-09-12",
		`<article><p>It fell <time datetime="1999-01-01">long ago</time>.</article>`:                           "",
	} {
		equal(t, readOne(t, "a.html", source).Date, want)
	}
}

func TestMarkdown(t *testing.T) {
	doc := readOne(t, "a.md", "---\ntitle: Fire\ndate: '2024-09-12'\n---\n# Fire\n\nIt **fell** on\n[Monday](a.txt). ~~No.~~\n\n"+
		"- One\n- Two\n\n```go\nrun()\n```\n\n```\n09:00 down\n```\n\n| When | What |\n|---|---|\n| 3 May | It rose. |\n")
	equal(t, doc.Text, "Fire\n\nIt fell on Monday.\n\nOne\n\nTwo\n\n09:00 down\n\nWhen\tWhat\n\n3 May\tIt rose.")
	equal(t, doc.Date, "2024-09-12")
}

func TestMail(t *testing.T) {
	const multipart = "Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html; charset=iso-8859-2\n" +
		"Content-Transfer-Encoding: quoted-printable\n\n<p>=A3=F3d=BC fell.<blockquote type=cite>No.</blockquote>\n" +
		"--b\nContent-Disposition: attachment; filename=a.txt\n\nNo.\n--b--\n"
	for _, c := range []struct{ rest, text, warnings string }{
		{multipart, "Łódź fell.", "attachments quoted_reply"},
		{"\nIt fell.\n\nOn Monday, Ann\nwrote:\n> It rose yesterday.\n", "It fell.", "quoted_reply"},
		{"\nIt fell.\n\nFrom: Ann\nSent: Monday\n\nIt rose yesterday.\n", "It fell.", "quoted_reply"},
		{"Subject: Fwd: fire\n\nSee this.\n\n> It rose.\n", "See this.\n\nIt rose.", "forwarded"},
		{"Subject: =?utf-8?q?Caf=C3=A9_fell?=\n\n", "Café fell", ""},
	} {
		doc := readOne(t, "a.eml", "From: a@example.org\nDate: Thu, 12 Sep 2024 09:30:00 -0500\n"+c.rest)
		equal(t, []string{doc.Text, doc.Date, warningCodes(doc)}, []string{c.text, "2024-09-12T09:30:00-05:00", c.warnings})
	}
}

func TestDOCX(t *testing.T) {
	run := func(text string) string { return "<w:r><w:t>" + text + "</w:t></w:r>" }
	cell := func(text string) string { return "<w:tc><w:p>" + run(text) + "</w:p></w:tc>" }
	doc := readOne(t, "a.docx", docx(t, "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>"+run("It fe")+run("ll ")+
		"<w:del>"+run("twice ")+"</w:del><w:ins>"+run("once")+"</w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"+
		"<w:r><w:instrText>PAGE</w:instrText></w:r>"+run(".")+"</w:p><mc:Fallback>"+run("again")+"</mc:Fallback>"+
		"<w:tbl><w:tr>"+cell("3 May")+cell("It rose.")+"</w:tr></w:tbl><w:p>"+run("End")+"</w:p>"))
	equal(t, doc.Text, "It fell once.\n\n3 May\tIt rose.\n\nEnd")
}

func TestJoinPages(t *testing.T) {
	doc := joinPages([]string{
		"Incident report\r\nThe ofﬁcers arrested a well\x02known warehouse man\x02ager on Wednesday over the ﬁre that destroyed\r\n" +
			"a depot in Leeds, which was the largest in the North, in\r\nJuly.\r\nThe man had bought forty litres of petrol a week\r\nPage 1 of 3",
		"",
		"Incident report\r\nbefore the blaze.\r\n3",
	})
	const first = "Incident report\n\nThe officers arrested a well-known warehouse manager on Wednesday over the fire that " +
		"destroyed a depot in Leeds, which was the largest in the North, in July.\n\nThe man had bought forty litres of petrol a week "
	equal(t, doc.Text, first+"before the blaze.")
	equal(t, doc.Pages, []int{0, len(first), len(first)})
}

func TestNarrowColumnsKeepTheirParagraphs(t *testing.T) {
	want := "The police report\n\n" + strings.TrimSpace(sample(t, "fire.txt"))
	equal(t, readOne(t, "a.pdf", sample(t, "columns.pdf")).Text, want)
}

func TestAWordProcessorsFooterIsLeftOut(t *testing.T) {
	equal(t, readOne(t, "a.html", `<p>It fell.</p><div title="footer"><p>Page 1</p></div>`).Text, "It fell.")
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
