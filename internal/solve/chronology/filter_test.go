package chronology

import (
	"strings"
	"testing"

	"thence/document"
	"thence/internal/read/timex"
)

func shown(doc *document.Document, f Filter) string {
	f.Least = document.Minor
	var words []string
	for _, l := range f.View(lined(doc)).Lines {
		words = append(words, l.Sources[0].Event.Text)
	}
	return strings.Join(words, " ")
}

// told makes a document in which each clause is the summary of its word with a *.
func told(text string) *document.Document {
	var events []string
	for clause := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' || r == ';' }) {
		if _, rest, ok := strings.Cut(clause, "*"); ok {
			events = append(events, strings.Fields(rest)[0]+"|"+strings.ReplaceAll(clause, "*", ""))
		}
	}
	return build(strings.ReplaceAll(text, "*", ""), events...)
}

func TestAbout(t *testing.T) {
	for _, c := range [][3]string{
		{"zoe hart", "Police *arrested Zoë Hart. Hart's car *burned. A dog *barked. Zoë *wept.", "arrested burned wept"},
		{"Marta Kowalska", "Marta Kowalska *sued. Jan Kowalska *testified. Ms Kowalska *won.", "sued won"},
		{"Kowalska", "Marta Kowalska *sued. Jan Kowalska *testified.", "sued testified"},
		{"Hart", "Hartley *left. The chart *fell.", ""},
		{"will", "Then Will *left. It will *rain.", "left"},
		{"Brightwell Ltd", "Brightwell *paid. Acme Ltd *closed.", "paid"},
		{"connection pool", "The Connection Pool *filled. The pool *closed.", "filled"},
		{"New York", "New York *voted. York *flooded.", "voted"},
		{"Ann", "Ann *left; Bob *came.", "left"},
		{"Brightwell", "Ms Lee *sued. Brightwell *paid. She *left.", "paid"},
	} {
		if got := shown(told(c[1]), Filter{About: []string{c[0]}}); got != c[2] {
			t.Errorf("about %s in %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestAboutGoesByTheNameThatALineHasForAPronoun(t *testing.T) {
	doc := build("Ann Lee met Eva Roth. She sued. She wept. I paid.", "met|Ann Lee met Eva Roth", "sued|Eva Roth sued", "wept|Lee wept", "paid|I paid")
	doc.Blocks = []document.Block{{Kind: document.Paragraph, Span: document.Span{End: len(doc.Text)}, Speaker: "Tom Vane"}}
	for name, want := range map[string]string{"Ann Lee": "met wept", "Eva Roth": "met sued", "Vane": "paid"} {
		if got := shown(doc, Filter{About: []string{name}}); got != want {
			t.Errorf("about %s: got %q, want %q", name, got, want)
		}
	}
}

func TestFromAndTo(t *testing.T) {
	doc := build("served fell rose left", "served|He served|2020-01-05", "fell|It fell|2021-03-01", "rose|It rose", "left|He left|2023-06-30")
	doc.Events[0].SetEnds(document.ParseWindow("2021-01-01", "2021-12-31"))
	for _, c := range [][3]string{
		{"2021-06", "2021-06", "served rose"},
		{"2022", "", "rose left"},
		{"", "2020", "served"},
		{"2023-06-30T12:00+02:00", "2023-06-30", "rose left"},
		{"2023-07", "", ""},
	} {
		var f Filter
		f.From, _ = timex.Bounds(c[0])
		f.To, _ = timex.Bounds(c[1])
		if got := shown(doc, f); got != c[2] {
			t.Errorf("from %q to %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestALimitIsReadAsAPinIs(t *testing.T) {
	for typed, want := range map[string]string{"July 2024": "2024-07", "summer 2024": "2024-SU", "the 1990s": "199", "7/2024": "2024-07", "2024": "2024", "3 May 2024": "2024-05-03", "2024-07-31 09:15": "2024-07-31T09:15"} {
		f, err := NewFilter("", nil, typed, "", "")
		if limit, _ := timex.Bounds(want); err != nil || f.From != limit {
			t.Errorf("%s: got %v, error %v", typed, f.From, err)
		}
	}
}
