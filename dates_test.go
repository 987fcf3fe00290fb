package thence_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"thence"
	"thence/document"
)

// A dateCase is a file, which is a sample of the readers' if it has no content here.
// Each want is "words = date", for a line of the default view that has those words:
//
//	flooded = 1994-05-06                  its date, and it happened
//	meet = 2001-12-03 (future)            with another status
//	out = 2002-04-02 until 2002-04-05     with its end
//	breached != 1974                      no line with the words has that in its date
//	resigned = none                       no line has the words, not even a minor one
type dateCase struct {
	name, written, content string
	want                   []string
}

const mailHead = "From: Ann Wold <ann@example.org>\nTo: Tom Vane <tom@example.org>\nDate: Wed, 19 Dec 2001 11:55:13 -0800 (PST)\nSubject: Power\n"

var dateCases = []dateCase{
	{"two clocks", "2020-01-10", "At about 15:30 local time (1430 UTC) on Tuesday a fire was reported.", []string{"fire = 2020-01-07 15:30"}},
	{"a plan that is over", "2020-01-01", "The ban was expected to end on December 15, but on December 14 it was extended.", []string{"extended = 2019-12-14", "ban != 2020"}},
	{"weekdays around today", "2020-02-27", "He died on Tuesday. The state declared mourning Wednesday through Friday.", []string{"died = 2020-02-25", "mourning = 2020-02-26 until 2020-02-28"}},
	{"starting tomorrow", "2001-12-31", "Corvane has suspended its contract for ten days, starting Jan. 1.", []string{"suspended = 2002-01-01 (future)", "suspended != 2001-01"}},
	{"today, by a clock", "2001-11-14T19:26:42-08:00", "Today, Corvane hosted a call for investors.", []string{"hosted = 2001-11-14"}},
	{"written at midnight", "2024-09-12T00:00:00.000", "The court fined her this afternoon.", []string{"fined = 2024-09-12 12:00 to 17:59"}},
	{"a year as a heading", "2009-12-19", "1936\n\nThe general was killed on 20 July. On 21 July the rebels captured the port.", []string{"killed = 1936-07-20", "captured = 1936-07-21"}},
	{"two dates", "", "Notices were sent on 3 March 2024 and 5 April 2024.", []string{"sent = 2024-03-03", "sent = 2024-04-05"}},
	{"a zone with several meanings", "", "The call began at 14:00 IST in Dublin on 3 May 2021.", []string{"call = 2021-05-03 14:00"}},
	{"a week in a story of months", "2024-06-20", "The city reopened its harbour bridge on Tuesday.\n\nThe council approved a loan in March. Repairs began on 8 April. Inspectors tested the bridge last week.\n\nAn inquiry will open in August.", []string{"tested = week of 2024-06-10"}},
	{"a fiscal year", "", "Sales fell in the first quarter of fiscal 2021.", []string{"fell = "}},
	{"a booking", "2002-01-20", "We booked the hotel for April 2 - 5.", []string{"booked != 2001"}},
	{"a postponement", "2002-01-20", "The conference has been moved to April 2 - 5.", []string{"conference != 2001"}},
	{"a month's goods", "2001-06-12", "Daren will allocate May production tomorrow. I need to know the price for May production.", []string{"allocate = 2001-06-13 (future)", "production != 2002"}},
	{"a citation", "2020-12-22", "The claim is barred. See Pell v. Norcross, 512 F.3d 44, 47 (1st Cir. 1988). We dismiss the appeal.", []string{"dismiss != 1988", "barred != 1988"}},
	{"a note that only cites", "", "The council evicted her on 4 May 2018.[1]\n\n[1] See Smith v. Jones, 100 F.3d 1 (2d Cir. 1996) (holding that notice was required).\n[2] See Smith v. Jones. The landlord died on 9 June 2019.",
		[]string{"evicted = 2018-05-04", "notice = none", "died = 2019-06-09"}},
	{"a case stamp", "", "The governor issued the order on March 18, 2020. Case: 20-1111 Page: 5 Date Filed: 12/22/2020 Entry ID: 6390 The dispute erupted on May 4.", []string{"erupted = 2020-05-04", "Filed = none"}},
	{"a short case stamp", "", "The tenant sued on June 3, 2019.\n\nUSCA11 Case: 21-10199 Date Filed: 03/14/2022 Page: 4 of 19\n\nThe landlord answered on July 9.", []string{"answered = 2019-07-09", "Filed = none"}},
	{"sections.md", "", "# Proxy crash\n\n### 2024-03-05 16:30\n\nDana restarted the proxy.\n\n### 2024-03-05 16:35\n\nThe site recovered.\n\n## Lessons learnt\n\nRaj wrote a runbook.",
		[]string{"restarted = 2024-03-05 16:30", "recovered = 2024-03-05 16:35", "runbook != 16:3"}},
	{"own date.md", "", "# Rome\n\n## 1789\n\nThe Concordat of 1801 ended the dispute.", []string{"ended = 1801"}},

	{"a declared zone", "", "All times in PST.\n2024-03-05 06:41 Dana rolled back the deploy.\n2024-03-05T14:10:00Z The alert fired.", []string{"fired = 2024-03-05 06:10:00 -08:00", "rolled = 2024-03-05 06:41 -08:00"}},
	{"orders in a log", "", "2024-03-05 16:30 Check the dashboard and find both sites down.\n2024-03-05 16:32 Recreate the node pool.", []string{"Check = 2024-03-05 16:30", "Recreate = 2024-03-05 16:32"}},
	{"a chat", "", "[2024-03-05 15:40 CET] Raj Mott: rolling back now\n[2024-03-05 15:57 CET] Dana Voss: all green", []string{"Raj Mott = 2024-03-05 15:40 +01:00", "Dana Voss = 2024-03-05 15:57 +01:00"}},
	{"access.log", "", "10.0.0.1 - - [05/Mar/2024:14:10:07 +0000] \"GET /a HTTP/1.1\" 500 12\n10.0.0.2 - ann [05/Mar/2024:14:11:07 +0000] \"GET /b HTTP/1.1\" 200 12\n",
		[]string{`10.0.0.1: "GET /a = 2024-03-05 14:10:07 UTC`, "/b = 2024-03-05 14:11:07 UTC"}},
	{"glog.log", "2024-03-06", "I0305 14:10:07.123456 1 main.go:12] pod started\nE0305 14:11:07.123456 1 main.go:40] pod crashed\n", []string{"crashed = 2024-03-05 14:11:07"}},
	{"logfmt.log", "", `time="2024-03-05T14:10:07Z" level=error msg="disk full"` + "\n" + `ts=2024-03-05T14:12:07Z msg="disk cleared"`, []string{"full = 2024-03-05 14:10:07 UTC", "cleared = 2024-03-05 14:12:07 UTC"}},
	{"json.log", "", `{"ts":"2024-03-05T14:10:07Z","msg":"disk full"}` + "\n" + `{"level":"info","time":"2024-03-05T14:12:07Z","msg":"disk cleared"}`, []string{"full = 2024-03-05 14:10:07 UTC", "cleared = 2024-03-05 14:12:07 UTC"}},
	{"a pasted chat", "2024-03-05", "Raj Mott  3:40 PM\nrolling back now\n\nDana Voss  3:57 PM\nall green\nRaj Mott  4:02 PM\nthanks", []string{"Raj Mott: rolling = 2024-03-05 15:40", "Dana Voss: all green = 2024-03-05 15:57"}},
	{"a quoted clock", "", mailHead + "\nFYI.\n\nOn Mon, Dec 17, 2001 at 2:10 PM Tom Vane <tom@example.org> wrote:\n> The pump failed at 11:05 am today.", []string{"failed = 2001-12-17 11:05"}},
	{"colours.log", "", "\x1b[32m2024-03-05 14:10:00\x1b[0m \x1b[31mERROR\x1b[0m disk full\n2024-03-05 14:12:00 INFO disk cleared\n", []string{"ERROR disk full = 2024-03-05 14:10:00"}},
	{"report.eml", "", mailHead + "\nDynatek has terminated their power contract with us.\n", []string{"terminated = on or before 2001-12-19", "Ann Wold wrote = 2001-12-19 11:55 -08:00"}},
	{"a forward", "", "FYI." + tomWrote, []string{"Tom Vane wrote = 2001-11-30 17:58", "terminated = 2001-11-29", "Sent = none"}},
	{"a head in two cells", "", mailHead + "\nFYI.\n\n    Tom\n    Vane          To:   Ann Wold/HOU@ECT\n                  cc:\n    11/26/2001    Subject:   Payroll\n    07:52 AM\n\nWe paid the staff yesterday.",
		[]string{"Tom Vane wrote = 2001-11-26 07:52", "paid = 2001-11-25"}},
	{"a head in one line", "", mailHead + "\nFYI.\n\n\tTom Vane 11/26/2001 07:52 AM \t To: Ann Wold/HOU@ECT  cc:  Subject: Payroll\n\nWe paid the staff yesterday.",
		[]string{"Tom Vane wrote = 2001-11-26 07:52", "paid = 2001-11-25"}},
	{"a flashback in a report", "", "On February 7, 2024, about 1048, a jet was destroyed in an accident. It had been serviced on February 6, 2024.\n\nThe crew planned a test on the day of the accident. At 1037 the jet departed.",
		[]string{"departed = 2024-02-07 10:37"}},
	{"AOL's reply", "", mailHead + "\nIn a message dated 12/13/01 11:10:20 PM Pacific Standard Time,\nlev@example.org writes:\n\n> We paid the staff yesterday.\n\nThe bank closed the account yesterday.",
		[]string{"lev@example.org wrote = 2001-12-13 23:10", "paid = 2001-12-12", "closed = 2001-12-18"}},
	{"AOL's reply without marks", "", mailHead + "\nIn a message dated 12/13/01 11:10:20 PM Pacific Standard Time, lev@example.org writes:\n\nI paid the staff in 1999.", []string{"paid = 1999", "message dated = none"}},
	{"a due date", "", "I received the vaccine on April 1, 2021 and was pregnant with a due date of July 5, 2021. Around 3:15 pm the same day, I fainted.", []string{"fainted = 2021-04-01 15:15"}},
	{"a list of codes", "2001-11-07", "It includes our estimate for co.'s 1202, 184, 42P, 1195.", []string{"estimate != 1202"}},
	{"an age in a history", "", "A 58-year-old man was admitted on 10 February 2022 with chest pain. Three days before admission he had fainted. At age 12 he had rheumatic fever.", []string{"rheumatic = age 12"}},
	{"a list of codes and dates", "2001-04-04", "The deals are:\n\n533090 - 3/1/01-3/31/01\n535419 - 3/2/01\n550208 - 3/15/01\n\nYou said that the auditor found an error in the totals.", []string{"found != 2001-03-15"}},
	{"a life", "", "GEORGE HOLT (17 May 1911 – 25 July 1998) was a union leader. He married Ann Wold in 1936.", []string{"married = 1936"}},
	{"clinical days", "", "On day 3 of admission Mr Orlo responded to treatment. He was started on paracetamol. On day 6 of admission his headache had improved.", []string{"responded = day 3", "improved = day 6"}},
	{"dated clinical days", "", "A man was admitted on 3 March 2021 with fever. Two weeks before admission he had returned from Kenya. He was discharged on day 10.", []string{"returned = 2021-02-17", "discharged = 2021-03-12"}},

	{"stub.eml", "", mailHead + "Content-Type: multipart/alternative; boundary=b\n\n--b\n\nView this in HTML.\n--b\nContent-Type: text/html\n\n<p>The pump failed yesterday.</p>\n", []string{"failed = 2001-12-18"}},
	{"flowed.eml", "", mailHead + "Content-Type: text/plain; format=flowed\n\nThe pump \nfailed yesterday.\n-- \nAnn Wold\nFounded the firm in 1990\n", []string{"failed = 2001-12-18", "Founded = none"}},
	{"classes.html", "", `<main><p>` + strings.Repeat(`<a href="/a">more</a> `, 6) + `</p><section class="social-care"><p>Inspectors closed the home on 4 June 2020.</p></section><p hidden="until-found">The owner resigned on 5 July 2021.</p></main>`,
		[]string{"closed = 2020-06-04", "resigned = 2021-07-05"}},
	{"script.xhtml", "", `<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><script src="a.js"/></head><body><p>The mill burned on 3 May 2019.</p></body></html>`, []string{"burned = 2019-05-03"}},
	{"serial.csv", "", "date,text\n45356,The pump failed yesterday.\n", []string{"failed = 2024-03-04"}},

	{"pdf-line-numbers.pdf", "", "", []string{"lease = 2019-03-14", "inspected = 2020-06", "fire = 2021-10-09", "denied = 2022-01", "filed = 2022-08-30"}},
	{"pdf-footnote-mark.pdf", "", "", []string{"opened = 1987", "flooded = 1994-05-06", "sold = 2003", "demolished = 2011-03"}},
	{"pdf-table-colwise.pdf", "", "", []string{"Brindle = 2015-06-22", "Hask = 2015-07-09", "Olm = 2015-08-03"}},
	{"pdf-columns-rowwise.pdf", "", "", []string{"approved = 2018-03-04", "finished = 2019-11-19", "barge = 2021-02-02", "reopened = 2022-06-30"}},
	{"pdf-form.pdf", "", "", []string{"pallet = 2023-04-12"}},
	{"pdf-footnote-body.pdf", "", "", []string{"dismissed = 2020-10-05", "depot != 1998"}},
	{"pdf-upside-down.pdf", "", "", []string{"drained = 2018-05-14", "sealed = 2018-08", "refilled = 2019-02-02"}},
	{"html-superscript.html", "", "", []string{"founded = 1132", "burned = 1540-06-04"}},
	{"html-strike.html", "", "", []string{"dismissed = 2021-05-17"}},
	{"html-rowspan.html", "", "", []string{"collapsed = 2022-04-06", "closed = 2022-04-06", "called = 2022-04-06", "resumed = 2022-05-20"}},
	{"html-updated.html", "", "", []string{"aground = 2021-04-07"}},
	{"docx-superscript.docx", "", "", []string{"founded = 1132", "burned = 1540"}},
	{"docx-strike.docx", "", "", []string{"dismissed = 2021-05-17", "resigned = none"}},
	{"docx-merged.docx", "", "", []string{"collapsed = 2022-04-06", "closed = 2022-04-06", "called = 2022-04-06", "resumed = 2022-05-20"}},
	{"docx-dropcap.docx", "", "", []string{"floods = 2020-03"}},
	{"eml-yahoo.eml", "", "", []string{"paid = 2024-03-17", "failed = 2024-01-08"}},
	{"eml-boundary.eml", "", "", []string{"failed = 2024-03-17"}},
	{"eml-date-obsolete.eml", "", "", []string{"failed = 1998-06-08"}},
	{"csv-date-time.csv", "", "", []string{"gate = 2024-02-05 07:10:00", "alarm = 2024-02-05 08:30:00"}},
	{"csv-micro-only.csv", "", "", []string{"logged = 2023-11-13"}},
	{"txt-citation.txt", "", "", []string{"crashed = 2021-05-09", "breached != 1974", "dismissed != 2018"}},
	{"txt-words.txt", "", "", []string{"signed = 1986-01-25", "opened = 1993-05-29", "married = 2004-10-01"}},
	{"txt-date-list.txt", "2023-12-01", "", []string{"visited = 2023-11-20", "visited = 2023-11-22", "visited = 2023-11-25"}},
	{"txt-clock.txt", "", "", []string{"arrived = 2024-03-05 07:10", "died = 2024-03-05 11:40"}},
	{"txt-month-figures.txt", "", "", []string{"joined = 1996-11", "left = 2004-02"}},
	{"txt-ocr.txt", "", "", []string{"ended = 2019-03-17", "left = 2019-04-20"}},
}

func TestFilesGiveTheirDates(t *testing.T) {
	for _, c := range dateCases {
		t.Run(c.name, func(t *testing.T) {
			docs := c.analyze(t)
			for _, want := range c.want {
				view := thence.View{}
				words, date, _ := strings.Cut(want, "= ")
				words, isDenied := strings.CutSuffix(words, "!")
				if isDenied || date == "none" {
					view.Worth = document.Minor
				}
				got := datesOf(t, docs, view, strings.TrimSpace(words))
				holds := slices.Contains(got, date)
				if date == "none" {
					holds = got == nil
				} else if isDenied {
					holds = !strings.Contains(strings.Join(got, "\n"), date)
				}
				if !holds {
					t.Errorf("got %q, want %s", got, want)
				}
			}
		})
	}
}

func (c dateCase) analyze(t *testing.T) []*document.Document {
	path := filepath.Join("internal/files/ingest/testdata/layout", c.name)
	if c.content != "" {
		path = filepath.Join(t.TempDir(), "case"+cmp.Or(filepath.Ext(c.name), ".txt"))
		if err := os.WriteFile(path, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var inputs []thence.Input
	for in, err := range thence.Read(t.Context(), thence.ReadOptions{Date: c.written}, path) {
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, in)
	}
	return analyzeAll(t, inputs...)
}

// datesOf spells, as a dateCase does, the date of each line that has the words.
func datesOf(t *testing.T, docs []*document.Document, view thence.View, words string) (dates []string) {
	for _, doc := range docs {
		lines, err := thence.Lines(view, doc)
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range lines {
			if !strings.Contains(l.Summary, words) {
				continue
			}
			date := l.When.Label
			if l.Until.Label != "" {
				date += " until " + l.Until.Label
			}
			if l.Status != document.Happened {
				date += " (" + string(l.Status) + ")"
			}
			dates = append(dates, date)
		}
	}
	return dates
}
