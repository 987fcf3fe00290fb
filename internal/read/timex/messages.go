package timex

import "sort"

// blockDate returns when the block that holds e was written, if the layout says so.
func (r *resolver) blockDate(e expression) (moment, bool) {
	at := r.parser.span(e)
	i := sort.Search(len(r.blocks), func(i int) bool { return r.blocks[i].End > at.Start })
	if i == len(r.blocks) || !r.blocks[i].Overlaps(at) {
		return moment{}, false
	}
	written := writtenMoment(r.blocks[i].Date)
	return written, written.dated(Day)
}

// headsMessage reports whether e is the date of a quoted message: a full date
// just before "To:" or "wrote:".
func (r *resolver) headsMessage(e expression) bool {
	p := r.parser
	if e.point.era != Year {
		return false
	}
	for i := e.end; i < e.end+titleTokens*2; i++ {
		if p.match(i, "wrote :") > i || p.match(i, "to :") > i && p.token(i).capital && e.point.timed() {
			return true
		}
		if p.token(i).text == "." && !p.token(i+1).glued && p.token(i-1).End-p.token(i-1).Start > 3 {
			break
		}
	}
	return false
}
