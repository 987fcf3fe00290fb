package document

// An Offset places an event's start against that of another, as "day 3" and
// "two weeks before admission" do. It needs no calendar. The zero Offset says nothing.
type Offset struct {
	// Label is for a reader: "day 3", "2 weeks before admission", "age 12". It is
	// empty if the origin has no name that a reader would know.
	Label string
	// Origin names what is counted from, such as "admission" or "birth".
	Origin string
	// From is the id of that event. It is empty if the text only implies it.
	From string
	// Earliest and Latest bound how much later the event starts, in Units, and
	// are negative for an earlier one. Both are included.
	Earliest, Latest int64
	Unit             Unit // Day or Second
}

const secondsInDay = 24 * 60 * 60

// IsZero reports whether o says nothing.
func (o Offset) IsZero() bool { return o.Unit == NoUnit }

// Apart returns how much later than a the event b starts, if offsets lead from
// both to one origin. The result has only bounds and a Unit.
func (d *Document) Apart(a, b Event) (Offset, bool) {
	events := d.EventsByID()
	fromA := origins(a, events)
	for _, y := range origins(b, events) {
		for _, x := range fromA {
			if x.From == y.From && (x.From != "" || x.Origin == y.Origin) {
				return y.plus(Offset{Earliest: -x.Latest, Latest: -x.Earliest, Unit: x.Unit}), true
			}
		}
	}
	return Offset{}, false
}

// origins returns the offset of e from itself, from its origin, from that one's, and so on.
func origins(e Event, events map[string]Event) []Offset {
	chain := []Offset{{From: e.ID, Unit: Second}}
	for !e.Offset.IsZero() && e.Offset.From != e.ID && len(chain) <= len(events) {
		sum := chain[len(chain)-1].plus(e.Offset)
		sum.From, sum.Origin = e.Offset.From, e.Offset.Origin
		chain, e = append(chain, sum), events[sum.From]
	}
	return chain
}

// plus adds the bounds of two offsets, in the coarser unit.
func (o Offset) plus(other Offset) Offset {
	if o.Unit != other.Unit {
		o, other = o.inDays(), other.inDays()
	}
	return Offset{Earliest: o.Earliest + other.Earliest, Latest: o.Latest + other.Latest, Unit: o.Unit}
}

// inDays counts the midnights that may be passed.
func (o Offset) inDays() Offset {
	if o.Unit == Day {
		return o
	}
	floor := func(s int64) int64 { return (s - (s%secondsInDay+secondsInDay)%secondsInDay) / secondsInDay }
	return Offset{Earliest: floor(o.Earliest), Latest: -floor(-o.Latest), Unit: Day}
}

// When returns when the event starts, in a text with the given date of writing.
// Where the calendar does not bound it on both sides and its Offset has a label,
// that label is all that the result has.
func (e Event) When(written string) When {
	w := e.Starts.WhenAsOf(parseDay(written))
	if e.Offset.Label != "" && !w.IsBounded() {
		return When{Label: e.Offset.Label}
	}
	return w
}

// IsRelative reports whether the line's When is the label of its Offset, and no date.
func (l Line) IsRelative() bool { return l.Offset.Label != "" && l.When.Label == l.Offset.Label }
