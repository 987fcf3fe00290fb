package ask

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/model/form"
)

// A query is what a question asks.
type query struct {
	text string
	form.Reading
	subject phrase // names the event that is asked about
	other   phrase // the second of two events to compare, or to count to
	party   phrase // whom a list is about
	topic   phrase // what its events must be
	lead    phrase // the words before its first limit, such as "what will happen"
	limits  []limit
	isCut   bool // it stops at a preposition
}

// A limit is a part such as "right before the fire".
type limit struct {
	side      side
	adjacent  bool
	inclusive bool   // a date counts as on its side, as in "since May", and so does all up to the offset
	offset    string // the TIMEX3 duration of "two days after"
	link      phrase // the words that say the above
	object    phrase
}

// sameDay is the offset of "on the day of".
const sameDay = "P0D"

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

// parse gathers a question's words by the roles that the network gives them.
func (o Options) parse(question string, words document.Sentence) query {
	p := o.tokens(question, words)
	q := query{text: question, Reading: o.Forms.Read(p.texts())}
	playing := func(role form.Role) (own phrase) {
		for i, w := range p {
			if q.Roles[i] == role {
				own = append(own, w)
			} else if own != nil && role == form.Party { // "What did the owner do to the depot?" is about the owner.
				break
			}
		}
		return own
	}
	q.subject, q.other, q.party, q.topic = playing(form.Subject), playing(form.Object), playing(form.Party), playing(form.Topic)
	if q.limits = limitsOf(p, q.Roles); len(q.limits) == 1 && q.limits[0].link == nil && q.other.date() == nil { // What started the fire?
		q.limits, q.topic = nil, append(q.topic, q.other...)
	}
	q.isCut = p.at(len(p)-1, "before after during since until")
	if end := slices.IndexFunc(q.Roles, func(r form.Role) bool { return r.IsLink() || r == form.Object }); end > 0 {
		q.lead = p[max(0, p[:end].index("what which")):end]
	}
	return q
}

// limitsOf pairs each link with its object, which may come first ("What did the fire
// lead to?") or alone ("What happened yesterday?").
func limitsOf(p phrase, roles []form.Role) (limits []limit) {
	for i, role := range roles {
		if role != form.Object && !role.IsLink() {
			continue
		}
		if n := len(limits); n == 0 || role.IsLink() && !roles[i-1].IsLink() && limits[n-1].link != nil && limits[n-1].object != nil {
			limits = append(limits, limit{})
		}
		if l := &limits[len(limits)-1]; role == form.Object {
			l.object = append(l.object, p[i])
		} else {
			l.add(p[i], role)
		}
	}
	return limits
}

// add takes one more word of the link.
func (l *limit) add(w token, role form.Role) {
	l.link = append(l.link, w)
	switch role {
	case form.Next:
		l.adjacent = true
	case form.Before, form.Until:
		l.side, l.inclusive = before, role == form.Until
	case form.After, form.Since:
		l.side, l.inclusive = after, role == form.Since
	}
	switch isOne := len(l.link) > 1 && l.link.at(len(l.link)-2, "the same"); {
	case role == form.During && isOne && w.is("day"):
		l.offset = sameDay
	case w.time != nil && w.time.Type == document.Duration:
		l.offset = w.time.Value
	case w.is("day week month year") && l.offset == "": // the day after
		l.offset = "P1" + strings.ToUpper(w.lower[:1])
	case w.is("morning night") && isOne:
		l.offset = "P1D"
	}
}
