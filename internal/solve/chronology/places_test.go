package chronology

import (
	"strings"
	"testing"

	"thence/document"
)

func TestPlacesAreThoseOfTheFile(t *testing.T) {
	const text = "Log\n\nOne\ntwo\n\nThree\n\nNote"
	blocks := func(places ...[2]int) []document.Block {
		all := []document.Block{
			{Kind: document.Heading, Span: document.Span{End: 3}}, {Kind: document.Paragraph, Span: document.Span{Start: 5, End: 12}},
			{Kind: document.TableRow, Span: document.Span{Start: 14, End: 19}}, {Kind: document.Footnote, Span: document.Span{Start: 21, End: 25}},
		}
		for i, p := range places {
			all[i].Page, all[i].Line = p[0], p[1]
		}
		return all
	}
	for want, doc := range map[string]document.Document{
		"line 1, line 3, line 4, line 6, line 8":              {},
		"line 5, line 9, line 10, line 20, line 30":           {Blocks: blocks([2]int{0, 5}, [2]int{0, 9}, [2]int{0, 20}, [2]int{0, 30})},
		"“Log”, “Log” ¶ 1, “Log” ¶ 1, “Log” ¶ 2, “Notes” ¶ 1": {Blocks: blocks()},
		"p. 1, p. 1, p. 2, p. 2, p. 1":                        {Pages: []int{0, 9}, Blocks: blocks([2]int{1}, [2]int{1}, [2]int{2}, [2]int{1})},
	} {
		doc.Text = text
		var got []string
		for _, word := range strings.Fields(text) {
			got = append(got, NewPlaces(&doc).At(strings.Index(text, word)).Cite())
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
