package ask

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/model/form"
	"thence/internal/read/timex"
)

// A token is a word of a question.
type token struct {
	document.Word
	term
	time *document.Time // that it is part of, read without a date of writing

	isPassive bool
}

// spelled returns a word that the question did not have.
func spelled(text string) token {
	w := document.Word{Text: text}
	return token{Word: w, term: newTerm(w)}
}

// isName reports whether w is part of a proper name. An abbreviation may be another word for anything.
func (w token) isName() bool {
	return w.POS == "PROPN" && w.time == nil && w.Text != w.lower && w.Text != strings.ToUpper(w.Text)
}

// isContent reports whether w can tell one event from another.
func (w token) isContent() bool {
	return lexicon.List("NOUN PROPN VERB ADJ NUM X").Has(w.POS) && !w.is(lexicon.Occurring) && !w.is(lexicon.Vague) && !w.is(lexicon.Auxiliaries)
}

// A phrase is a run of a question's words.
type phrase []token

var contractions = map[string]string{"wo": "will", "'ll": "will", "’ll": "will", "ca": "can", "n’t": "not", "did": "do"}

func (o Options) tokens(question string, words document.Sentence) phrase {
	asked := &document.Document{Text: question}
	if len(words) > 0 {
		timex.Options{Order: o.DateOrder, Style: timex.News}.Annotate(asked, []document.Sentence{words}, nil)
	}
	var p phrase
	for n, w := range words {
		if !form.IsWord(w.Text) {
			continue
		}
		if lemma, ok := contractions[strings.ToLower(w.Text)]; ok {
			w.Lemma = lemma
		}
		next := token{Word: w, term: newTerm(w)}
		next.isPassive = w.Tag != "VBG" && slices.ContainsFunc(words[:n], func(aux document.Word) bool { return aux.Lemma == "be" })
		if i := slices.IndexFunc(asked.Times, func(at document.Time) bool { return at.Overlaps(w.Span) && !strings.HasSuffix(at.Value, "_REF") }); i >= 0 {
			next.time = &asked.Times[i]
		}
		p = append(p, next)
	}
	return p
}

// at reports whether there is a word i, and it is in the list.
func (p phrase) at(i int, l lexicon.List) bool { return i >= 0 && i < len(p) && p[i].is(l) }

func (p phrase) index(l lexicon.List) int {
	return slices.IndexFunc(p, func(w token) bool { return w.is(l) })
}

func (p phrase) has(l lexicon.List) bool { return p.index(l) >= 0 }

// without returns the words that are in none of the lists.
func (p phrase) without(lists ...lexicon.List) phrase {
	return slices.DeleteFunc(slices.Clone(p), func(w token) bool { return slices.ContainsFunc(lists, w.is) })
}

func (p phrase) content() phrase {
	return slices.DeleteFunc(slices.Clone(p), func(w token) bool { return !w.isContent() })
}

func (p phrase) words() []document.Word {
	words := make([]document.Word, len(p))
	for i, w := range p {
		words[i] = w.Word
	}
	return words
}

func (p phrase) texts() []string {
	texts := make([]string, len(p))
	for i, w := range p {
		texts[i] = w.Text
	}
	return texts
}

func (p phrase) terms() []term { return termsOf(p.words()) }

// date returns the date or time of day that p consists of, if it does.
func (p phrase) date() *document.Time {
	var at *document.Time
	for _, w := range p {
		switch {
		case w.time != nil && (w.time.Type == document.Date || w.time.Type == document.TimeOfDay):
			at = w.time
		case w.isContent() && !w.is("year month day"):
			return nil
		}
	}
	return at
}

// String spells p as it was typed, but for the words that were left out.
func (p phrase) String() string {
	var b strings.Builder
	for i, w := range p {
		if i > 0 && w.Start > p[i-1].End {
			b.WriteByte(' ')
		}
		b.WriteString(w.Text)
	}
	return b.String()
}
