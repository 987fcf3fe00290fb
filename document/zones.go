package document

import "time"

// InOneZone labels all the lines that have a zone in the one that most have, so
// that their clocks read in order, and returns it. UTC loses a tie. Earliest and Latest stay as written.
func InOneZone(lines []Line) *time.Location {
	counts, best := map[int]int{}, 0
	for _, l := range lines {
		if _, offset := l.When.Start.Zone(); l.When.Zoned && l.When.Unit > Day {
			if counts[offset]++; counts[offset] > counts[best] || best == 0 && counts[offset] == counts[best] {
				best = offset
			}
		}
	}
	zone := time.FixedZone("", best)
	for i := range lines {
		lines[i].When.moveTo(zone)
		lines[i].Until.moveTo(zone)
	}
	return zone
}

// moveTo moves a clock time. A day is the same day in any zone.
func (w *When) moveTo(zone *time.Location) {
	_, own := w.Start.Zone()
	if _, offset := w.Start.In(zone).Zone(); w.Zoned && w.Unit > Day && own != offset {
		w.Start, w.End, w.From, w.To = w.Start.In(zone), w.End.In(zone), w.From.In(zone), w.To.In(zone)
		w.name()
	}
}
