// Package people finds the people, bodies and places that a text names, and
// says which names and pronouns are of one of them.
package people

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/english/syntax"
)

// A Reference says that a pronoun or a noun stands for a name elsewhere in the text.
type Reference struct{ Word, Name document.Span }

// Find gives doc its Entities, in the order in which they first appear. It needs
// doc's sentences, and goes by its blocks, its times and its parse if it has them.
func Find(doc *document.Document, references []Reference) {
	mentions, c := spot(doc), newCast()
	spellings := make([]*spelling, len(mentions))
	for i, m := range mentions {
		spellings[i] = c.spelling(doc.Text[m.Start:m.End], m.bare)
	}
	for _, b := range doc.Blocks {
		c.spelling(b.Speaker, b.Speaker)
	}
	c.group()

	for i, m := range mentions {
		spellings[i].of.add(m.Span, m.isPerson)
	}
	for _, r := range references {
		i := sort.Search(len(mentions), func(i int) bool { return mentions[i].End >= r.Name.End })
		own := sort.Search(len(mentions), func(i int) bool { return mentions[i].End > r.Word.Start })
		if i < len(mentions) && mentions[i].End == r.Name.End && (own == len(mentions) || !mentions[own].Overlaps(r.Word)) {
			spellings[i].of.add(r.Word, lexicon.OfOnePerson.Has(strings.ToLower(doc.Text[r.Word.Start:r.Word.End])))
		}
	}
	for _, b := range doc.Blocks {
		if speaker := c.spelling(b.Speaker, b.Speaker); speaker != nil && len(doc.Sentences) > 0 {
			speaker.of.addSpeaker(doc.Sentences[syntax.Locate(doc.Sentences, b.Span).Sentence:], b)
		}
	}
	doc.Entities = c.entities()
}

// A spelling is one form of a name.
type spelling struct {
	Name
	bare string
	of   *member
}

// A member is an Entity in the making.
type member struct {
	document.Entity
	name Name
}

func (m *member) add(mention document.Span, isPerson bool) {
	m.Mentions, m.Person = append(m.Mentions, mention), m.Person || isPerson && m.name.mayBePerson()
}

// addSpeaker adds each "I" of a block, from the first of the sentences on.
func (m *member) addSpeaker(sentences []document.Sentence, b document.Block) {
	m.Person = m.Person || m.name.mayBePerson() && b.Kind != document.Entry // A program may write a log.
	for _, s := range sentences {
		if s[0].Start >= b.End {
			return
		}
		for _, w := range s {
			if w.Overlaps(b.Span) && lexicon.OfTheWriter.Has(strings.ToLower(w.Text)) {
				m.add(w.Span, true)
			}
		}
	}
}

// A cast is the names of one document.
type cast struct {
	byText    map[string]*spelling
	spellings []*spelling // in the order found
}

func newCast() *cast { return &cast{byText: map[string]*spelling{}} }

// spelling returns nil for what has no word.
func (c *cast) spelling(titled, bare string) *spelling {
	s, known := c.byText[titled]
	if !known {
		if name := ParseName(titled); len(name.Words) > 0 {
			s = &spelling{Name: name, bare: bare}
			c.spellings = append(c.spellings, s)
		}
		c.byText[titled] = s
	}
	return s
}

// group joins each spelling to the one fuller name that goes by it. A surname that
// two people bear stays apart from both.
func (c *cast) group() {
	length := func(s *spelling) int { return len(strings.Join(s.Words, " ")) }
	byWord := map[string][]*member{}
	for _, s := range slices.SortedStableFunc(slices.Values(c.spellings), func(a, b *spelling) int { return length(b) - length(a) }) {
		last := s.Words[len(s.Words)-1]
		fuller := slices.DeleteFunc(slices.Clone(byWord[last]), func(m *member) bool { return !m.name.GoesBy(s.Name) })
		if same := slices.IndexFunc(fuller, func(m *member) bool { return slices.Equal(m.name.Words, s.Words) }); same >= 0 {
			fuller = fuller[same : same+1]
		}
		if len(fuller) == 1 {
			s.of = fuller[0]
			s.of.name.Courtesy = cmp.Or(s.of.name.Courtesy, s.Courtesy)
			continue
		}
		s.of = &member{document.Entity{Name: s.bare}, s.Name}
		if byWord[last] = append(byWord[last], s.of); s.Words[0] != last {
			byWord[s.Words[0]] = append(byWord[s.Words[0]], s.of)
		}
	}
}

func (c *cast) entities() (all []document.Entity) {
	isListed := map[*member]bool{}
	for _, s := range c.spellings {
		if m := s.of; !isListed[m] {
			slices.SortFunc(m.Mentions, func(a, b document.Span) int { return a.Start - b.Start })
			m.Mentions, isListed[m] = slices.Compact(m.Mentions), true
			all = append(all, m.Entity)
		}
	}
	return all
}
