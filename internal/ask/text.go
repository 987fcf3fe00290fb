package ask

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/model/match"
	"thence/internal/read/timex"
)

const passageSentences = 4

// A Text is one or more analysed documents, ready for questions. It is for one goroutine.
type Text struct {
	doc   *document.Document // several are joined into one
	parts []part
	opts  Options
	// isPassage says that the text is so short that a Reader reads it whole. A
	// list may then be about any of its words, and not only its happenings.
	isPassage bool

	sentences  []document.Sentence
	terms      [][]term        // of each sentence that has been looked at
	vocabulary map[string]bool // of roots, once it has been needed
	capitals   []string        // the words that have one, likewise
	events     []*event        // in the order of the timeline
	byID       map[string]*event
	inSentence [][]*event
	happenings []*event // as the index numbers them, each by its lead
	index      *match.Index
	network    *network
}

// An event is a document's event, with its places in the text and the timeline.
type event struct {
	*document.Event
	index          int // in the document's Events
	rank           int // of its group in the timeline
	sentence, word int
	term           term
	lead           *event         // the mention of its happening that a line tells, or else the first
	lines          []int          // those of the document's Lines that tell it
	window         timex.Interval // in which it starts; an end that is open is zero
	when           document.When
	conflicts      []document.Conflict // among the sources of its line
	summaryTerms   []term              // once they have been needed
}

func (e *event) isReal() bool {
	return e.Status != document.Negated && e.Status != document.Hypothetical
}

func (e *event) isDated() bool { return !e.window.Start.IsZero() && !e.window.End.IsZero() }

// isListed reports whether the chronology shows e by default.
func (e *event) isListed() bool { return e.Worth == document.Key || e.Worth == document.Notable }

func (e *event) hasStarted() bool {
	return e.Status == document.Happened || e.Status == document.Ongoing
}

// own returns the event's word and those of its summary.
func (e *event) own() []term {
	if e.summaryTerms == nil {
		e.summaryTerms = append(termsOf(slices.Concat(segment.Split(e.Summary)...)), e.term)
	}
	return e.summaryTerms
}

// NewText takes documents that have been analysed, and changes none. Several
// are asked as their merged chronology.
func NewText(opts Options, docs ...*document.Document) *Text {
	doc, parts := join(docs, opts.Merger)
	t := &Text{
		doc: doc, parts: parts, opts: opts, sentences: doc.Sentences, byID: map[string]*event{}, network: newNetwork(doc),
		isPassage: len(doc.Sentences) <= passageSentences && len(parts) == 1,
		terms:     make([][]term, len(doc.Sentences)), inSentence: make([][]*event, len(doc.Sentences)),
	}
	for i := range t.sentences {
		if t.isPassage {
			t.parse(i)
		}
	}
	all := make([]*event, len(doc.Events))
	for i := range doc.Events {
		all[i] = t.newEvent(i)
	}
	mentions, candidates := Happenings(doc)
	for _, own := range mentions {
		t.happenings = append(t.happenings, all[own[0]])
		for _, i := range own {
			all[i].lead = all[own[0]]
		}
	}
	t.index = opts.Matcher.Index(candidates)
	for i, l := range doc.Lines {
		for _, source := range l.Sources {
			if e := t.byID[parts[source.Index].prefix+source.Event.ID]; e != nil && e.Worth != "" {
				if e.lines = append(e.lines, i); len(e.lines) == 1 {
					e.when, e.conflicts = l.When, l.Conflicts
				}
			}
		}
	}
	for rank, group := range doc.Timeline {
		first := len(t.events)
		for _, id := range group {
			t.byID[id].rank, t.events = rank, append(t.events, t.byID[id])
		}
		slices.SortFunc(t.events[first:], compare)
	}
	return t
}

// compare orders events as the chronology does.
func compare(a, b *event) int { return choose(a.rank != b.rank, a.rank-b.rank, a.index-b.index) }

func (t *Text) newEvent(i int) *event {
	e := &event{Event: &t.doc.Events[i], index: i}
	at := syntax.Locate(t.sentences, e.Span)
	e.sentence, e.word = at.Sentence, at.Head(t.sentences[at.Sentence])
	p, own := t.parts[t.partAt(e.Start)], *e.Event
	own.Start -= p.start
	e.term, e.when = newTerm(t.head(e)), p.doc.When(own)
	e.window = t.network.instants(e.Starts.When())
	t.byID[e.ID], t.inSentence[e.sentence] = e, append(t.inSentence[e.sentence], e)
	return e
}

// parse returns a sentence with its tree.
func (t *Text) parse(sentence int) document.Sentence {
	s := t.sentences[sentence]
	if s[0].POS == "" && t.opts.Parse != nil {
		t.opts.Parse(s)
	}
	return s
}

func (t *Text) termsIn(sentence int) []term {
	if t.terms[sentence] == nil {
		t.terms[sentence] = termsOf(t.sentences[sentence])
	}
	return t.terms[sentence]
}

// hasTerm reports whether the text has any form of w.
func (t *Text) hasTerm(w token) bool {
	if t.vocabulary == nil {
		t.vocabulary = map[string]bool{}
		seen := map[string]bool{}
		for _, s := range t.sentences {
			for _, word := range s {
				if !seen[word.Text] {
					seen[word.Text], t.vocabulary[newTerm(word).root] = true, true
					if word.Text != strings.ToLower(word.Text) {
						t.capitals = append(t.capitals, word.Text)
					}
				}
			}
		}
	}
	return t.vocabulary[w.root]
}

func (t *Text) head(e *event) document.Word { return t.sentences[e.sentence][e.word] }

// dependents returns the words that hang on e by one of the relations.
func (t *Text) dependents(e *event, relations lexicon.List) []term {
	var terms []term
	for i, w := range t.parse(e.sentence) {
		if w.Head == e.word && relations.Has(w.Rel) {
			terms = append(terms, t.termsIn(e.sentence)[i])
		}
	}
	return terms
}

// governor returns the nearest event at or above a word in the parse, if any.
func (t *Text) governor(sentence, word int) *event {
	s := t.parse(sentence)
	for range s {
		if word == document.Root {
			break
		}
		if i := slices.IndexFunc(t.inSentence[sentence], func(e *event) bool { return e.word == word }); i >= 0 {
			return t.inSentence[sentence][i]
		}
		word = s[word].Head
	}
	return nil
}

// hasMarker reports whether one of the markers hangs on a word.
func (t *Text) hasMarker(sentence, word int, markers lexicon.List) bool {
	return slices.ContainsFunc(t.parse(sentence), func(w document.Word) bool { return w.Head == word && markers.Has(strings.ToLower(w.Text)) })
}
