package ask

import (
	"slices"
	"strings"
	"unicode"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/read/timex"
)

// A Text is an analysed document, ready for questions.
type Text struct {
	doc       *document.Document
	sentences []document.Sentence
	opts      Options

	terms      [][]term        // of each sentence's words
	vocabulary map[string]bool // every term's spelling and stem
	events     []*event        // in the order of the timeline
	byID       map[string]*event
	inSentence [][]*event
	network    *network
}

// An event is a document's event, with its places in the text and the timeline.
type event struct {
	*document.Event
	index          int // in the document's Events
	rank           int // of its group in the timeline
	sentence, word int
	first          *event         // its first mention, which may be itself
	window         timex.Interval // in which it starts; an end that is open is zero
	when           document.When
	hasLine        bool   // the default chronology shows it
	names          []term // its own words, and "rollback" for "rolled back"
	own            []term // the words of its summary
	implied        []term // those that a pronoun there may stand for
}

func (e *event) isReal() bool {
	return e.Status != document.Negated && e.Status != document.Hypothetical
}

func (e *event) isDated() bool { return !e.window.Start.IsZero() && !e.window.End.IsZero() }

func (e *event) hasStarted() bool {
	return e.Status == document.Happened || e.Status == document.Ongoing
}

// NewText takes a document that has been analysed.
func NewText(doc *document.Document, opts Options) *Text {
	sentences := doc.Sentences
	t := &Text{
		doc: doc, sentences: sentences, opts: opts, vocabulary: map[string]bool{}, byID: map[string]*event{}, network: newNetwork(doc),
		terms: make([][]term, len(sentences)), inSentence: make([][]*event, len(sentences)),
	}
	for i, s := range sentences {
		for _, w := range s {
			term := newTerm(w)
			t.terms[i] = append(t.terms[i], term)
			t.vocabulary[term.lower], t.vocabulary[term.stem] = true, true
		}
	}
	antecedents := t.antecedents()
	for i := range doc.Events {
		at := syntax.Locate(sentences, doc.Events[i].Span)
		e := &event{Event: &doc.Events[i], index: i, sentence: at.Sentence, word: at.Head(sentences[at.Sentence])}
		e.first, e.names, e.own = e, t.names(e, at), t.ownTerms(e)
		if slices.ContainsFunc(e.own, func(w term) bool { return w.is("he she they him her his their it") }) {
			e.implied = antecedents[e.sentence]
		}
		earliest, _ := t.network.bounds(e.Earliest)
		latest, _ := t.network.bounds(e.Latest)
		e.window = timex.Interval{Start: earliest.Start, End: latest.End, Clock: earliest.Clock && latest.Clock}
		e.when, e.hasLine = doc.When(*e.Event), e.Worth == document.Key || e.Worth == document.Notable
		if earlier := t.byID[e.SameAs]; earlier != nil {
			e.first = earlier.first
		}
		t.byID[e.ID], t.inSentence[e.sentence] = e, append(t.inSentence[e.sentence], e)
	}
	for rank, group := range doc.Timeline {
		for _, id := range group {
			t.byID[id].rank, t.events = rank, append(t.events, t.byID[id])
		}
	}
	return t
}

func (t *Text) names(e *event, at syntax.Range) []term {
	names := []term{t.term(e)}
	for i, w := range t.sentences[e.sentence] {
		switch {
		case i > e.word && w.Head == e.word && wordList("back out down up off over").has(w.Lemma):
			joined := names[0].base + w.Lemma
			names = append(names, newTerm(document.Word{Text: joined, Lemma: joined}))
		case i != e.word && i >= at.First && i < at.End && wordList("NOUN VERB").has(w.POS):
			names = append(names, t.terms[e.sentence][i])
		}
	}
	return names
}

func (t *Text) ownTerms(e *event) []term {
	own, summary := []term{t.term(e)}, strings.ToLower(e.Summary)
	words := strings.FieldsFunc(summary, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	for _, term := range t.terms[e.sentence] {
		if slices.Contains(words, term.lower) || strings.ContainsAny(term.lower, ".,:-'’") && strings.Contains(summary, term.lower) {
			own = append(own, term)
		}
	}
	return own
}

// antecedents returns, for each sentence, the words that its pronouns may stand
// for: the last main subject that is a noun, the last name, and the
// name that its "he" or "she" first followed.
func (t *Text) antecedents() [][]term {
	all := make([][]term, len(t.sentences))
	var noun, name []term
	bound := map[string][]term{}
	for i := range t.sentences {
		subject, isName := t.argument(i, "nsubj nsubj:pass")
		if subject != nil {
			noun = subject
		}
		if object, isNamed := t.argument(i, "obj"); isName {
			name = subject
		} else if isNamed && subject != nil { // "Police arrested Novak. He ..."
			name = object
		}
		all[i] = slices.Concat(noun, name)
		for _, pronoun := range []string{"he", "she"} {
			if slices.ContainsFunc(t.terms[i], func(w term) bool { return w.lower == pronoun }) {
				if bound[pronoun] == nil {
					bound[pronoun] = name
				}
				all[i] = append(all[i], bound[pronoun]...)
			}
		}
	}
	return all
}

// argument returns the noun that hangs on a sentence's root by one of the
// relations, and whether it is a name.
func (t *Text) argument(sentence int, relations wordList) (noun []term, isName bool) {
	s := t.sentences[sentence]
	head := slices.IndexFunc(s, func(w document.Word) bool {
		return relations.has(w.Rel) && w.POS != "PRON" && w.Head != document.Root && s[w.Head].Head == document.Root
	})
	if head < 0 {
		return nil, false
	}
	for i, w := range s {
		if i == head || w.Head == head && wordList("flat compound").has(w.Rel) {
			noun = append(noun, t.terms[sentence][i])
		}
	}
	return noun, s[head].POS == "PROPN"
}

func (t *Text) term(e *event) term { return t.terms[e.sentence][e.word] }

func (t *Text) head(e *event) document.Word { return t.sentences[e.sentence][e.word] }

// dependents returns the words that hang on e by one of the relations.
func (t *Text) dependents(e *event, relations wordList) []term {
	var terms []term
	for i, w := range t.sentences[e.sentence] {
		if w.Head == e.word && relations.has(w.Rel) {
			terms = append(terms, t.terms[e.sentence][i])
		}
	}
	return terms
}
