package chronology

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/read/people"
)

// A fused line is all the accounts of one happening.
type fused struct {
	placed
	members []*placed // in the order of their documents
}

// fuse makes a line of each group, and tells its members of it.
func fuse(lines []*placed, groups []*group) (all []*fused) {
	of := map[*group]*fused{}
	for i, p := range lines {
		if of[groups[i]] == nil {
			of[groups[i]] = &fused{placed: *p}
			all = append(all, of[groups[i]])
		}
		p.fused = of[groups[i]]
		p.fused.members = append(p.fused.members, p)
	}
	for _, f := range all {
		if len(f.members) > 1 {
			f.tell()
		}
	}
	return all
}

// tell keeps the best of what each member says.
func (f *fused) tell() {
	f.Sources = slices.Clone(f.Sources)
	var claimants []string
	for i, p := range f.members {
		if p.AttributedTo != "" && !slices.ContainsFunc(claimants, func(c string) bool { return strings.EqualFold(c, p.AttributedTo) }) {
			claimants = append(claimants, p.AttributedTo)
		}
		if i > 0 {
			f.absorb(p)
		}
	}
	if f.IsRelative() {
		f.SetStarts(document.Window{})
	}
	f.AttributedTo = strings.Join(claimants, " and ")
	if pinned := slices.IndexFunc(f.members, func(p *placed) bool { return p.Sources[0].Event.Pinned.Date != "" }); pinned >= 0 {
		f.moment = f.members[pinned].moment
	} else if conflict, sides := dateConflict(f.members); len(sides) > 1 {
		f.Conflicts = []document.Conflict{conflict}
		f.cover(sides)
	}
	obeyPins(&f.Line)
}

func (f *fused) absorb(other *placed) {
	if fullness(other.Summary) > fullness(f.Summary) {
		f.Summary = other.Summary
	}
	if !f.isApart(other) {
		f.narrowTo(other)
	}
	f.Guessed = f.Guessed && other.Guessed && f.When.Label == ""
	if isBelow(f.Worth, other.Worth) {
		f.Worth = other.Worth
	}
	if f.Until.Label == "" {
		f.Until = other.Until
	}
	// An undated account may lie anywhere, so only those with the line's date say whether it is in range.
	if isDated := f.When.IsBounded(); other.When.IsBounded() || !isDated {
		f.outOfRange = f.outOfRange || other.outOfRange
	}
	f.offTopic = f.offTopic && other.offTopic
	f.Sources = append(f.Sources, other.Sources...)
}

// fullness counts a line's words, less the little ones that a passive adds.
func fullness(summary string) int {
	return len(slices.DeleteFunc(people.Fold(summary), func(w string) bool { return len(w) <= 3 }))
}

// narrowTo takes from an account that agrees whatever it adds to the date.
func (f *fused) narrowTo(other *placed) {
	if other.When.Label == f.When.Label {
		f.Inferred = f.Inferred && other.Inferred
	}
	f.SetStarts(f.Starts.Narrowed(other.Starts))
	switch {
	case other.When.Label == "" || f.When.Label != "" && (other.IsRelative() || f.When.Within(other.When)):
		return
	case f.When.Label == "" || f.IsRelative() || other.When.Within(f.When):
		f.When, f.Inferred, f.Offset = other.When, other.Inferred, other.Offset
	default:
		f.When, f.Inferred = f.Starts.When(), f.Inferred || other.Inferred
	}
	if other.When.IsBounded() {
		f.moment, f.outOfRange = other.moment, false
	}
}

// cover gives the line every date that its sources give.
func (f *fused) cover(sides []*placed) {
	slices.SortStableFunc(sides, func(a, b *placed) int { return a.When.Start.Compare(b.When.Start) })
	first, last := sides[0], sides[len(sides)-1]
	var labels []string
	for _, side := range sides {
		labels = append(labels, side.When.Label)
	}
	f.When = document.When{
		Label: strings.Join(labels, " or "), Zoned: first.When.Zoned && last.When.Zoned,
		Start: first.When.Start, End: last.When.End, From: first.When.From, To: last.When.To,
	}
	f.SetStarts(document.Window{Earliest: first.Starts.Earliest, Latest: last.Starts.Latest})
	f.Inferred, f.moment = false, first.moment
	f.outOfRange = !slices.ContainsFunc(sides, func(p *placed) bool { return !p.outOfRange })
}

// follow moves the undated lines of a document to where its other lines now stand.
func follow(lines []*placed) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(p *placed) bool { return p.fused == nil || !p.IsReal() })
	var pending []*fused // with no dated line before them
	var previous *placed
	for _, p := range lines {
		switch f := p.fused; {
		case f.When.IsBounded():
			for _, early := range pending {
				if f.at != p.at {
					early.moment = f.moment
				}
			}
			pending, previous = nil, p
		case previous == nil:
			pending = append(pending, f)
		case previous.fused.at != previous.at && (f.at.Equal(previous.at) || f.at.Before(previous.fused.at)):
			f.moment = previous.fused.moment
		}
	}
}
