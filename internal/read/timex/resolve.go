package timex

import (
	"strings"
	"time"

	"thence/document"
	"thence/internal/calendar"
)

// A resolver gives values to the points of one text, in text order.
type resolver struct {
	parser     *parser
	sentences  []document.Sentence
	doc        *document.Document
	style      Style
	message    document.Block // the first with a time, of the message that is being read
	written    moment         // the date of writing, or that of the message
	narrative  bool
	topical    bool // it tells of the days around its writing, whatever else it tells
	afternoons bool // it has no 24-hour clock
	thread     thread
	values     map[document.Span]string // see Options
}

// A reading is the outcome for one point.
type reading struct {
	moment
	impossible bool
	// undated is set if the date of writing was needed and is not known.
	undated bool
}

// resolveGroup resolves a point, or the members of a range. The member that
// says most is resolved first, and the others fall in order around it.
func (r *resolver) resolveGroup(group, later []expression) []reading {
	lead := 0
	for i, e := range group {
		a, b := group[lead].point, e.point
		if a.open() && (!b.open() || b.slot() > a.slot() || b.slot() == a.slot() && a.slot() > Day && r.tenseOf(e).isPast() && !r.narrative && !r.isAppointed(group[0])) {
			lead = i
		}
	}
	out := make([]reading, len(group))
	if r.spansToday(group) {
		lead = 0
	}
	out[lead] = r.resolve(group[lead], later)
	if r.meansAfternoon(group[lead], out[lead].clock) {
		out[lead].clock = out[lead].clock.during("AF")
		out[lead].clock.meridiem = true
	}
	for i := lead - 1; i >= 0; i-- {
		out[i] = r.resolveBeside(group[i], out[i+1].moment, -1)
	}
	for i := lead + 1; i < len(group); i++ {
		out[i] = r.resolveBeside(group[i], out[i-1].moment, 1)
	}
	return out
}

// spansToday reports whether a range of weekdays opened before the day of writing
// and has yet to end: "mourning was declared Wednesday through Friday", on Thursday.
func (r *resolver) spansToday(group []expression) bool {
	first, last, today := group[0].point, group[len(group)-1].point, calendar.Weekday(r.written.t)
	return r.written.dated(Day) && first.slot() == Week && last.slot() == Week && first.open() && last.open() &&
		first.weekday < today && today < last.weekday && r.parser.match(group[0].end, rangeWords) > group[0].end
}

// resolveBeside resolves e as the nearest such time on one side of its neighbour.
func (r *resolver) resolveBeside(e expression, neighbour moment, side int) reading {
	pt := *e.point
	if _, ok := r.corrected(e); ok || !pt.open() || neighbour.grain > pt.slot() {
		return r.resolve(e, nil)
	}
	if pt.clock.grain == noUnit || neighbour.clock.grain == noUnit {
		return choose(pt, neighbour, leaning{side: side})
	}
	if side < 0 && neighbour.clock.meridiem {
		pt.clock = pt.clock.before(neighbour.clock)
	} else if pt.clock.twelve && side > 0 && pt.clock.reading() < neighbour.clock.reading() && neighbour.clock.hour < pt.clock.hour+12 {
		pt.clock = pt.clock.during("AF")
	}
	if !pt.clock.zone.known {
		pt.clock.zone = neighbour.clock.zone
	}
	if pt.slot() == Day && (pt.clock.reading()-neighbour.clock.reading())*time.Duration(side) < 0 {
		neighbour.t = neighbour.t.AddDate(0, 0, side)
	}
	return choose(pt, neighbour, leaning{side: side})
}

// resolve gives e its value. The later expressions may supply its day.
func (r *resolver) resolve(e expression, later []expression) reading {
	if out, ok := r.corrected(e); ok {
		return out
	}
	pt := *e.point
	switch {
	case pt.era != noUnit:
		year := pt.year
		if pt.centuryless {
			year = r.fullYear(e)
		}
		return place(pt, moment{t: calendar.Civil(year, 7+4*pt.stage, 1), grain: pt.era})
	case pt.shift != nil:
		return r.resolveShift(e)
	case pt.slot() == Day:
		return r.resolveTimeOfDay(e, later)
	case pt.slot() == Week && len(later) > 0 && r.isGlossedBy(e, later[0]):
		return place(pt, r.resolve(later[0], nil).date())
	case pt.slot() == Week && r.glossesDay(e):
		return place(pt, r.thread.local.date())
	}
	if year, ok := r.thread.years[[2]int{pt.month, pt.day}]; ok && !r.narrative && pt.open() && r.tenseOf(e) != future {
		return place(pt, moment{t: calendar.Civil(year, 7, 1), grain: Year})
	}
	if out, ok := r.resumed(e); ok {
		return out
	}
	if r.namesTitleDay(e) {
		return place(pt, r.thread.log.title)
	}
	from, lean := r.lean(e)
	if from == story {
		out := choose(pt, r.storyTime(e, pt.slot()), lean)
		overshoots := pt.open() && out.dated(Year) && r.written.dated(Day) && out.t.After(r.written.t) && !out.contains(r.written)
		if !overshoots || !r.tenseOf(e).isPast() || !r.datesVerb(e) {
			return out
		}
		lean = leaning{side: -1}
	}
	ref := r.writingTime(e)
	out := choose(pt, ref, lean)
	if pt.open() && r.overtakes(e, out.moment) {
		out = choose(pt, ref, leaning{side: -1})
	}
	if r.parser.token(e.first).text == "next" && pt.slot() == Week && ref.dated(Day) && pt.weekday == calendar.Weekday(ref.t)+1 {
		out.t = out.t.AddDate(0, 0, 7) // On Monday, "next Tuesday" is not tomorrow.
	}
	out.undated = ref.known == nothing
	return out
}

// overtakes reports whether m, as the value of e, would come later than what it
// is said to precede: "will publish on Thursday after talks on Saturday".
func (r *resolver) overtakes(e expression, m moment) bool {
	t := &r.thread
	m.t, _ = m.bounds()
	return t.sentence == r.sentenceOf(e) && t.local.dated(Month) && m.t.After(t.local.t) && !t.local.contains(m) && r.priorPhrase(e) >= 0
}

func place(pt point, frame moment) reading {
	m, possible := pt.within(frame)
	return reading{moment: m, impossible: !possible}
}

// fullYear gives two digits the century that puts them nearest, leaning to the past.
func (r *resolver) fullYear(e expression) int {
	latest := 2068 // as in POSIX
	if ref := r.storyTime(e, Year); r.narrative && ref.dated(Year) && e.point.day == 0 {
		latest = ref.t.Year() + 30
	} else if r.written.dated(Year) {
		latest = r.written.t.Year()
		if e.point.era == decade {
			latest -= 10
		} else if !r.parser.follows(e.first, "dob|born") && !r.parser.follows(e.first-1, "dob|born") {
			latest += when(r.tenseOf(e).isPast(), 10, 15) // A report may be added to after its date.
		}
	}
	return latest - ((latest-e.point.year)%100+100)%100
}

func (r *resolver) resolveShift(e expression) reading {
	pt, s := *e.point, *e.point.shift
	from := s.from
	if from == either {
		from = when(r.followsStory(e, s.unit), story, writing)
	}
	ref := r.writingTime(e)
	switch told := r.storyTime(e, s.unit); {
	case s.base != nil:
		base := e
		base.point = s.base
		out := r.resolve(base, nil)
		placed := place(pt, s.apply(out.moment))
		placed.undated, placed.impossible = out.undated, out.impossible
		return placed
	case s.sign == 0 && s.unit == Day && r.namesLead(e):
		ref, from = r.thread.lead, story
	case from == story && !r.narrative && s.sign < 0 && s.unit >= Year && told.grain != quarter && r.thread.sentence < r.sentenceOf(e)-1:
		from = writing
	case from == story && s.unit == Day && told.precision() > Day && r.returnsToNews(e):
		ref = r.thread.day.date()
	case from == story && (told.known != nothing || told.timed()):
		ref = told
	case from == story && (s.sign >= 0 || s.unit < Month) && r.tenseOf(e) != future:
		ref = unknownMoment // the story has no date, and the day of writing is not it
	default:
		from = writing
	}
	// In the past tense, "the weekend" and "the quarter" are the last ones.
	if (s.unit == weekend && calendar.Weekday(ref.t) < 6 || s.unit == quarter && s.from == either) && s.sign == 0 && from == writing &&
		(r.tenseOf(e).isPast() || r.overtakes(e, s.apply(ref))) {
		s.sign = -1
	}
	if s.unit == Year && s.sign < 0 && s.period.Months == 12 && s.from == story && ref.grain == quarter {
		s.unit = quarter // "a year earlier" compares like with like
	}
	if pt.dayPart == "MO" && from == story && s.unit == Day && s.period.Days == 1 && s.sign > 0 && ref.clock.grain != noUnit && ref.clock.hour < 4 {
		s.sign = 0 // "the next morning" after the small hours
	}
	out := place(pt, s.apply(ref))
	out.undated = from == writing && ref.known == nothing
	return out
}

// asFutureOffset turns the duration of "will return in two weeks" into a date.
func (r *resolver) asFutureOffset(e expression) expression {
	p, l := r.parser, e.length
	if e.kind != document.Duration || len(l.terms) == 0 || l.framed || l.vague() || !p.follows(e.first, "in") || p.token(e.first).text == "the" {
		return e
	}
	for i := e.first - 2; i > e.first-7; i-- { // "the first time in ten years"
		if word := p.token(i).text; list("first|most|worst|best|once|twice|times").has(word) || len(word) > 5 && word[len(word)-3:] == "est" {
			return e
		}
	}
	t := r.tenseOf(e)
	isImminent := l.finest() <= Hour && !t.isPast() && r.writingTime(e).timed() && (t == future || strings.HasSuffix(p.token(e.first-2).text, "ing"))
	if t == future && r.saysWill(e) || isImminent || !t.isPast() && p.follows(e.first-1, "up|back|again|there|due|review|return|recheck|repeat|clinic|starts|begins|opens|expires|ends") {
		period := l.period()
		e.point = &point{shift: &shift{from: writing, period: period, sign: 1, unit: period.Finest}}
	}
	return e
}
