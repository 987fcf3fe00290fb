package timex

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/english/segment"
)

const wednesday = "2024-05-15"

var markup = regexp.MustCompile(`\{([^{}=]*)=[^{}]*\}`)

// marked returns the text with each time written as {words=TYPE value}.
func marked(doc *document.Document) string {
	var b strings.Builder
	end := 0
	for _, t := range doc.Times {
		fmt.Fprintf(&b, "%s{%s=%s %s}", doc.Text[end:t.Start], t.Text, t.Type, t.Value)
		end = t.End
	}
	return b.String() + doc.Text[end:]
}

// expect annotates the plain text of want, and checks that want comes back.
func expect(t *testing.T, o Options, date, want string, proposed ...document.Time) *document.Document {
	t.Helper()
	doc := &document.Document{Text: markup.ReplaceAllString(want, "$1"), Date: date}
	o.Annotate(doc, segment.Split(doc.Text), proposed)
	if got := marked(doc); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	return doc
}

func lines(t testing.TB, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(strings.Split(string(data), "\n"), func(l string) bool { return l == "" || l[0] == '#' })
}

func TestPhrasings(t *testing.T) {
	for _, line := range lines(t, "testdata/phrasings.txt") {
		expect(t, Options{}, wednesday, strings.ReplaceAll(line, `\n`, "\n"))
	}
}

func TestCases(t *testing.T) {
	type found struct{ Text, Type, Value string }
	for _, line := range lines(t, "testdata/times.jsonl") {
		var c struct {
			ID, Text, DCT string
			Expect        []found
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		doc := &document.Document{Text: c.Text, Date: c.DCT}
		Annotate(doc, segment.Split(c.Text), nil)
		var got []found
		for _, time := range doc.Times {
			got = append(got, found{time.Text, string(time.Type), time.Value})
		}
		if !slices.Equal(got, c.Expect) {
			t.Errorf("%s: got %v, want %v", c.ID, got, c.Expect)
		}
	}
}

func TestWarnings(t *testing.T) {
	for _, c := range []struct{ date, text, codes string }{
		{"", "It fell {yesterday=DATE XXXX-XX-XX} and {last month=DATE XXXX-XX}.", "no_date"},
		{"", "It fell on {Monday=DATE XXXX-XX-XX} at the depot, in {July=DATE XXXX-07}.", "no_date"},
		{"", "It fell on {6 May 2019=DATE 2019-05-06}, rose {the next day=DATE 2019-05-07} and sank on {9 May=DATE 2019-05-09}.", ""},
		{"", "It fell on {12 September=DATE XXXX-09-12} and rose {two days later=DATE XXXX-09-14}.", "no_date"},
		{"", "It fell on {28 February=DATE XXXX-02-28} and rose {two days later=DATE XXXX-03-XX}.", "no_date"},
		{"", "It fell {a few years ago=DATE PAST_REF} for {two days=DURATION P2D}.", ""},
		{wednesday, "It fell on {29 February 2023=DATE 2023-02-XX}.", "impossible_date"},
		{wednesday, "It fell on {31 April=DATE 2024-04-XX}.", "impossible_date"},
		{wednesday, "It fell on {2023-13-01=DATE 2023-XX-XX}.", "impossible_date"},
		{wednesday, "It fell on {03/04/2020=DATE 2020-03-04} and {05/06/2020=DATE 2020-05-06}.", "date_order"},
		{wednesday, "It fell on {03.04.2020=DATE 2020-04-03}.", "date_order"},
		{wednesday, "It fell on {03/04/2020=DATE 2020-04-03} and {9 May 2020=DATE 2020-05-09}.", "date_order"},
		{wednesday, "It fell on {03/04/2020=DATE 2020-04-03} and {25/04/2020=DATE 2020-04-25}.", ""},
		{wednesday, "It fell on {04/04/2020=DATE 2020-04-04}.", ""},
	} {
		var codes []string
		for _, w := range expect(t, Options{}, c.date, c.text).Warnings {
			codes = append(codes, w.Code)
		}
		if got := strings.Join(codes, " "); got != c.codes {
			t.Errorf("%s: warnings %q, want %q", c.text, got, c.codes)
		}
	}
}

func TestOverrides(t *testing.T) {
	expect(t, Options{Style: News}, wednesday, "It opened on {4 May 2015=DATE 2015-05-04} and shut on {9 May=DATE 2024-05-09}.")
	expect(t, Options{Style: Narrative}, wednesday, "It opened in {1908=DATE 1908} and shut on {3 March=DATE 1908-03-03}.")
	if doc := expect(t, Options{Order: DayFirst}, wednesday, "Seen {03/04/2020=DATE 2020-04-03}."); doc.Warnings != nil {
		t.Errorf("a given order is no guess: %v", doc.Warnings)
	}
}

func TestMomentOfWriting(t *testing.T) {
	expect(t, Options{}, "2024-05-15T00:30+02:00", "It began {45 minutes ago=TIME 2024-05-14T23:45+02:00}, not {today=DATE 2024-05-15}.")
}

func TestQuotationsInAHistoryKeepTheirOwnTime(t *testing.T) {
	expect(t, Options{}, wednesday,
		`On {3 May 1915=DATE 1915-05-03} she wrote, "We sail {tomorrow=DATE 1915-05-04}." They landed on {9 May=DATE 1915-05-09}.`)
}

func TestProposalsSettleDoubtsButNotVetoes(t *testing.T) {
	whole := document.Time{Span: document.Span{End: 100}}
	expect(t, Options{}, wednesday, "April was wet.")
	expect(t, Options{}, wednesday, "{April=DATE 2024-04} was wet.", whole)
	expect(t, Options{}, wednesday, "Her colleague June had a fall at 2014 Alder Street.", whole)
}

// parsed builds a sentence from "word/Tag/head/rel" entries.
func parsed(t *testing.T, entries string) (string, []document.Sentence) {
	t.Helper()
	var text string
	var s document.Sentence
	for _, entry := range strings.Fields(entries) {
		w := document.Word{}
		if _, err := fmt.Sscan(strings.ReplaceAll(entry, "/", " "), &w.Text, &w.Tag, &w.Head, &w.Rel); err != nil {
			t.Fatal(err)
		}
		w.Start, w.End = len(text), len(text)+len(w.Text)
		text += w.Text + " "
		s = append(s, w)
	}
	return text, []document.Sentence{s}
}

func TestTenseComesFromTheGoverningVerb(t *testing.T) {
	for entries, want := range map[string]string{
		"Crews/NNS/5/nsubj who/WP/2/nsubj resigned/VBD/0/acl will/MD/5/aux not/RB/5/advmod sail/VB/-1/root Friday/NNP/5/obl":   "2024-05-17",
		"She/PRP/1/nsubj said/VBD/-1/root he/PRP/4/nsubj will/MD/4/aux go/VB/1/ccomp Friday/NNP/1/obl":                         "2024-05-10",
		"She/PRP/1/nsubj said/VBD/-1/root he/PRP/4/nsubj will/MD/4/aux go/VB/1/ccomp Friday/NNP/4/obl":                         "2024-05-17",
		"He/PRP/1/nsubj flies/VBZ/-1/root Friday/NNP/1/obl":                                                                    "2024-05-17",
		"He/PRP/2/nsubj was/VBD/2/aux expected/VBN/-1/root to/TO/4/mark fly/VB/2/xcomp Friday/NNP/4/obl":                       "2024-05-17",
		"They/PRP/1/nsubj hold/VBP/-1/root men/NNS/1/obj arrested/VBN/2/acl on/IN/5/case Friday/NNP/1/obl":                     "2024-05-10",
		"He/PRP/1/nsubj managed/VBD/-1/root to/TO/3/mark fly/VB/1/xcomp Friday/NNP/3/obl":                                      "2024-05-10",
		"He/PRP/3/nsubj may/MD/3/aux have/VB/3/aux flown/VBN/-1/root Friday/NNP/3/obl":                                         "2024-05-10",
		"He/PRP/1/nsubj missed/VBD/-1/root the/DT/5/det June/NNP/5/compound 3/CD/3/nummod deadline/NN/1/obj again/RB/1/advmod": "2024-06-03",
	} {
		text, sentences := parsed(t, entries)
		doc := &document.Document{Text: text, Date: wednesday}
		Annotate(doc, sentences, nil)
		if len(doc.Times) != 1 || doc.Times[0].Value != want {
			t.Errorf("%s: want %s", marked(doc), want)
		}
	}
}

func TestAParticipleLooksBackFromItsSentence(t *testing.T) {
	text, sentences := parsed(t, "On/IN/2/case May/NNP/3/obl 2023/CD/1/nummod sued/VBD/-1/root over/IN/5/case remarks/NNS/3/obl made/VBN/5/acl in/IN/8/case December/NNP/6/obl")
	doc := &document.Document{Text: text, Date: wednesday}
	if Annotate(doc, sentences, nil); len(doc.Times) != 2 || doc.Times[1].Value != "2022-12" {
		t.Error(marked(doc))
	}
}

func TestEndlessTexts(t *testing.T) {
	const n = 5000
	for piece, each := range map[string]int{"on 6 May 2019 and ": 1, "Monday, ": 1, "a day after ": 1, "09:14 up\n": 1, "1-": 0, "the ": 0} {
		doc := &document.Document{Text: strings.Repeat(piece, n), Date: wednesday}
		Annotate(doc, segment.Split(doc.Text), nil)
		if len(doc.Times) != n*each {
			t.Errorf("%q: %d times, want %d", piece, len(doc.Times), n*each)
		}
	}
}

func FuzzAnnotate(f *testing.F) {
	for _, line := range lines(f, "testdata/phrasings.txt") {
		f.Add(markup.ReplaceAllString(line, "$1"), wednesday)
	}
	f.Add("999999 centuries ago, 0 BC, \xff 31/31/31", "")
	f.Fuzz(func(t *testing.T, text, date string) {
		doc := &document.Document{Text: text, Date: date}
		Annotate(doc, segment.Split(text), []document.Time{{Span: document.Span{End: len(text) / 2}}})
		end := 0
		for _, time := range doc.Times {
			if time.Start < end || time.End <= time.Start || text[time.Start:time.End] != time.Text || time.Value == "" {
				t.Fatalf("bad time %+v", time)
			}
			end = time.End
			if strings.Contains(time.Value, "X") || strings.HasPrefix(time.Value, "FY") || strings.HasSuffix(time.Value, "_REF") {
				continue
			}
			_, bounded := Bounds(time.Value)
			if _, lasts := ParseDuration(time.Value); !bounded && !lasts {
				t.Fatalf("%q has the unreadable value %s", time.Text, time.Value)
			}
		}
		if iso, ok := Dateline(text, DayFirst); ok && !isISO(iso) {
			t.Fatalf("dateline %q", iso)
		}
	})
}

func TestDatesNearTheDayOfWriting(t *testing.T) {
	for _, c := range [][2]string{
		{"2020-01-01", "The ban was expected to end on {December 15=DATE 2019-12-15}, but it was extended."},
		{"2020-01-01", "The ban was expected to end on {June 15=DATE 2020-06-15}."},
		{"2020-02-27", "He died on {Tuesday=DATE 2020-02-25}. The state declared mourning {Wednesday=DATE 2020-02-26} through {Friday=DATE 2020-02-28}."},
		{"2001-12-31", "Corvane has suspended its contract for {ten days=DURATION P10D}, starting {Jan. 1=DATE 2002-01-01}."},
		{"1998-10-26", "More was received on {15-DEC-99=DATE 1999-12-15}."},
	} {
		expect(t, Options{}, c[0], c[1])
	}
}

func TestABlockWithADateIsItsOwnToday(t *testing.T) {
	const reply, quoted = "I paid today. ", "We met yesterday."
	doc := &document.Document{Text: reply + quoted, Date: wednesday, Blocks: []document.Block{
		{Span: document.Span{End: len(reply)}},
		{Span: document.Span{Start: len(reply), End: len(reply + quoted)}, Date: "2024-03-01T09:00-05:00"},
	}}
	Annotate(doc, segment.Split(doc.Text), nil)
	if got := marked(doc); got != "I paid {today=DATE 2024-05-15}. We met {yesterday=DATE 2024-02-29}." {
		t.Error(got)
	}
}
