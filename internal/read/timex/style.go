package timex

// isNarrative reports whether the text tells of another time than that of its
// writing. Dates in years gone by speak for that; "yesterday" and bare
// weekdays, which only a reader of the day can place, speak against.
func (r *resolver) isNarrative(found []expression) bool {
	if !r.written.dated(Year) {
		return true
	}
	const (
		hint     = 1 // a year in passing
		sign     = 3 // a month of some year, or "In 1941, ..."
		giveaway = 5
	)
	p := r.parser
	distant, current := 0, 0
	for _, e := range found {
		pt := e.point
		if pt == nil {
			continue
		}
		ranged := e.joined || p.match(e.end, rangeWords+"|and") > e.end
		switch {
		case pt.era == Year && pt.slot() == noUnit && pt.year < r.written.t.Year() && p.opensLine(e.first) && p.closesLine(e.end):
			distant += giveaway // a year as a heading
		case pt.era == Year:
			if !pt.centuryless && pt.year < r.written.t.Year() && !r.isAside(e) {
				distant += when(pt.slot() == Year || p.startsSentence(e.first-1), sign, hint)
			}
		case pt.shift != nil && pt.shift.from == writing, pt.pointer != nil && pt.pointer.from == writing:
			current += when(p.token(e.first).quoted, hint, giveaway)
		case !pt.open() || ranged:
		case pt.slot() == Week:
			current += when(distant < sign, giveaway, hint)
		case pt.slot() == Year && (distant == 0 || distant < sign && pt.day > 0):
			current += giveaway
		}
	}
	return distant > current
}

// isTopical reports whether e puts a happening in the days around the writing:
// "died yesterday", "this Monday".
func (r *resolver) isTopical(e expression) bool {
	pt := e.point
	switch {
	case pt == nil || r.parser.token(e.first).quoted:
		return false
	case pt.shift != nil:
		return pt.shift.from == writing && pt.shift.unit <= Week && (pt.shift.sign != 0 || r.verbTense(e) == past)
	}
	return pt.pointer != nil && pt.pointer.from == writing && pt.grain() == Day
}

// followsStory reports whether a time that could count from either anchor, and
// needs a frame of unit u, counts from the story.
func (r *resolver) followsStory(e expression, u Unit) bool {
	told, s := r.storyTime(e, u), e.point.shift
	switch {
	case told.known == nothing:
		return false
	case u == Week && s == nil && told.dated(Day) && r.parser.follows(e.first, "the") && r.parser.follows(e.first-1, "on") && (!r.parser.token(e.end).alphanumeric() || functionWords.has(r.parser.token(e.end).text)):
		return true // "on the Thursday"
	case !r.narrative: // "the quarter" is the one just named
		return s != nil && s.sign == 0 && told.grain == u && u < Year
	case !r.written.dated(Day) || r.parser.token(e.first).quoted:
		return true
	case u <= Week && told.precision() > Day && s == nil:
		return false
	case r.topical && s == nil && told.precision() >= Year && r.written.t.Year()-told.t.Year() > 1 && r.thread.sentence < r.sentenceOf(e)-1:
		return false
	}
	// A story told in the past ends where the writer turns to the present or future.
	t := r.tenseOf(e)
	if t == present && r.thread.sentence == r.sentenceOf(e) && r.parser.follows(e.first-2, "and") && !looksPlural(r.parser.token(e.first-2).text) {
		return true // "opened in 2015 and shut on 9 May", where the verb's form hides its tense
	}
	turns := t == future && r.saysWill(e) || t == present && r.thread.told.isPast() && r.datesVerb(e) && r.written.t.Year()-told.t.Year() < 10
	return !turns
}

// saysWill reports whether the clause of e has a future that is the writer's own,
// unlike "was scheduled for".
func (r *resolver) saysWill(e expression) bool {
	p := r.parser
	for _, step := range []int{-1, 1} {
		for i := e.first; max(i-e.first, e.first-i) < reach && p.token(i).kind != barrier; i += step {
			word := p.token(i).text
			if list("will|ll|shall|is|are|has|have|please|must|should").has(word) && p.token(i).quoted == p.token(e.first).quoted {
				return true
			}
			if list("was|were|had|would").has(word) || word == "." && p.token(i+1).capital {
				break
			}
		}
	}
	return false
}
