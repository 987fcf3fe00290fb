package chronology

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/read/people"
)

// A roll tells which of a document's Entities a line speaks of, by their indexes.
type roll struct {
	doc      *document.Document
	names    []people.Name
	byWord   map[string][]int
	mentions []mention // in text order
	sexes    []sex     // by entity
}

type mention struct {
	document.Span
	entity int
}

type sex int

const (
	unknownSex sex = iota
	male
	female
)

func sexOf(word string) sex {
	switch {
	case lexicon.OfAMan.Has(word):
		return male
	case lexicon.OfAWoman.Has(word):
		return female
	}
	return unknownSex
}

func newRoll(doc *document.Document) *roll {
	r := &roll{doc: doc, byWord: map[string][]int{}, sexes: make([]sex, len(doc.Entities))}
	for i, e := range doc.Entities {
		r.names = append(r.names, people.ParseName(e.Name))
		for _, w := range r.names[i].Words {
			r.byWord[w] = append(r.byWord[w], i)
		}
		for _, m := range e.Mentions {
			first, _, _ := strings.Cut(doc.Text[m.Start:m.End], " ")
			r.mentions, r.sexes[i] = append(r.mentions, mention{m, i}), cmp.Or(r.sexes[i], sexOf(strings.ToLower(strings.TrimSuffix(first, "."))))
		}
	}
	slices.SortStableFunc(r.mentions, func(a, b mention) int { return a.Start - b.Start })
	return r
}

// of returns those whom a line names, those whom its pronouns may mean, and who says so.
func (r *roll) of(l document.Line) []int {
	return slices.Concat(r.spelledIn(l.Summary), r.spelledIn(l.AttributedTo), r.behindPronouns(l))
}

// spelledIn returns those whose names are in text, in full or by a part that only one of them goes by.
func (r *roll) spelledIn(text string) (found []int) {
	words := capitalised(text)
	for at := 0; at < len(words); at++ {
		length, short := 0, people.Name{Words: words[at : at+1]}
		var bearers []int
		for _, i := range r.byWord[words[at]] {
			if full := r.names[i].Words; len(full) > length && indexOf(words[at:min(len(words), at+len(full))], full) == 0 {
				length, bearers = len(full), []int{i}
			} else if length == 0 && r.names[i].GoesBy(short) {
				bearers = append(bearers, i)
			}
		}
		if at += max(0, length-1); len(bearers) == 1 {
			found = append(found, bearers[0])
		}
	}
	return found
}

// capitalised folds the words of text that have a capital, and leaves the others empty.
func capitalised(text string) (words []string) {
	for _, w := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }) {
		if w == strings.ToLower(w) {
			words = append(words, "")
		} else {
			words = append(words, people.Fold(w)...)
		}
	}
	return words
}

// behindPronouns returns those who may be meant by a "he", a "she", an "I" or a "we" that a line still has.
func (r *roll) behindPronouns(l document.Line) (found []int) {
	source := l.Sources[0]
	if source.Event.Pinned.Added {
		return nil
	}
	for _, word := range people.Fold(strings.ReplaceAll(l.Summary, "US", "") + " " + l.AttributedTo) {
		if lexicon.WithTheWriter.Has(word) {
			found = append(found, r.spelledIn(source.Author)...)
		} else if lexicon.OfOnePerson.Has(word) {
			found = append(found, r.meantBy(word, source.Event)...)
		}
	}
	return found
}

// meantBy returns whom the heads take a pronoun beside an event for. If they cannot
// say, it returns all who fit it in the latest sentence that has any: who follows
// a person is better served by a line too many than by one too few.
func (r *roll) meantBy(pronoun string, e document.Event) (found []int) {
	const reach = 50 // mentions
	sentence := sentenceOf(r.doc, e)
	end := sort.Search(len(r.mentions), func(i int) bool { return r.mentions[i].Start >= sentence.End })
	earlier := r.mentions[max(0, end-reach):end]
	for _, m := range earlier {
		if m.Overlaps(sentence) && strings.EqualFold(r.doc.Text[m.Start:m.End], pronoun) {
			return []int{m.entity}
		}
	}
	// A bare surname does not show that it is a person's, so it serves if nothing does.
	for _, needsPerson := range []bool{true, false} {
		var latest document.Span
		for _, m := range slices.Backward(earlier) {
			if found != nil && !m.Overlaps(latest) {
				break
			}
			if own := r.sexes[m.entity]; m.Start < e.Start && r.doc.Entities[m.entity].Person == needsPerson && (own == unknownSex || own == sexOf(pronoun)) {
				found, latest = append(found, m.entity), sentenceOf(r.doc, document.Event{Span: m.Span})
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}
