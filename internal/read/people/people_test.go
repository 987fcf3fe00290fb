package people

import (
	"fmt"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/english/segment"
)

func listed(doc *document.Document, references ...Reference) string {
	doc.Sentences = segment.Split(doc.Text)
	Find(doc, references)
	var all []string
	for _, e := range doc.Entities {
		var mentions []string
		for _, m := range e.Mentions {
			mentions = append(mentions, doc.Text[m.Start:m.End])
		}
		all = append(all, fmt.Sprintf("%s%s: %s", e.Name, map[bool]string{true: "*"}[e.Person], strings.Join(mentions, ", ")))
	}
	return strings.Join(all, "; ")
}

func TestNamesOfOneEntity(t *testing.T) {
	for text, want := range map[string]string{
		"Ms Kowalska sued. Marta Kowalska won, and Marta's son left.": "Marta Kowalska*: Ms Kowalska, Marta Kowalska, Marta",
		"Marta Kowalska sued Jan Kowalska. Kowalska won.":             "Marta Kowalska: Marta Kowalska; Jan Kowalska: Jan Kowalska; Kowalska: Kowalska",
		"Mr Lee met Mrs Lee.":        "Lee*: Mr Lee; Lee*: Mrs Lee",
		"He left New York for York.": "New York: New York; York: York",
		"Brightwell Ltd paid. Costs rose, as costs do. Brightwell folded.": "Brightwell Ltd: Brightwell Ltd, Brightwell",
		"Zoë Hart-Lee came. ZOE left.":                                     "Zoë Hart-Lee: Zoë Hart-Lee, ZOE",
		"":                                                                 "",
	} {
		if got := listed(&document.Document{Text: text}); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPronounsAndWriters(t *testing.T) {
	const text = "Roth called. She sued my firm, and I paid."
	doc := &document.Document{Text: text, Blocks: []document.Block{{Kind: document.Paragraph, Span: document.Span{End: len(text)}, Speaker: "Tom Vane"}}}
	got := listed(doc, Reference{Word: document.Span{Start: 13, End: 16}, Name: document.Span{End: 4}})
	if want := "Roth*: Roth, She; Tom Vane*: my, I"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
