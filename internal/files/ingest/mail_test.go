package ingest

import (
	"encoding/base64"
	"strings"
	"testing"
)

const letterHead = "From: a@example.org\nDate: Thu, 12 Sep 2024 09:30:00 -0500\nSubject: Fire\n"

func multipart(kind string, parts ...string) string {
	return "Content-Type: multipart/" + kind + "; boundary=b\n\n--b\n" + strings.Join(parts, "\n--b\n") + "\n--b--\n"
}

func attached(name, content string) string {
	return "Content-Disposition: attachment; filename=\"" + name + "\"\nContent-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString([]byte(content))
}

func TestTheBodyOfAMessage(t *testing.T) {
	const html, flowed = "Content-Type: text/html; charset=iso-8859-2\n\n", "Content-Type: text/plain; format=flowed"
	for _, c := range []struct{ name, rest, text, warnings string }{
		{"quoted HTML", html + "<p>\xa3\xf3d\xbc fell.<blockquote type=cite>No.<blockquote type=cite>Yes.</blockquote></blockquote>So.", "Łódź fell.\n\n> No.\n\n>> Yes.\n\nSo.", ""},
		{"Yahoo", html + "Paid.<div class=yahoo_quoted><p>It failed.</div>", "Paid.\n\n> It failed.", ""},
		{"the last alternative", multipart("alternative", "\nThis needs HTML.", html+"It fell."), "It fell.", ""},
		{"a bare boundary", "Content-Type: multipart/alternative; boundary=--=_P\n\n----=_P\n\nIt fell.\n----=_P--\n", "It fell.", ""},
		{"mixed line ends", "Content-Type: multipart/mixed; boundary=b\n\n--b\r\n\nIt fell.\r\n--b\n\r\nIt rose.\n--b--\r\n", "It fell.\n\nIt rose.", ""},
		{"no closing boundary", strings.TrimSuffix(multipart("mixed", "\nIt fell.", "\nIt rose."), "--b--\n"), "It fell.\n\nIt rose.", "cut_short"},
		{"flowed", flowed + "\n\n> It \n> fell \n>> and \nrose \n-- \nAnn", "> It fell\n>> and\nrose \n-- \nAnn", ""},
		{"flowed with delsp", flowed + "; delsp=yes\n\nIt fe \nll.\n-- \nAnn", "It fell.\n-- \nAnn", ""},
		{"an unknown attachment", multipart("mixed", "\nIt fell.", attached("a.zip", "PK")), "It fell.", "attachments"},
		{"an attached message", multipart("mixed", "\nSee.", "Content-Type: message/rfc822\n\n"+letterHead+"\nIt fell."),
			"See.\n\n---------- Forwarded message ----------\n" + letterHead + "\nIt fell.", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			doc := readOne(t, "a.eml", letterHead+c.rest)
			equal(t, []string{doc.Text, doc.Date, warningCodes(doc)}, []string{letterHead + "\n" + c.text, "2024-09-12T09:30:00-05:00", c.warnings})
		})
	}
}

func TestTheDateOfAMessage(t *testing.T) {
	for date, want := range map[string]string{
		"9 Jun 98 11:20:00 GMT":                             "1998-06-09T11:20:00Z",
		"Tue, 9 Jun 1998 11:20:00 +0200 (added by (a) hub)": "1998-06-09T11:20:00+02:00",
		"Tue,  9 Jun 98 11:20 EDT":                          "1998-06-09T11:20:00-04:00",
	} {
		equal(t, readOne(t, "a.eml", "From: a@example.org\nDate: "+date+"\n\nIt fell.").Date, want)
	}
	equal(t, readOne(t, "a.txt", "FYI.\n\nFrom: Vane, Tom\nSent: Friday, November 30, 2001 5:58 PM\nSubject: Pay\n\nWe paid.").Date, "")
}

func TestAttachmentsAreDocuments(t *testing.T) {
	all := readAll(t, defaults(), "a.eml", letterHead+multipart("mixed", "\nSee.",
		attached("../note.txt", "Date: 3 May 2020\n\nIt fell."), attached("log.csv", "date,text\n2020-05-04,It rose."), attached("bad.docx", "no")))
	equal(t, summarise(all)[1:], []string{"a.eml#..-note.txt|2020-05-03|Date: 3 May 2020\n\nIt fell.", "a.eml#log.csv:2|2020-05-04|It rose.", "a.eml#bad.docx||"})
	equal(t, all[3].Warnings[0].Code, "attachments")
}

func TestMailbox(t *testing.T) {
	const separator = "From a@example.org Thu Sep 12 09:30:00 2024\n"
	box := separator + letterHead + "\n>From Leeds.\n\nFrom York too.\n\n" + separator + "broken\n\n" + separator + letterHead + "\nIt fell.\n"
	opts := defaults()
	opts.Date = "2020-01-01"
	for name, content := range map[string]string{"a.mbox": box, "Inbox": strings.ReplaceAll(box, "\n", "\r\n"), "a.mbox.gz": gzipped(t, byteOrderMark+box)} {
		got := summarise(readAll(t, opts, name, content))
		const date = "|2024-09-12T09:30:00-05:00|"
		equal(t, []string{got[0], got[2]}, []string{name + ":1" + date + letterHead + "\nFrom Leeds.\n\nFrom York too.", name + ":13" + date + letterHead + "\nIt fell."})
		equal(t, strings.HasPrefix(got[1], name+":10: not a valid e-mail message"), true)
	}
	wantError(t, readAll(t, opts, "a.mbox", "It fell."), "a.mbox: not a valid mbox file")
}
