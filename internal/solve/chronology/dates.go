package chronology

import (
	"time"

	"thence/document"
)

func (p *placed) first() edge { return edge{p.When.From, p.When.Zoned} }
func (p *placed) last() edge  { return edge{p.When.To, p.When.Zoned} }

func (p *placed) precedes(other *placed) bool { return isBefore(p.last(), other.first()) }

// isApart reports whether two lines cannot start at one time.
func (p *placed) isApart(other *placed) bool {
	return p.precedes(other) || other.precedes(p) || p.IsRelative() && other.IsRelative() && p.When.Label != other.When.Label
}

// sharesDay reports whether both lines are dated to the day, and agree.
func (p *placed) sharesDay(other *placed) bool {
	return min(p.When.Unit, other.When.Unit) >= document.Day && !p.isApart(other)
}

// isStated reports whether the line's date is its source's word, and not our inference.
func (p *placed) isStated() bool { return p.When.IsBounded() && !p.Inferred }

// mayConflict reports whether lines that are apart could be one happening that a
// source has misdated. The stamps of two logs are no slips of memory, and nor
// are two reports that were each written at the time.
func (p *placed) mayConflict(other *placed) bool {
	const widest = 400 * 24 * time.Hour // which allows for a wrong year
	gap := p.When.Start.Sub(other.When.Start).Abs()
	isFresh := func(p *placed) bool {
		written := document.NewWhen(p.Sources[0].Date, p.Sources[0].Date, "")
		return written.IsBounded() && written.End.Sub(p.When.Start).Abs() <= gap
	}
	return p.isStated() && other.isStated() && gap <= widest &&
		(p.kind != document.Entry || other.kind != document.Entry) && (!isFresh(p) || !isFresh(other))
}
