package layout

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

// spelled gives each block as its kind, what is known of its writing, and its first words.
func spelled(doc *document.Document) (blocks []string) {
	for _, b := range doc.Blocks {
		facts := strings.Join(strings.FieldsFunc(strings.Join([]string{b.Speaker, b.To, b.Date, b.Subject}, "|"), func(r rune) bool { return r == '|' }), "|")
		words := strings.Fields(doc.Text[b.Start:b.End])
		switch b.Kind {
		case document.Entry:
			span := Words(doc.Text, b)
			words = strings.Fields(doc.Text[span.Start:span.End])
		case document.Message:
			words = nil
		}
		blocks = append(blocks, strings.TrimSpace(fmt.Sprintf("%s%s[%s] %s", map[bool]string{true: ">"}[b.Quoted], b.Kind, facts, strings.Join(words, " "))))
	}
	return blocks
}

const (
	ann = "From: Ann Wold <ann@example.org>\nTo: tom@example.org\nDate: Wed, 19 Dec 2001 11:55:13 -0800 (PST)\nSubject: Re: Payroll\n\n"
	tom = "-----Original Message-----\nFrom: Vane, Tom\nSent: Friday, November 30, 2001 5:58 PM\nTo: Wold, Ann; Oram, Lev\nSubject: Payroll\n\nWe paid.\n"

	annHead = "message[Ann Wold|tom@example.org|2001-12-19T11:55:13-08:00|Re: Payroll]"
	byAnn   = "[Ann Wold|2001-12-19T11:55:13-08:00] "
)

var cases = []struct {
	name, text string
	want       []string
}{
	{"prose has no blocks", "It fell.\n\n> It rose, he said.\n\nOn 3 May 2020, the judge wrote:\n\nNo.", nil},
	{"a date alone is no stamp", "3 May 2020\n4 May 2020", nil},
	{"a journey is no message", "From: Leeds\nTo: York\nDate: 3 May 2020\n\nWe left.", nil},
	{"Outlook", "FYI.\n\n" + tom, []string{
		"paragraph[] FYI.", ">furniture[] -----Original Message-----",
		">message[Tom Vane|Ann Wold; Lev Oram|2001-11-30T17:58|Payroll]", ">paragraph[Tom Vane|2001-11-30T17:58] We paid.",
	}},
	{"Notes", ann + "See this.\n----- Forwarded by Ann Wold/Legal on 12/19/2001 11:50 \nAM -----\n\n\tLev Oram@CORVANE\n\t02/05/2001 12:34 PM GDT\n\t\n\t To: Ann Wold/Legal@Corvane, Tom \nVane/Pay@Corvane\n\t cc: \n\nSubject: Pump\n\nIt failed.", []string{
		annHead, "paragraph" + byAnn + "See this.", ">furniture[] ----- Forwarded by Ann Wold/Legal on 12/19/2001 11:50 AM -----",
		">message[Lev Oram|Ann Wold; Tom Vane|2001-02-05T12:34|Pump]", ">paragraph[Lev Oram|2001-02-05T12:34] It failed.",
	}},
	{"an answer between quotations", ann + "On Mon, 17 Dec 2001 at 08:15, Lev Oram <lev@example.org>\nwrote:\n> Is it paid?\n>> Pay it.\nYes.\n> When?\n", []string{
		annHead, ">message[Lev Oram|2001-12-17T08:15]", ">paragraph[Lev Oram|2001-12-17T08:15] Is it paid?", ">paragraph[] Pay it.",
		"paragraph" + byAnn + "Yes.", ">paragraph[Lev Oram|2001-12-17T08:15] When?",
	}},
	{"a quotation without marks", "Paid.\n\nOn Tuesday, January 9, 2024 8:15 AM, Lev Oram <lev@example.org> wrote:\n\nIt failed.", []string{
		"paragraph[] Paid.", ">message[Lev Oram|2024-01-09T08:15]", ">paragraph[Lev Oram|2024-01-09T08:15] It failed.",
	}},
	{"a second copy", tom + tom, []string{
		">furniture[] -----Original Message-----", ">message[Tom Vane|Ann Wold; Lev Oram|2001-11-30T17:58|Payroll]", ">paragraph[Tom Vane|2001-11-30T17:58] We paid.",
		">furniture[] -----Original Message-----",
		">furniture[Tom Vane|Ann Wold; Lev Oram|2001-11-30T17:58|Payroll] From: Vane, Tom Sent: Friday, November 30, 2001 5:58 PM To: Wold, Ann; Oram, Lev Subject: Payroll",
		">furniture[Tom Vane|2001-11-30T17:58] We paid.",
	}},
	{"signatures", ann + "Thanks,\nAnn Wold\nHead of Payroll\n\nP.S. Lev resigned today.\n-- \nFounded in 1990 and still going.", []string{
		annHead, "furniture" + byAnn + "Thanks, Ann Wold Head of Payroll", "paragraph" + byAnn + "P.S. Lev resigned today.", "furniture" + byAnn + "-- Founded in 1990 and still going.",
	}},
	{"a timetable in mail", ann + "9:00 Welcome\n9:30 Budget", []string{annHead, "paragraph" + byAnn + "9:00 Welcome 9:30 Budget"}},
	{"a disclaimer", "This message is confidential. Do not copy it. We sued on 6 March. If you are not the intended recipient, delete it.", []string{
		"furniture[] This message is confidential. Do not copy it.", "paragraph[] We sued on 6 March.", "furniture[] If you are not the intended recipient, delete it.",
	}},
	{"a case stamp", "It began. Case: 20-1111 Page: 5 Date Filed: 12/22/2020 Entry ID: 6390 It ended.", []string{
		"paragraph[] It began.", "furniture[] Case: 20-1111 Page: 5 Date Filed: 12/22/2020 Entry ID: 6390", "paragraph[] It ended.",
	}},
	{"logs", "2024-03-05T14:10:00.123Z ERROR disk full\n  at main.go\nMar  5 14:11:00 web1 sshd[12]: Accepted key\n[Tue Mar 05 14:12:00 2024] up\nINFO 2024-03-05 14:13:00,250 Alert: down\n<34>1 2024-03-05T14:14:00+01:00 web1 su failed\n| 2024-03-05 | 14:15 | Fixed |", []string{
		"entry[] ERROR disk full at main.go", "entry[web1 sshd[12]] web1 sshd[12]: Accepted key", "entry[] up", "entry[] Alert: down", "entry[] web1 su failed", "entry[] Fixed |",
	}},
	{"a post-mortem", "## Timeline\n\n- **09:14 UTC**: Dana paged\n  Raj\n- 09:20-09:25 - Raj Mott: looking\n- 2024-03-05 09:30\n    It recovered.\n\n### 10:00\n\nAll well.", []string{
		"heading[] ## Timeline", "entry[] Dana paged Raj", "entry[Raj Mott] Raj Mott: looking", "entry[] It recovered.", "heading[] ### 10:00", "paragraph[] All well.",
	}},
	{"WhatsApp", "3/5/24, 4:30\u202fPM - Raj: Down\n\nagain\n3/5/24, 4:31\u202fPM - Raj: <Media omitted>\n\u200e[13/05/2024, 16:32:10] Dana Voss: Up\n[14:02] <lev> ok", []string{
		"entry[Raj] Raj: Down again", "furniture[Raj] 3/5/24, 4:31 PM - Raj: <Media omitted>", "entry[Dana Voss] Dana Voss: Up", "entry[lev] <lev> ok",
	}},
	{"prose that opens with a time", "10:30 was too late for the crew.\n\n11:15 a.m. on Tuesday brought rain.\n\nThe pilot had waited for the fog to lift over the field until about\n11:40 Central time, when he left.\n\n12:10, he landed.", nil},
}

func TestFind(t *testing.T) {
	for _, c := range cases {
		for name, ending := range map[string]string{"LF": "\n", "CRLF": "\r\n", "CR": "\r"} {
			t.Run(c.name+"/"+name, func(t *testing.T) {
				doc := &document.Document{Text: strings.ReplaceAll(c.text, "\n", ending)}
				Find(doc, "")
				if diff := cmp.Diff(c.want, spelled(doc)); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		}
	}
}

func TestAFilesBlocksKeepTheirPlaces(t *testing.T) {
	doc := &document.Document{Text: "09:00 Start\n\n09:14 Down\n09:20 Up", Blocks: []document.Block{
		{Kind: document.Heading, Span: document.Span{End: 11}, Level: 2, Line: 3},
		{Kind: document.Paragraph, Span: document.Span{Start: 13, End: 32}, Page: 2, Line: 7},
	}}
	want := []document.Block{
		doc.Blocks[0],
		{Kind: document.Entry, Span: document.Span{Start: 13, End: 23}, Page: 2, Line: 7},
		{Kind: document.Entry, Span: document.Span{Start: 24, End: 32}, Page: 2, Line: 8},
	}
	Find(doc, "")
	if diff := cmp.Diff(want, doc.Blocks); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestNames(t *testing.T) {
	for field, want := range map[string]string{
		`"Vane, Tom J (CORP)" <tv@example.org>, lev@example.org`:   "Tom J Vane|lev@example.org",
		`Wold, Ann </O=CORVANE/CN=AW>, Oram Jr., Lev </O=CORVANE>`: "Ann Wold|Lev Oram Jr.",
		`'tv@example.org'; Ann Wold [mailto:aw@example.org]`:       "tv@example.org|Ann Wold",
		`St. Clair, Ann`:           "Ann St. Clair",
		`undisclosed-recipients:;`: "",
	} {
		if got := strings.Join(namesOf(field), "|"); got != want {
			t.Errorf("%s: got %q, want %q", field, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		doc, end := &document.Document{Text: text}, 0
		Find(doc, "")
		for _, b := range doc.Blocks {
			if b.Start < end || b.End <= b.Start || !utf8.ValidString(text[b.Start:b.End]) || b.Kind == document.Entry && Words(text, b).Start > b.End {
				t.Fatalf("block %+v after byte %d", b, end)
			}
			end = b.End
		}
	})
}
