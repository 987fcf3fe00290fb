package chronology

import (
	"slices"
	"sort"
	"time"

	"thence/document"
	"thence/internal/read/layout"
)

// A letter is an e-mail whose lines have been merged, though replies may quote it again.
type letter struct {
	layout.Message
	head  *placed
	lines map[string][]*placed // by the letters of their sentence
}

// letters holds them by their Key.
type letters map[string][]*letter

// of returns the letter, if any, in which each byte of doc lies.
func (known letters) of(doc *document.Document) func(at int) *letter {
	byBlock := map[int]*letter{}
	for _, m := range layout.Messages(doc) {
		rivals := known[m.Key()]
		rivals = rivals[max(0, len(rivals)-maxLetters):]
		i := slices.IndexFunc(rivals, func(l *letter) bool { return l.IsCopy(m) })
		if i < 0 {
			i, rivals = len(rivals), append(rivals, &letter{Message: m, lines: map[string][]*placed{}})
			known[m.Key()] = rivals
		}
		for _, block := range m.Blocks {
			byBlock[block] = rivals[i]
		}
	}
	return func(at int) *letter {
		return byBlock[sort.Search(len(doc.Blocks), func(i int) bool { return doc.Blocks[i].End > at })]
	}
}

// maxLetters is how many letters under one key are compared.
const maxLetters = 1000

// repeats reports whether another copy of the letter has told p already, and
// then cites p there. The model may word one sentence differently in each copy.
func (l *letter) repeats(p *placed, block document.Block) bool {
	source := p.Sources[0]
	if block.Kind == document.Message {
		if l.head == nil {
			l.head = p
			return false
		}
		if !block.Quoted { // The original has the zone, and all the recipients.
			p.Sources = append(p.Sources, l.head.Sources...)
			*l.head = *p
		} else {
			l.head.Sources = append(l.head.Sources, p.Sources...)
		}
		return true
	}
	sentence := layout.Letters(source.Sentence)
	told := l.lines[sentence]
	if len(told) == 0 || told[0].Sources[0].Index == source.Index {
		l.lines[sentence] = append(told, p)
		return false
	}
	if i := slices.IndexFunc(told, func(first *placed) bool { return first.Sources[0].Event.Text == source.Event.Text }); i >= 0 {
		told[i].Sources = append(told[i].Sources, p.Sources...)
	}
	return true
}

// standByMessage places a line by its own date or else by that of its message,
// since the messages of one thread may lie months apart.
func (p *placed) standByMessage() {
	switch sent := document.NewWhen(p.Sources[0].Date, p.Sources[0].Date, ""); {
	case p.When.Unit == document.Minute: // A message's label leaves out its seconds.
		p.at, p.zoned = p.When.From, p.When.Zoned
	case p.When.Unit != document.NoUnit || p.When.IsBounded() && p.When.End.Before(sent.Start.AddDate(0, 0, -1)):
		p.at, p.zoned = p.When.Start, p.When.Zoned
	case p.Status == document.Future && p.When.Start.After(sent.End):
		p.at, p.zoned = p.When.Start, p.When.Zoned
	case p.Status == document.Future:
		p.at, p.zoned = sent.End, sent.Zoned
	case !p.When.End.IsZero() && p.When.End.Before(sent.Start):
		p.at, p.zoned = p.When.End.Add(-time.Second), p.When.Zoned
	case sent.IsBounded():
		p.at, p.zoned = sent.Start.Add(-time.Second), sent.Zoned
	}
}
