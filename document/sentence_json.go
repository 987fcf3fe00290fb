package document

import (
	"strconv"
	"strings"

	"thence/internal/schema"
)

// shape gives each word as its length, and what lies between two as that many
// spaces, or as a comma if nothing does: "He didn't go." is "2 3,3 2,1".
func (s Sentence) shape(at func(int) int) schema.Sentence {
	var words []byte
	for i, w := range s {
		if i > 0 && w.Start == s[i-1].End {
			words = append(words, ',')
		} else if i > 0 {
			words = append(words, strings.Repeat(" ", at(w.Start)-at(s[i-1].End))...)
		}
		words = strconv.AppendInt(words, int64(at(w.End)-at(w.Start)), 10)
	}
	return schema.Sentence{Start: at(s.Span().Start), End: at(s.Span().End), Words: string(words)}
}

func (r *reader) sentence(in schema.Sentence, text string) (s Sentence) {
	at := in.Start - 1
	for touching := range strings.SplitSeq(in.Words, " ") {
		if at++; touching == "" {
			continue
		}
		for digits := range strings.SplitSeq(touching, ",") {
			length, err := strconv.Atoi(digits)
			if span := r.span("a sentence", at, at+length); err == nil && length > 0 && r.err == nil {
				s, at = append(s, Word{Span: span, Text: text[span.Start:span.End]}), at+length
			}
		}
	}
	if s == nil || at != in.End || in.Start < r.sentencesEnd {
		r.fail("the sentence at %d must follow the one before, and its words must fill it", in.Start)
	}
	r.sentencesEnd = in.End
	return s
}
