package ask

import (
	"slices"
	"strings"

	"thence/document"
)

// A query is what a question asks.
type query struct {
	text string
	form form
	// subject names the event that is asked about. In a list it is the words
	// before the first limit, such as "what will happen".
	subject phrase
	limits  []limit
	other   phrase      // the second of two events to compare
	halves  [][2]phrase // the two events of a gap, in each way that they can be read
	last    bool        // which of the two came last, not first
}

type form int

const (
	askNothing form = iota // about time
	askList                // What happened before X?
	askWhen                // When did X happen?
	askWhether             // Did X happen (before Y)?
	askWhich               // Which came first, X or Y?
	askGap                 // How long after X did Y happen?
	askAgo                 // How long ago was X?
	askWait                // What was the time to X?
	askLength              // How long did X last?
)

// A limit is a part such as "right before the fire".
type limit struct {
	side      side
	adjacent  bool
	inclusive bool   // a date counts as on its side, as in "since May"
	offset    string // the TIMEX3 duration of "two days after"
	link      phrase // the words that say the above
	object    phrase
}

// ordersEvents reports whether l is a plain before or after, and of an event.
func (l limit) ordersEvents() bool {
	return l.side != during && l.offset == "" && l.object.date() == nil
}

// A side is where one thing lies in time against another.
type side int

const (
	before side = -1
	during side = 0
	after  side = 1
)

func (s side) String() string { return [...]string{"before", "during", "after"}[s+1] }

const timeUnits wordList = "second minute hour day week month year decade century date time"

var offsetUnits = []wordList{"day", "week", "month", "year"}

func parse(text string, p phrase) query {
	p = questionFirst(p)
	q := query{text: text}
	switch {
	case len(p) < 2:
	case p.at(0, "when"):
		q.form, q.subject = askWhen, p[1:]
	case p.at(0, "time") && p.at(1, "to until from between"):
		q.parseHowLong(slices.Concat(choose(p.at(1, "to"), phrase{spelled("take")}, nil), p[1:]))
	case p.at(0, "what") && p.at(1, "be") && p.at(3, "time") && p.at(4, "to until from between"):
		return parse(text, p[3:])
	case p.at(0, "what") && p.at(1, "be") && p.at(3, "duration length") && p.at(4, "of"):
		q.form, q.subject = askLength, p[5:]
	case p.at(0, "what which") && (p.at(1, timeUnits) || p.at(1, "point")) && !p.at(2, "thing event"):
		q.form, q.subject = askWhen, p[2:]
	case p.at(0, "what") && p.at(1, "be") && p.at(3, "date time") && p.at(4, "of for"):
		q.form, q.subject = askWhen, p[5:]
	case p.at(0, "how") && p.at(1, "long"):
		q.parseHowLong(p[2:])
	case p.at(0, "how") && p.at(1, "many much") && p.at(2, timeUnits) && p[2].lower != "times", p.at(0, "how") && p.at(1, "much") && p.at(2, "later earlier"):
		q.parseHowLong(p[3:])
	case p.at(0, "how") && p.at(1, "soon"):
		q.parseHowLong(p[2:])
	case q.parseChoice(p):
	case p.at(0, auxiliaries) && p.has("anything"), p.at(0, "what which who list everything before after during"), p[:2].has("event"):
		q.subject, q.limits = splitLimits(p)
		if len(q.limits) > 0 || newFilter(q.subject).isAboutTime {
			q.form = askList
		}
	case p.at(0, auxiliaries):
		link := p.mainLink()
		rest, limits := splitLimits(p[link:])
		q.form, q.subject, q.limits = askWhether, p[:link+len(rest)], limits
	}
	return q
}

const questionWords wordList = "what which who when how why where"

// questionFirst puts the word that asks at the front: it drops "According to
// Novak,", "tell me" and the "in" of "in what year", and moves "After the fire,"
// to the end.
func questionFirst(p phrase) phrase {
	for i := 1; i < len(p) && p.at(0, "according"); i++ {
		if p.startsQuestion(i) {
			p = p[i:]
		}
	}
	for p.at(0, "please so and tell give me show us ,") || p.at(0, "can could") && p.at(1, "you") || p.at(0, "you") {
		p = p[1:]
	}
	if p.at(0, "in on at since for by from") && p.at(1, "what which when how") {
		return p[1:]
	}
	if _, n := linkAt(p, 0); n == 0 && !p.at(0, adjacent) && !p.at(0, "between from") && (len(p) == 0 || p[0].time == nil) || p.at(0, "when") && p.at(1, auxiliaries) {
		return p
	}
	for i := 1; i < len(p); i++ {
		if p.startsQuestion(i) {
			return slices.Concat(p[i:], p[:i].without(","))
		}
	}
	return p
}

// startsQuestion reports whether the question proper starts at word i, after some opening words.
func (p phrase) startsQuestion(i int) bool {
	return p.at(i, "what") || p.at(i-1, ",") && (p.at(i, questionWords) || p.at(i, auxiliaries))
}

// parseChoice reads "Which came first, X or Y?" and "Was X before or after Y?".
func (q *query) parseChoice(p phrase) bool {
	or := p.index("or")
	switch {
	case or < 0:
		return false
	case p.at(or-1, "before after") && p.at(or+1, "before after"):
		q.form, q.subject, q.other = askWhich, p[:or-1], p[or+2:]
		return true
	}
	order := slices.IndexFunc(p, func(w token) bool { return w.time == nil && (w.is(earliest) || w.is(latest)) })
	if order < 0 {
		return false
	}
	q.form, q.last = askWhich, p[order].is(latest)
	if q.subject, q.other = p[:or], p[or+1:]; order > or {
		q.other = p[or+1 : order]
	} else if q.subject = p[order+1 : or]; len(q.subject.content()) == 0 {
		q.subject = p[:order] // Did X come first, or Y?
	}
	return true
}

// mainLink returns a place from which the first link is the one that a yes-or-no
// question asks about. Others are inside a phrase, as in "the arrest after the fire".
func (p phrase) mainLink() int {
	best, most := 0, -1
	for i := 2; i < len(p)-1; i++ {
		l, n := linkAt(p, i)
		if n == 0 {
			continue
		}
		// By the parse it bears on the main verb, which may say no more than "happen".
		weight := choose(p.at(i-1, occurring) || p.at(i, "precede"), 4, 0) + choose(l.side != during && !p.at(i, "follow if once since until"), 2, 0) + choose(p[i].isMain, 1, 0)
		if most < 0 || weight > most && !p.at(i-1, "and but") {
			best, most = choose(most < 0, 0, i), weight
		}
	}
	for best > 0 && (p.at(best-1, adjacent) || p[best-1].time != nil && p[best-1].time.Type == document.Duration) {
		best--
	}
	return best
}

// splitLimits divides p into its main part and the limits that follow.
func splitLimits(p phrase) (main phrase, limits []limit) {
	for i := 0; i < len(p); i++ {
		if and := p[i:].index("and to until"); and > 1 && (p.at(i, "between") && p.at(i+and, "and") || p.at(i, "from") && p[i+1].time != nil) {
			if first := p[i+1 : i+and]; first.date() != nil || len(p[:i].without("pass elapse").content()) == 0 || p.at(i+1, "the") || p.at(i, "between") && p.at(0, "what") {
				return p[:i], []limit{
					{side: after, inclusive: true, link: p[i : i+1], object: first},
					{side: before, inclusive: true, link: p[i+and : i+and+1], object: p[i+and+1:]},
				}
			}
		}
		l, n := linkAt(p, i)
		if n == 0 && p[i:].date() != nil && p[i].time != nil { // What happened yesterday?
			return p[:i], []limit{{object: p[i:]}}
		}
		if n == 0 || i+n == len(p) {
			continue
		}
		start := i
		for ; start > 0 && p[start-1].time != nil && p[start-1].time.Type == document.Duration; start-- {
			l.offset = p[start-1].time.Value
		}
		if unit := slices.IndexFunc(offsetUnits, func(u wordList) bool { return p.at(start-1, u) }); unit >= 0 && p.at(start-2, "the a") {
			l.offset, start = "P1"+strings.ToUpper(string(offsetUnits[unit][:1])), start-2 // the day after
		}
		if l.adjacent = p.at(start-1, adjacent); l.adjacent {
			start--
		}
		l.link, l.object = p[start:i+n], p[i+n:]
		for j := range l.object {
			if _, n := linkAt(l.object, j+1); n > 0 && l.object.at(j, "and but") { // after X but before Y
				_, limits = splitLimits(l.object[j:])
				l.object = l.object[:j]
				break
			}
		}
		return p[:start], append([]limit{l}, limits...)
	}
	return p, nil
}

// linkAt reads a link such as "before" or "at the same time as" at word i, and
// returns how many words it has.
func linkAt(p phrase, i int) (limit, int) {
	isDated := i+1 < len(p) && p[i+1:].date() != nil
	switch {
	case p.at(i-1, "the a") || p.at(i+1, "-"): // "the following day", "follow-up"
	case p.at(i, "prior ahead") && p.at(i+1, "to of"), p.at(i, "earlier sooner") && p.at(i+1, "than"):
		return limit{side: before}, 2
	case p.at(i, "lead") && p.at(i+1, "up") && p.at(i+2, "to"), p.at(i, "by") && p.at(i+1, "the") && p.at(i+2, "time"):
		return limit{side: before}, 3
	case p.at(i, "later") && p.at(i+1, "than"), p.at(i, "subsequent") && p.at(i+1, "to"),
		i == 1 && p.at(0, "what") && p.at(i, "come result") && p.at(i+1, "of from"):
		return limit{side: after}, 2
	case p.at(i, "in") && p.at(i+1, "the") && p.at(i+2, "wake aftermath") && p.at(i+3, "of"):
		return limit{side: after}, 4
	case p.at(i, "at around") && p.at(i+1, "the") && p.at(i+2, "same") && p.at(i+3, "time"):
		return limit{}, choose(p.at(i+4, "as that"), 5, 4)
	case p.at(i, "at around") && p.at(i+1, "the") && p.at(i+2, "time") && p.at(i+3, "of"):
		return limit{}, 4
	case p.at(i, "before precede predate"):
		return limit{side: before}, 1
	case p.at(i, "until till"), p.at(i, "by") && isDated:
		return limit{side: before, inclusive: true}, 1
	case p.at(i, "after follow once if"):
		return limit{side: after}, 1
	case p.at(i, "since"):
		return limit{side: after, inclusive: true}, 1
	case p.at(i, "during while whilst when throughout amid"), p.at(i, "in on at around") && isDated,
		p.at(i, "as") && p[i].POS == "SCONJ" && p.at(i-1, occurring):
		return limit{}, 1
	}
	return limit{}, 0
}
