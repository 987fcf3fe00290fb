package chronology

import (
	"slices"

	"thence/document"
)

// A View is the lines that a Filter lets through.
type View struct {
	Lines []document.Line
	// LeftOut counts, by their worth, the lines that only their worth keeps out.
	LeftOut map[document.Worth]int
	// OffTopic and OutOfRange count the others of enough worth that About, or else From and To, keep out.
	OffTopic, OutOfRange int
	Unchosen             int // those that Only keeps out
}

// View returns the lines of doc that f lets through.
func (f Filter) View(doc *document.Document) View { return f.narrow(f.mark(doc)) }

// A marked line knows what a Filter has against it. Until it is left out, it can
// still help to place the others in a merge.
type marked struct {
	document.Line
	offTopic, outOfRange bool
}

func (f Filter) narrow(lines []marked) View {
	v := View{LeftOut: map[document.Worth]int{}}
	for _, l := range lines {
		switch {
		case (l.offTopic || l.outOfRange) && isBelow(l.Worth, f.least()):
		case l.offTopic:
			v.OffTopic++
		case l.outOfRange:
			v.OutOfRange++
		case isBelow(l.Worth, f.least()):
			v.LeftOut[l.Worth]++
		case f.Only != nil && !f.Only(l.Line):
			v.Unchosen++
		default:
			v.Lines = append(v.Lines, l.Line)
		}
	}
	return v
}

func isBelow(a, b document.Worth) bool {
	rising := []document.Worth{document.Minor, document.Notable, document.Key}
	return slices.Index(rising, a) < slices.Index(rising, b)
}
