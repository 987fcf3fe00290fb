package anchor

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/read/timex"
)

// none is the index of a word, event or time that is not there.
const none = -1

// maxClimb bounds every walk up a tree, which keeps the cost linear.
const maxClimb = 6

// A word is a document.Word whose links are indexes into the whole text.
type word struct {
	*document.Word
	lower       string
	rel         string // without its subtype
	sentence    int
	head        int
	children    []int
	event, time int // the event that it heads, and the time that it is part of
}

// A phrase is the words [first, end) and the one that heads them.
type phrase struct{ first, end, head int }

// A shift is how far the text moves an event from the date of what surrounds it.
type shift int

const (
	unshifted shift = iota
	soon            // "later", "an hour after the vote"
	away            // "earlier", "two days later"
)

// A reader holds one document and the evidence found so far.
type reader struct {
	doc       *document.Document
	writing   timex.Interval // zero if unknown
	words     []word
	sentences []phrase
	events    []int // the head word of each event
	times     []phrase
	mains     [][]int // for each sentence, the events of its main clauses

	diary    bool    // dated headings divide the text, so "will" may speak of the past
	spent    []bool  // times that are explained already
	shifts   []shift // of each event
	ties     [][]Tie
	again    []Tie
	links    []Link
	ends     []End
	together [][2]int
	referent Referent
}

func newReader(doc *document.Document, sentences []document.Sentence, referent Referent) *reader {
	r := &reader{
		doc:      doc,
		referent: referent,
		spent:    make([]bool, len(doc.Times)),
		shifts:   make([]shift, len(doc.Events)),
		ties:     make([][]Tie, len(doc.Events)),
	}
	r.writing, _ = timex.Bounds(doc.Date)
	r.addWords(sentences)
	for i, t := range doc.Times {
		p := r.phrase(syntax.Locate(sentences, t.Span))
		r.times = append(r.times, p)
		for w := p.first; w < p.end; w++ {
			r.words[w].time = i
		}
	}
	for i, e := range doc.Events {
		head := r.phrase(syntax.Locate(sentences, e.Span)).head
		r.events = append(r.events, head)
		r.words[head].event = i
	}
	r.findMainEvents()
	return r
}

func (r *reader) addWords(sentences []document.Sentence) {
	total := 0
	for _, s := range sentences {
		total += len(s)
	}
	r.words = make([]word, 0, total)
	for i, s := range sentences {
		first := len(r.words)
		r.sentences = append(r.sentences, phrase{first: first, end: first + len(s)})
		for j := range s {
			w := word{Word: &s[j], lower: strings.ToLower(s[j].Text), sentence: i, head: none, event: none, time: none}
			w.rel, _, _ = strings.Cut(w.Rel, ":")
			if w.Head >= 0 && w.Head < len(s) && w.Head != j {
				w.head = first + w.Head
			}
			r.words = append(r.words, w)
		}
	}
	for i, w := range r.words {
		if w.head != none {
			r.words[w.head].children = append(r.words[w.head].children, i)
		}
	}
}

// phrase finds the head of a range: its first content word that depends on a
// word outside, or failing that its last word that does.
func (r *reader) phrase(at syntax.Range) phrase {
	offset := r.sentences[at.Sentence].first
	p := phrase{first: offset + at.First, end: offset + at.End, head: none}
	for i := p.first; i < p.end; i++ {
		w := r.words[i]
		if w.head >= p.first && w.head < p.end {
			continue
		}
		if p.head == none || !r.isContent(p.head) {
			p.head = i
		}
	}
	p.head = max(p.head, p.first)
	return p
}

func (r *reader) isContent(w int) bool {
	return !oneOf(r.words[w].rel, "case", "det", "punct", "mark", "aux", "cc", "nummod", "amod", "compound")
}

func (r *reader) findMainEvents() {
	r.mains = make([][]int, len(r.sentences))
	for e, w := range r.events {
		if s := r.words[w].sentence; r.isMain(w) {
			r.mains[s] = append(r.mains[s], e)
		}
	}
	for e, w := range r.events {
		if s := r.words[w].sentence; len(r.mains[s]) == 0 && r.words[w].rel != "acl" {
			r.mains[s] = []int{e}
		}
	}
}

// isMain reports whether w is the topmost event of a main clause.
func (r *reader) isMain(w int) bool {
	for range maxClimb {
		at := r.words[w]
		if at.head == none {
			return true
		}
		if r.words[at.head].event != none || oneOf(at.rel, "acl", "advcl", "nmod", "obl", "amod") {
			return false
		}
		w = at.head
	}
	return false
}

// lowerAt returns the word at i in lower case, if it is in the sentence of w.
func (r *reader) lowerAt(w, i int) string {
	if i < 0 || i >= len(r.words) || r.words[i].sentence != r.words[w].sentence {
		return ""
	}
	return r.words[i].lower
}

// maxChildren bounds a look through one word's dependents. Only a long list
// has more, and its items come after the words that we look for.
const maxChildren = 16

// child returns the first dependent of w that passes the test.
func (r *reader) child(w int, test func(word) bool) int {
	children := r.words[w].children
	for _, c := range children[:min(len(children), maxChildren)] {
		if test(r.words[c]) {
			return c
		}
	}
	return none
}

// has reports whether w has a dependent with the relation and one of the forms.
func (r *reader) has(w int, rel string, forms ...string) bool {
	return r.child(w, func(c word) bool { return c.rel == rel && oneOf(c.lower, forms...) }) != none
}

// eventChild returns the event that depends on w by the first relation that has one.
func (r *reader) eventChild(w int, rels ...string) int {
	for _, rel := range rels {
		if c := r.child(w, func(c word) bool { return c.rel == rel && c.event != none }); c != none {
			return r.words[c].event
		}
	}
	return none
}

// eventOf returns the event that w stands for: its own or, as in "the fire took
// place" or "began to burn", that of a dependent.
func (r *reader) eventOf(w int) int {
	if e := r.words[w].event; e != none || r.isNoun(w) && r.child(w, isCopula) == none {
		return e
	}
	return r.eventChild(w, "cop", "xcomp", "obj", "nsubj", "aux")
}

func (r *reader) isNoun(w int) bool {
	return oneOf(r.words[w].POS, "NOUN", "PROPN", "PRON", "NUM", "SYM")
}

func (r *reader) isPastPerfect(w int) bool { return r.has(w, "aux", "had", "'d", "’d") }

func isCopula(w word) bool { return w.rel == "cop" }

func oneOf(s string, list ...string) bool { return slices.Contains(list, s) }

// subjectOf returns the subject of a verb, or of the first in its list.
func (r *reader) subjectOf(verb int) int {
	subject := r.child(verb, isSubject)
	if at := r.words[verb]; subject == none && at.rel == "conj" && at.head != none {
		return r.child(at.head, isSubject)
	}
	return subject
}

func isSubject(w word) bool { return w.rel == "nsubj" }
