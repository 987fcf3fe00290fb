package thence_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence"
	"thence/document"
)

const (
	annWrites = "From: Ann Wold <ann@example.org>\nTo: Tom Vane <tom@example.org>\nDate: Wed, 19 Dec 2001 11:55:13 -0800\nSubject: Re: Payroll\n\n"
	tomWrote  = "\n\n-----Original Message-----\nFrom: Vane, Tom\nSent: Friday, November 30, 2001 5:58 PM\nSubject: Payroll\n\nWe terminated the contract yesterday.\n"
	annsLine  = "2001-12-19 11:55 -08:00 | Ann Wold wrote to Tom Vane about Payroll | Ann Wold"
)

func analyzeAll(t *testing.T, inputs ...thence.Input) (docs []*document.Document) {
	t.Helper()
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	for _, in := range inputs {
		doc, err := model.Analyze(t.Context(), in)
		if err != nil || doc.Text != in.Text {
			t.Fatalf("the text has changed, or: %v", err)
		}
		docs = append(docs, doc)
	}
	return docs
}

// wantLines compares the real lines with "when | summary | author". The model's
// own wording is given only in part, between two "…".
func wantLines(t *testing.T, lines []document.Line, want ...string) {
	t.Helper()
	var got []string
	for i, l := range lines {
		summary := l.Summary
		if i < len(want) {
			if parts := strings.Split(want[i], "…"); len(parts) == 3 && strings.Contains(summary, parts[1]) {
				summary = "…" + parts[1] + "…"
			}
		}
		line := strings.TrimSuffix(l.When.Label+" | "+summary+" | "+l.Sources[0].Author, " | ")
		if l.Status != document.Happened {
			line += " (" + string(l.Status) + ")"
		}
		got = append(got, line)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestLinesThatFollowFromTheLayout(t *testing.T) {
	for _, c := range []struct {
		name string
		in   thence.Input
		want []string
	}{
		{"a declared zone", thence.Input{Zone: "Asia/Tokyo", Text: "All times in PST.\n2024-03-05 06:41 Dana rolled back the deploy.\n2024-03-05T14:10:00Z The alert fired."},
			[]string{"2024-03-05 06:10:00 -08:00 | The alert fired", "2024-03-05 06:41 -08:00 | Dana rolled back the deploy"}},
		{"a given zone", thence.Input{Zone: "Europe/Paris", Text: "2024-07-05 15:00 UTC up\n2024-07-05 16:41 down"},
			[]string{"2024-07-05 16:41 +02:00 | down", "2024-07-05 17:00 +02:00 | up"}},
		{"any grammar", thence.Input{Text: "2024-03-05 16:30 Check the dashboard and find both sites down.\n2024-03-05 16:32 Recreate the node pool.\n2024-03-05 16:32 Pods will not start"},
			[]string{"2024-03-05 16:30 | Check the dashboard and find both sites down", "2024-03-05 16:32 | Recreate the node pool", "2024-03-05 16:32 | Pods will not start"}},
		{"a chat", thence.Input{Text: "[2024-03-05 15:40 CET] Raj Mott: rolling back now\n[2024-03-05 15:57 CET] Dana Voss: all green\n[2024-03-05 15:58 CET] Raj Mott: I have closed my ticket"},
			[]string{"2024-03-05 15:40 +01:00 | Raj Mott: rolling back now | Raj Mott", "2024-03-05 15:57 +01:00 | Dana Voss: all green | Dana Voss", "2024-03-05 15:58 +01:00 | Raj Mott has closed Mott's ticket | Raj Mott"}},
		{"WhatsApp", thence.Input{Text: "05/03/2024, 16:30 - Raj: Boiler broke yesterday\n13/03/2024, 09:02 - Dana: 👍"},
			[]string{"2024-03-05 16:30 | Raj: Boiler broke yesterday | Raj", "2024-03-13 09:02 | Dana: 👍 | Dana"}},
		{"syslog with no year", thence.Input{Text: "Mar  5 14:10:07 web1 kernel: Out of memory\nMar  5 14:10:09 web1 kernel: Killed"},
			[]string{" | Mar 5 14:10:07 web1 kernel: Out of memory", " | Mar 5 14:10:09 web1 kernel: Killed"}},
		{"a log past its date", thence.Input{Date: "2024-03-05", Text: "2024-03-05 23:50 Down\n2024-03-06 00:10 Up"}, []string{"2024-03-05 23:50 | Down", "2024-03-06 00:10 | Up"}},
		{"a timetable", thence.Input{Date: "2024-03-01", Text: "2024-03-05 09:00 Welcome\n2024-03-05 10:00 Budget"}, []string{"2024-03-05 09:00 | Welcome (future)", "2024-03-05 10:00 | Budget (future)"}},
		{"a long entry", thence.Input{Text: "2024-03-05 14:10 The alert fired for the payments service in both regions, and in the standby region in Frankfurt too. The vendor had replaced the main disk of the database on 2 March 2024."},
			[]string{"2024-03-02 | …replaced…", "2024-03-05 14:10 | The alert fired for the payments service in both regions, and in the standby region in Frankfurt too"}},
		{"a report in a message", thence.Input{Text: annWrites + "Dynatek has terminated their power contract with us."},
			[]string{"on or before 2001-12-19 | …terminated… | Ann Wold", annsLine}},
		{"its writer", thence.Input{Text: annWrites + "I signed the lease yesterday.\n\nRegards,\nAnn Wold\n\nThis e-mail is confidential. It was scanned for viruses on 19 December 2001."},
			[]string{"2001-12-18 | …Ann Wold signed… | Ann Wold", annsLine}},
		{"a message quoted thrice", thence.Input{Date: "2001-12-19", Text: "FYI." + strings.Repeat(tomWrote, 3)},
			[]string{"2001-11-29 | …terminated… | Tom Vane", "2001-11-30 17:58 | Tom Vane wrote about Payroll | Tom Vane"}},
		{"a quoted plan", thence.Input{Date: "2001-12-19", Text: strings.Replace(tomWrote, "We terminated the contract yesterday", "The board will meet on Monday", 1)},
			[]string{"2001-11-30 17:58 | Tom Vane wrote about Payroll | Tom Vane", "2001-12-03 | …meet… | Tom Vane (future)"}},
		{"a quotation of unknown date", thence.Input{Text: annWrites + "> The pump failed yesterday."}, []string{" | …failed…", annsLine}},
		{"a pin leaves the other entries alone", thence.Input{Text: "2024-03-05 16:30 Check it\n2024-03-05 16:32 Recreate it", Pins: []document.Pin{{Remove: document.Span{Start: 17, End: 22}}}},
			[]string{"2024-03-05 16:32 | Recreate it"}},
		{"a log pasted under a heading", thence.Input{Text: "### 2017-05-09 13:51\n\n2017-05-02 20:55:30 disk full\n\n### 14:30\n\nDana restarted the node."},
			[]string{"2017-05-02 20:55:30 | disk full", "2017-05-09 14:30 | …restarted…"}},
		{"a case stamp", thence.Input{Text: "The governor issued the order on March 18, 2020. Case: 20-1111 Page: 5 Date Filed: 12/22/2020 Entry ID: 6390 The dispute erupted on May 4."},
			[]string{"2020-03-18 | …issued…", "2020-05-04 | …erupted…"}},
		{"a date of its own under a heading", thence.Input{Text: "# Rome\n\n## 1789\n\nThe Concordat of 1801 ended the dispute."}, []string{"1801 | …ended…"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			doc := analyzeAll(t, c.in)[0]
			lines, _ := thence.Lines(thence.View{}, doc)
			wantLines(t, lines, c.want...)

			var stored document.Document
			data, _ := json.Marshal(doc)
			if err := json.Unmarshal(data, &stored); err != nil {
				t.Fatal(err)
			}
			lines, _ = thence.Lines(thence.View{}, &stored)
			wantLines(t, lines, c.want...)
		})
	}
}

func TestAHeadingsDateEndsWithItsSection(t *testing.T) {
	doc := analyzeAll(t, thence.Input{Text: "# Proxy crash\n\n### 2024-03-05 16:30\n\nDana restarted the proxy.\n\n### 2024-03-05 16:35\n\nThe site recovered.\n\n## Lessons learnt\n\nRaj wrote a runbook."})[0]
	got := map[string]string{}
	for _, e := range doc.Events {
		if when := document.NewWhen(e.Earliest, e.Latest, ""); when.Unit == document.Minute && e.Text != "crash" {
			got[e.Text] = when.Label
		}
	}
	if diff := cmp.Diff(map[string]string{"restarted": "2024-03-05 16:30", "recovered": "2024-03-05 16:35"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestMergedFiles(t *testing.T) {
	const separator = "\nFrom ann@example.org Wed Dec 19 11:55:13 2001\n"
	const original = "From: tvane@example.org\nTo: ann@example.org\nDate: Fri, 30 Nov 2001 15:58:20 -0800\nSubject: Payroll\n\nWe terminated the contract yesterday.\n"
	for name, c := range map[string]struct {
		content string
		want    []string
	}{
		"a.mbox": {strings.Repeat(separator+annWrites+"FYI."+tomWrote, 2) + separator + original, []string{
			"2001-11-29 | …terminated… | Tom Vane", "2001-11-30 15:58 -08:00 | tvane@example.org wrote to ann@example.org about Payroll | tvane@example.org", annsLine,
		}},
		"a.csv": {"Date,Time,Who,Description\n2024-02-05,8:30:00 AM,,The alarm sounded.\n2024-02-05,7:10 AM,Lev,gate open\n", []string{
			"2024-02-05 07:10 | Lev: gate open | Lev", "2024-02-05 08:30:00 | The alarm sounded",
		}},
		"b.csv": {"timestamp,message\n1699980129119860,The admin logged in yesterday.\n", []string{"2023-11-13 | …logged in…"}},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), name)
			if err := os.WriteFile(path, []byte(c.content), 0o666); err != nil {
				t.Fatal(err)
			}
			var inputs []thence.Input
			for in, err := range thence.Read(t.Context(), thence.ReadOptions{}, path) {
				if err != nil {
					t.Fatal(err)
				}
				inputs = append(inputs, in)
			}
			lines, err := thence.Merge(thence.View{}, analyzeAll(t, inputs...)...)
			if err != nil {
				t.Fatal(err)
			}
			wantLines(t, lines, c.want...)
		})
	}
}
