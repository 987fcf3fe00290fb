package layout

import (
	"slices"
	"strings"

	"thence/document"
)

var (
	noteMark  = pattern(`^\[\d{1,3}\] `)
	authority = pattern(`\sv\.?\s|§|\b(?:[Ii]d|[Ii]bid)\.|\bsupra\b`)
	// explanation is what a citation says of its authority in brackets.
	explanation = pattern(`\((?:[a-z]+ing\b[^()]*|same|per curiam|en banc|emphasis \w+)\)`)
)

// citingWords are the only ones in lower case that a bare citation has.
var citingWords = strings.Fields("v see also but generally cf e.g id ibid supra at n p pp para paras no nos of the and for in re ex rel parte et al seq cert denied aff'd rev'd")

// findCitations takes the footnotes that only cite an authority.
func (s *sheet) findCitations() {
	for i := 0; i < len(s.lines); i++ {
		host, last := s.doc.BlockAt(s.lines[i].Start), i
		if !s.isFree(i) || host.Kind != document.Footnote && !noteMark().MatchString(s.text(i)) {
			continue
		}
		for s.isFree(last+1) && !noteMark().MatchString(s.text(last+1)) && s.doc.BlockAt(s.lines[last+1].Start) == host {
			last++
		}
		if isCitation(s.doc.Text[s.lines[i].Start:s.lines[last].End]) {
			s.take(i, last, document.Block{Kind: document.Furniture})
		}
		i = last
	}
}

func isCitation(text string) bool {
	return authority().MatchString(text) && !slices.ContainsFunc(strings.Fields(explanation().ReplaceAllString(text, "")), func(word string) bool {
		word = strings.Trim(word, ".,;:()[]")
		return word != "" && startsLower(word) && !slices.Contains(citingWords, word)
	})
}
