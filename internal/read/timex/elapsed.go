package timex

// elapsed reads how far a course has run: "at the 6-month follow-up", "at 28 weeks of
// gestation", "after 20 days of". The words that say "at" or "after" are part of it.
func (p *parser) elapsed() (Count, bool) {
	isAfter := p.sees("after")
	if !p.accept("after|at|upon|during|on") {
		return Count{}, false
	}
	isAt := p.follows(p.at, "at")
	hasArticle := p.accept("the|her|his|their") || p.token(p.at+1).kind == digits && p.accept("a")
	if isAfter {
		p.accept("a total of")
	}
	d, ok := p.distance()
	c, end := Count{Kind: Elapsed, Distance: d}, p.at
	p.accept("' s|'|of")
	switch {
	case !ok:
	case p.accept("follow - up|follow up|followup|postoperative follow - up|clinical follow - up"):
		c.Origin = FollowUp
	case p.accept("gestation|pregnancy|gestational age|amenorrhea|amenorrhoea"):
		c.Origin = Gestation
	case isAfter && p.follows(p.at, "of") && !hasArticle:
		c.Open = true
	default:
		p.at = end
		ok = (isAfter || isAt && d.Unit >= Day) && !hasArticle && !p.sees("of|old|intervals|interval|-|'|after|before|post|prior|following|from|later|ago|"+postoperative) && (isAt || p.endsPhrase())
	}
	return c, ok
}

// lasting reads how long something had gone on: "for three days", "over the past
// month", "of 2 days' duration".
func (p *parser) lasting() (Count, bool) {
	isOf := p.sees("of")
	if !p.accept("for|over|of|since") {
		return Count{}, false
	}
	c := Count{Kind: Lasting, UpToNow: p.accept("the past|the last|the previous|the preceding|the prior|past|last")}
	isOver := p.follows(p.at, "over")
	var ok bool
	c.Distance, ok = p.distance()
	if c.Back = true; isOf {
		p.accept("' s|'")
		return c, ok && p.accept("duration")
	}
	return c, ok && (c.UpToNow || !isOver) && p.endsPhrase() && !p.sees("of|after|before|prior|following|from|until|in")
}
