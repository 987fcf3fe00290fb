package timex

import "thence/document"

func (r *resolver) blockOf(e expression) document.Block {
	return r.doc.BlockAt(r.parser.span(e).Start)
}

// blockDate returns when the block that holds e was written, if the layout says so.
func (r *resolver) blockDate(e expression) (moment, bool) {
	written := writtenMoment(r.blockOf(e).Date)
	return written, written.dated(Day)
}

// enterMessage starts afresh if the first of some expressions is in another
// message than the last was. Each message is a text with its own date of writing.
func (r *resolver) enterMessage(rest []expression) {
	isWithin := func(e expression, message document.Block) bool {
		b := r.blockOf(e)
		return b.Kind == "" || b.Kind == document.Entry || b.Date == message.Date && b.Quoted == message.Quoted
	}
	if isWithin(rest[0], r.message) {
		return
	}
	r.message, r.thread = r.blockOf(rest[0]), newThread()
	if r.written = writtenMoment(r.message.Date); r.message.Date == "" && !r.message.Quoted {
		r.written = writtenMoment(r.doc.Date)
	}
	end := 1
	for end < len(rest) && isWithin(rest[end], r.message) {
		end++
	}
	r.narrative = r.style == Narrative || r.style == DetectStyle && r.isNarrative(rest[:end])
}

// isBesideStory reports whether e lies in furniture or in the head of a message.
func (r *resolver) isBesideStory(e expression) bool {
	kind := r.blockOf(e).Kind
	return kind == document.Furniture || kind == document.Message
}

// headsMessage reports whether e is the date of a message that is quoted within
// a line, and so has no block: a full date just before "To:" or "wrote:".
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
