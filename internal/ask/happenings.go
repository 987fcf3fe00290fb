package ask

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/model/match"
)

// Happenings returns what a phrase can mean in doc, which has its sentences: for
// each happening the indexes of its events, first the one that its line tells,
// and the words by which a matcher knows it.
func Happenings(doc *document.Document) (mentions [][]int, candidates []match.Candidate) {
	numbers := map[string]int{}
	for i, e := range doc.Events {
		n, isRepeat := numbers[e.SameAs]
		if !isRepeat {
			n, mentions = len(mentions), append(mentions, nil)
		}
		numbers[e.ID], mentions[n] = n, append(mentions[n], i)
		if own := mentions[n]; e.Worth != "" && doc.Events[own[0]].Worth == "" {
			own[0], own[len(own)-1] = i, own[0]
		}
	}
	words := make([][]string, len(doc.Sentences))
	for i, s := range doc.Sentences {
		words[i] = Words(s)
	}
	for _, own := range mentions {
		candidates = append(candidates, candidate(doc, words, own))
	}
	return mentions, candidates
}

func candidate(doc *document.Document, words [][]string, mentions []int) (c match.Candidate) {
	const mostMentions, reach, longestLine = 4, 5, 30
	lead := doc.Events[mentions[0]]
	c.Line = Words(slices.Concat(segment.Split(lead.Summary)...))
	c.Line = c.Line[:min(len(c.Line), longestLine)]
	for n, i := range mentions[:min(len(mentions), mostMentions)] {
		at := syntax.Locate(doc.Sentences, doc.Events[i].Span)
		s := doc.Sentences[at.Sentence]
		c.Heads, c.Sentence = append(c.Heads, s[at.First].Text), append(c.Sentence, words[at.Sentence]...)
		c.Near = append(c.Near, Words(s[max(0, at.First-reach):min(len(s), at.End+reach)])...)
		if n == 0 {
			c.Context = slices.Concat(words[max(0, at.Sentence-2):at.Sentence]...)
		}
	}
	is := func(holds bool) float32 { return choose[float32](holds, 1, 0) }
	status := cmp.Or(lead.Status, document.Happened)
	c.Traits = [match.Traits]float32{
		is(lead.Worth == document.Key), is(len(mentions) > 1), float32(min(len(mentions), mostMentions)) / mostMentions,
		float32(lead.Start) / float32(len(doc.Text)), float32(len(c.Line)) / longestLine,
		is(status == document.Future), is(status == document.Ongoing), is(status == document.Negated || status == document.Hypothetical),
	}
	c.Prior = is(lead.Worth == "") * unlinedLogit
	return c
}

// Words returns those that a matcher reads: all but punctuation.
func Words(words []document.Word) (texts []string) {
	for _, w := range words {
		if strings.ContainsFunc(w.Text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
			texts = append(texts, w.Text)
		}
	}
	return texts
}
