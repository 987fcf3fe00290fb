package chronology

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/read/people"
)

// A Register knows the people, bodies and places of several documents, each by one name.
type Register struct {
	rolls   []*roll
	entries [][]*entry // by document and entity
	all     []*entry
}

type entry struct {
	name             people.Name
	spelling         string
	asPerson, asElse int // how many documents take it for which
}

// NewRegister joins each name to the one fuller name, in any document, that goes by it.
func NewRegister(docs []*document.Document) *Register {
	type named struct{ doc, entity int }
	r := &Register{}
	var all []named
	for d, doc := range docs {
		doc = Whole(doc)
		r.rolls, r.entries = append(r.rolls, newRoll(doc)), append(r.entries, make([]*entry, len(doc.Entities)))
		for i, name := range r.rolls[d].names {
			if len(name.Words) > 0 {
				all = append(all, named{d, i})
			}
		}
	}
	nameOf := func(n named) people.Name { return r.rolls[n.doc].names[n.entity] }
	slices.SortStableFunc(all, func(a, b named) int { return len(nameOf(b).Words) - len(nameOf(a).Words) })
	byText, bySurname := map[string]*entry{}, map[string][]*entry{}
	for _, n := range all {
		name, entity := nameOf(n), r.rolls[n.doc].doc.Entities[n.entity]
		text, surname := strings.Join(name.Words, " "), name.Words[len(name.Words)-1]
		if byText[text] == nil {
			fuller := slices.DeleteFunc(slices.Clone(bySurname[surname]), func(e *entry) bool { return e.asPerson == 0 || !e.name.GoesBy(name) })
			if len(fuller) == 1 {
				byText[text] = fuller[0]
			} else {
				byText[text] = &entry{name: name, spelling: entity.Name}
				r.all, bySurname[surname] = append(r.all, byText[text]), append(bySurname[surname], byText[text])
			}
		}
		e := byText[text]
		if r.entries[n.doc][n.entity] = e; entity.Person {
			e.asPerson++
		} else if len(name.Words) == len(e.name.Words) { // A bare surname says nothing against it.
			e.asElse++
		}
	}
	return r
}

// Names returns those that a line of the documents speaks of, in the words of any of its sources.
func (r *Register) Names(l document.Line) (names []string) {
	for _, s := range l.Sources {
		if !s.Event.Pinned.Summary {
			l.Summary = s.Event.Summary
		}
		own := document.Line{Summary: l.Summary, AttributedTo: s.Event.AttributedTo, Sources: []document.Source{s}}
		for d, roll := range r.rolls {
			if d != s.Index && !s.Event.Pinned.Added {
				continue
			}
			for _, i := range roll.of(own) {
				if e := r.entries[d][i]; e != nil && !slices.Contains(names, e.spelling) {
					names = append(names, e.spelling)
				}
			}
		}
	}
	return names
}

// People returns the names that are people's, by at least half of the documents that spell them out.
func (r *Register) People() (names []string) {
	for _, e := range r.all {
		if e.asPerson > 0 && e.asPerson >= e.asElse {
			names = append(names, e.spelling)
		}
	}
	return names
}
