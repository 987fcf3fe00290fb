package chronology

import (
	"slices"
	"sort"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/read/people"
)

// A topic is a person or a thing that a user has named, as one document calls it.
type topic struct {
	entities  []int
	mentions  []document.Span
	spellings [][]string // folded
	others    [][]string // the names of others that share a word with one
	// needsCapital says that "Will" is meant, and "will" is not.
	needsCapital bool
}

func newTopic(doc *document.Document, typed string) topic {
	wanted := people.ParseName(typed)
	t := topic{spellings: [][]string{wanted.Words}}
	for i, e := range doc.Entities {
		name := people.ParseName(e.Name)
		if !wanted.GoesBy(name) && !name.GoesBy(wanted) && indexOf(name.Words, wanted.Words) < 0 {
			if len(name.Words) > 1 {
				t.others = append(t.others, name.Words)
			}
			continue
		}
		t.entities = append(t.entities, i)
		t.mentions, t.spellings = append(t.mentions, e.Mentions...), append(t.spellings, name.Words)
		t.needsCapital = len(wanted.Words) == 1 && lexicon.AlsoNames.Has(wanted.Words[0])
		for _, word := range name.Words {
			if short := (people.Name{Words: []string{word}}); name.GoesBy(short) && (wanted.GoesBy(short) || name.GoesBy(wanted)) && !lexicon.AlsoNames.Has(word) {
				t.spellings = append(t.spellings, short.Words)
			}
		}
	}
	t.others = slices.DeleteFunc(t.others, func(other []string) bool {
		return !slices.ContainsFunc(t.spellings, func(own []string) bool { return indexOf(other, own) >= 0 })
	})
	return t
}

// isIn reports whether text spells the topic, other than within another's name.
// Only its whole name may lack a capital.
func (t topic) isIn(text string) bool {
	words := people.Fold(text)
	if !t.needsCapital && indexOf(words, t.spellings[0]) >= 0 {
		return true
	}
	words = capitalised(text)
	for _, other := range t.others {
		for i := indexOf(words, other); i >= 0; i = indexOf(words, other) {
			clear(words[i : i+len(other)])
		}
	}
	return slices.ContainsFunc(t.spellings, func(own []string) bool { return indexOf(words, own) >= 0 })
}

// indexOf returns where a run of words starts among others, or -1.
func indexOf(words, run []string) int {
	for i := 0; len(run) > 0 && i+len(run) <= len(words); i++ {
		if slices.Equal(words[i:i+len(run)], run) {
			return i
		}
	}
	return -1
}

// concern reports which lines are about any of the names. A line is if its
// summary or its source has the name, or a pronoun that may stand for it. If its
// sentence mentions the name and none of that sentence's lines of the least worth
// or more does, they all are.
func concern(doc *document.Document, names []string, least document.Worth) []bool {
	doc = Whole(doc)
	found, named := make([]bool, len(doc.Lines)), make([]bool, len(doc.Sentences)+1)
	sentenceAt := func(at int) int {
		return sort.Search(len(doc.Sentences), func(s int) bool { return doc.Sentences[s].Span().End > at })
	}
	roll := newRoll(doc)
	for _, name := range names {
		t := newTopic(doc, name)
		for i, l := range doc.Lines {
			isWriter := slices.ContainsFunc(people.Fold(l.Summary), lexicon.OfTheWriter.Has)
			found[i] = found[i] || t.isIn(l.Summary) || t.isIn(l.AttributedTo) || isWriter && t.isIn(l.Sources[0].Author) ||
				slices.ContainsFunc(roll.behindPronouns(l), func(e int) bool { return slices.Contains(t.entities, e) })
		}
		for s, words := range doc.Sentences {
			named[s] = named[s] || t.isIn(doc.Text[words.Span().Start:words.Span().End])
		}
		for _, m := range t.mentions {
			named[sentenceAt(m.Start)] = true
		}
	}
	for i, l := range doc.Lines {
		if e := l.Sources[0].Event; found[i] && !isBelow(l.Worth, least) && !e.Pinned.Added {
			named[sentenceAt(e.Start)] = false
		}
	}
	for i, l := range doc.Lines {
		e := l.Sources[0].Event
		found[i] = found[i] || named[sentenceAt(e.Start)] && !e.Pinned.Added
	}
	return found
}
