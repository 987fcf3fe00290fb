package document

// A Sentence is one or more words in text order.
type Sentence []Word

// Span returns the bytes from the first word to the last.
func (s Sentence) Span() Span {
	return Span{s[0].Start, s[len(s)-1].End}
}

// A Word is a syntactic word as in Universal Dependencies: "didn't" is two.
type Word struct {
	Span
	Text  string
	Lemma string // in lower case
	POS   string // universal part of speech, such as "VERB"
	Tag   string // Penn Treebank tag, such as "VBD"
	Head  int    // index in the sentence, or Root
	Rel   string // relation to the head, with its subtype, such as "nsubj:pass"
}

// Root is the Head of the one word in a sentence that depends on no other.
const Root = -1
