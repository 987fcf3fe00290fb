// Package happening reads a document's chronology with the chronicle network:
// which events are worth a line, which mentions are of one happening, what dates
// it, and how its line reads.
//
// It tells the network what the parse, the layout and the time grammar show,
// and turns its scores into verdicts. Training makes the same passes.
package happening

import (
	"slices"
	"sort"
	"strings"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/model/chronicle"
	"thence/internal/nn"
	"thence/internal/nn/kernel"
	"thence/internal/read/anchor"
)

// none is the index of a word, a time or a mention that is not there.
const none = -1

// A Text is all that the network is told of a document.
type Text struct {
	// Doc has its sentences and times, and the tagger's events with the statuses
	// that grammar gives them.
	Doc *document.Document
	// Grammar is what package anchor finds in Doc.
	Grammar anchor.Evidence
	// Lent says that the network serves another model, which is left to judge order as it was trained to.
	Lent bool
	// Last and Middle are those layers of the encoder, with a row for each word
	// from FirstWord on. They need reach only over the passage that is read.
	Last, Middle *nn.Tensor
	FirstWord    int
}

// A Passage is some sentences that the network reads at once. It counts words
// and times from its own start.
type Passage struct {
	text         string
	firstWord    int // in the document
	words        []word
	parse        chronicle.Parse
	times        []time
	names        []name
	last, middle *nn.Tensor
	features     chronicle.Features
}

type word struct {
	*document.Word
	lemma, pos, tag, rel int // as the network's codes
	index, head          int // a root is its own head
	children             []int
	sentence, paragraph  int
	time                 int
	event                *document.Event
	ties                 []anchor.Tie  // with the passage's indexes of times
	counted              bool          // it is said to lie so long before or after another event
	phrase               document.Span // of the count that it is part of: "on day 3"
	quoted, bracketed    bool
	isMark               bool
	square               float32 // of the length of its vector in the middle layer
}

// Passage returns sentences [lo, hi) of the text, whose syntax.Starts are given.
func (x Text) Passage(lo, hi int, starts []int) *Passage {
	part := func(all *nn.Tensor) *nn.Tensor {
		return nn.Constant(starts[hi]-starts[lo], all.Cols, all.Data[(starts[lo]-x.FirstWord)*all.Cols:])
	}
	p := &Passage{text: x.Doc.Text, firstWord: starts[lo], last: part(x.Last), middle: part(x.Middle)}
	p.addWords(x.Doc.Sentences[lo:hi])
	firstTime := p.addTimes(x.Doc)
	p.addEvents(x, firstTime)
	p.addCounts(x.Grammar.CountPhrases)
	p.addNames()
	for w := range p.words {
		p.describeWord(w)
	}
	return p
}

func (p *Passage) addWords(sentences []document.Sentence) {
	p.words = make([]word, 0, syntax.Starts(sentences)[len(sentences)])
	paragraph, quoted, breaks := 0, false, 1
	if slices.ContainsFunc(sentences, func(s document.Sentence) bool { return strings.Contains(p.text[s[0].Start:s[len(s)-1].End], "\n") }) {
		breaks = 2 // In wrapped text a line's end means nothing.
	}
	for s, sentence := range sentences {
		first, depth := len(p.words), 0
		if s > 0 && strings.Count(p.text[p.words[first-1].End:sentence[0].Start], "\n") >= breaks {
			paragraph, quoted = paragraph+1, false
		}
		for i := range sentence {
			w := &sentence[i]
			head := first + i
			if w.Head != document.Root {
				head = first + w.Head
			}
			switch w.Text {
			case `"`, "“", "”":
				quoted = w.Text == "“" || w.Text == `"` && !quoted
			case "(", "[":
				depth++
			case ")", "]":
				depth = max(0, depth-1)
			}
			vector := p.middle.Row(first + i)
			p.words = append(p.words, word{
				Word: w, lemma: chronicle.Code(w.Lemma), pos: chronicle.Code(w.POS), tag: chronicle.Code(w.Tag), rel: chronicle.Code(w.Rel),
				index: first + i, head: head, sentence: s, paragraph: paragraph, time: none, quoted: quoted, bracketed: depth > 0,
				isMark: isMark(w.Text), square: kernel.Dot(vector, vector),
			})
			p.parse.Heads, p.parse.Sentence = append(p.parse.Heads, head), append(p.parse.Sentence, s)
		}
		p.parse.Sentences = append(p.parse.Sentences, nn.Run{Lo: first, Hi: len(p.words)})
	}
	for i, w := range p.words {
		if w.head != i {
			p.words[w.head].children = append(p.words[w.head].children, i)
		}
	}
}

func (p *Passage) addCounts(phrases []document.Span) {
	first := sort.Search(len(phrases), func(i int) bool { return phrases[i].Start >= p.span().Start })
	for i := first; i < len(phrases) && phrases[i].Start < p.span().End; i++ {
		run := p.Words(phrases[i])
		for w := run.Lo; w < run.Hi; w++ {
			p.words[w].phrase = phrases[i]
		}
	}
}

func (p *Passage) addEvents(x Text, firstTime int) {
	events, ties := x.Doc.Events, x.Grammar.Ties
	first := sort.Search(len(events), func(i int) bool { return events[i].Start >= p.span().Start })
	ties = ties[sort.Search(len(ties), func(i int) bool { return ties[i].Event >= first }):]
	for e := first; e < len(events) && events[e].Start < p.span().End; e++ {
		w := &p.words[p.Head(events[e].Span)]
		w.event, w.counted = &events[e], x.Grammar.Counted[e]
		for ; len(ties) > 0 && ties[0].Event == e; ties = ties[1:] {
			tie := ties[0]
			if tie.Time -= firstTime; tie.Time >= 0 && tie.Time < p.writing() {
				w.ties = append(w.ties, tie)
				p.times[tie.Time].tied = append(p.times[tie.Time].tied, w.index)
			}
		}
	}
}

func (p *Passage) span() document.Span { return p.words[0].Cover(p.words[len(p.words)-1].Span) }

// Len is the number of words.
func (p *Passage) Len() int { return len(p.words) }

// Word returns the word with the given index.
func (p *Passage) Word(w int) document.Word { return *p.words[w].Word }

// Words returns those that span overlaps, or else the next one.
func (p *Passage) Words(span document.Span) nn.Run {
	lo := sort.Search(len(p.words)-1, func(w int) bool { return p.words[w].End > span.Start })
	hi := lo + 1
	for hi < len(p.words) && p.words[hi].Start < span.End {
		hi++
	}
	return nn.Run{Lo: lo, Hi: hi}
}

// Head returns the word of a span that the others hang on.
func (p *Passage) Head(span document.Span) int {
	words, best := p.Words(span), none
	for w := words.Lo; w < words.Hi; w++ {
		head := p.words[w].head
		if outer := head == w || head < words.Lo || head >= words.Hi; outer && (best == none || len(p.words[w].children) > len(p.words[best].children)) {
			best = w
		}
	}
	return max(best, words.Lo)
}

func (p *Passage) sentenceOf(w int) nn.Run { return p.parse.Sentences[p.words[w].sentence] }

// child returns the first dependent of w whose relation starts so.
func (p *Passage) child(w int, rel string) int {
	for _, c := range p.words[w].children {
		if strings.HasPrefix(p.words[c].Rel, rel) {
			return c
		}
	}
	return none
}

// childLemma is the code of that dependent's lemma, or 0.
func (p *Passage) childLemma(w int, rel string) int {
	if c := p.child(w, rel); c != none {
		return p.words[c].lemma
	}
	return 0
}

func (p *Passage) describeWord(i int) {
	f, w, sentence := &p.features, &p.words[i], p.sentenceOf(i)
	f.Next()
	f.Add("pos", w.pos)
	f.Add("tag", w.tag)
	f.Add("rel", w.rel)
	f.Add("head", p.words[w.head].pos, chronicle.Flag(p.words[w.head].event != nil))
	f.Add("marks", chronicle.Flag(w.quoted), chronicle.Flag(w.bracketed), chronicle.Flag(isCapitalised(w.Text)))
	f.Add("sentence", chronicle.Bucket(sentence.Hi-sentence.Lo), chronicle.Flag(p.words[sentence.Hi-1].Tag == "."))
	if w.time != none {
		f.Add("time", chronicle.Code(p.times[w.time].Type), p.times[w.time].grain())
	}
	if w.event != nil {
		f.Add("class", chronicle.Code(w.event.Class))
		f.Add("status", chronicle.Code(w.event.Status))
		f.Add("counted", chronicle.Flag(w.counted))
	}
	for _, tie := range w.ties {
		f.Add("tie", int(tie.Kind), int(tie.Source), int(10*tie.Confidence))
	}
}
