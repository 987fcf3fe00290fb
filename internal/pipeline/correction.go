package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"thence/document"
	"thence/internal/read/anchor"
	"thence/internal/read/happening"
	"thence/internal/read/status"
	"thence/internal/read/timex"
	"thence/internal/solve/order"
)

// A correction is a copy of a study's document as pins change it, and what the
// solver is to go by.
type correction struct {
	*Study
	doc  *document.Document
	pins []document.Pin

	found      anchor.Evidence
	judgements []order.Judgement
	left       []order.Correction // the pins that only the solver can obey
}

func (c *correction) apply(ctx context.Context) error {
	if err := c.readDates(ctx); err != nil {
		return err
	}
	c.revalue()
	ed, err := editMentions(c.doc, c.pins)
	if err != nil {
		return err
	}
	c.reading.completeEvents(c.doc)
	verdicts, err := c.judgeEdits(ctx, ed)
	if err != nil {
		return err
	}
	// Each event keeps the worth that it had, so no line takes the place of one that is removed.
	chronicle, before := verdicts.Gather(c.Study.doc, c.givenEvents), slices.Clone(c.doc.Events)
	status.Set(c.doc)
	chronicle.Describe(c.doc)
	c.entries.Describe(c.doc)
	for i, e := range before {
		c.doc.Events[i].Worth = e.Worth
	}
	c.left = pinLines(ed)
	c.found = chronicle.Evidence(c.doc)
	c.entries.Date(c.doc, &c.found)
	c.mendLists(ed)
	return nil
}

// mendLists keeps the other dates of "on 3 March, 5 April and 9 May" when one is
// removed. Grammar would no longer see a list in them.
func (c *correction) mendLists(ed *editor) {
	lists := map[int][]int{}
	for _, tie := range c.Study.found.Again {
		if lists[tie.Event] == nil {
			lists[tie.Event] = []int{tie.Time - 1}
		}
		lists[tie.Event] = append(lists[tie.Event], tie.Time)
	}
	for _, old := range slices.Sorted(maps.Keys(lists)) {
		e := slices.IndexFunc(c.doc.Events, func(e document.Event) bool { return e.ID == ed.ids[c.Study.doc.Events[old].ID] })
		var left []anchor.Tie
		for _, t := range lists[old] {
			if found := ed.times.over(c.Study.doc.Times[t].Span); len(found) > 0 {
				left = append(left, anchor.Tie{Event: e, Time: found[0].index, Confidence: anchor.Stated})
			}
		}
		if e < 0 || len(left) == 0 || len(left) == len(lists[old]) {
			continue
		}
		isOwn := func(tie anchor.Tie) bool { return tie.Event == e }
		c.found.Ties = append(slices.DeleteFunc(c.found.Ties, isOwn), left[0])
		c.found.Again = append(slices.DeleteFunc(c.found.Again, isOwn), left[1:]...)
	}
}

// readDates puts TIMEX3 values in the place of the dates that were typed.
func (c *correction) readDates(ctx context.Context) error {
	unpinned := sync.OnceValues(func() (*document.Document, error) { return c.Solve(ctx, nil, false) })
	for i := range c.pins {
		pin := &c.pins[i]
		pin.Number = cmp.Or(pin.Number, i+1)
		setting, typed := timex.Setting{Written: c.doc.Date, Order: c.reading.times.Order}, &pin.Date
		if pin.Value != "" {
			typed = &pin.Value
		}
		if *typed == "" {
			continue
		}
		if length, ok := timex.ParseLength(pin.Value); ok {
			pin.Value = length
			continue
		}
		if _, err := (timex.Setting{Order: setting.Order}).Parse(*typed); err != nil {
			doc, err := unpinned()
			if err != nil {
				return err
			}
			setting.Near, setting.Future = whereabouts(doc, *pin)
		}
		var err error
		if *typed, err = setting.Parse(*typed); err != nil {
			return pin.Refuse(i, err)
		}
	}
	return nil
}

// whereabouts returns when the words of a pin lie in a solved document. Words that
// have no date, in a text that has none, go by the last time before them.
func whereabouts(doc *document.Document, pin document.Pin) (near document.When, isFuture bool) {
	for _, t := range doc.Times {
		interval, known := t.Bounds()
		if known && (t.Overlaps(pin.Time) || doc.Date == "" && (t.Start < max(pin.Event.Start, pin.Time.Start) || !near.IsBounded())) {
			near, isFuture = document.When{Start: interval.Start, End: interval.End}, doc.Date != "" && !interval.Start.Before(doc.Written().End)
		}
	}
	for _, e := range doc.Events {
		if !e.Overlaps(pin.Event) {
			continue
		}
		if own := e.When(doc.Date); own.IsBounded() {
			near = own
		}
		isFuture = e.Status == document.Future
	}
	if pin.Status != "" {
		isFuture = pin.Status == document.Future
	}
	return near, isFuture
}

// revalue gives times their pinned values, and reads again those that count from them.
func (c *correction) revalue() {
	doc, values := c.doc, map[document.Span]string{}
	for _, pin := range c.pins {
		if pin.Value == "" {
			continue
		}
		i := slices.IndexFunc(doc.Times, func(t document.Time) bool { return t.End > pin.Time.Start })
		if i < 0 {
			i = len(doc.Times)
		}
		if i == len(doc.Times) || !doc.Times[i].Overlaps(pin.Time) {
			added := document.Time{ID: fmt.Sprint("pin", pin.Number), Span: pin.Time, Text: doc.Text[pin.Time.Start:pin.Time.End]}
			doc.Times = slices.Insert(doc.Times, i, added)
		}
		values[doc.Times[i].Span] = pin.Value
	}
	if len(values) > 0 && !c.givenTimes {
		for span, value := range c.following(values) {
			values[span] = cmp.Or(values[span], value)
		}
	}
	for i := range doc.Times {
		t := &doc.Times[i]
		if value := values[t.Span]; value != "" && value != t.Value {
			t.Type = typeOf(value, t.Type)
			t.SetValue(value)
			doc.Warnings = slices.DeleteFunc(doc.Warnings, func(w document.Warning) bool { return w.Span == t.Span })
		}
	}
}

// following returns the values of all the times, once some have been corrected.
func (c *correction) following(corrected map[document.Span]string) map[document.Span]string {
	again, options := c.copy(), c.reading.times
	options.Values = maps.Clone(corrected)
	options.Annotate(again, again.Sentences, c.reading.proposedTimes(again))
	values := map[document.Span]string{}
	for _, t := range again.Times {
		values[t.Span] = t.Value
	}
	return values
}

func typeOf(value string, was document.TimeType) document.TimeType {
	if interval, known := timex.Bounds(value); interval.Clock {
		return document.TimeOfDay
	} else if known {
		return document.Date
	}
	if _, ok := timex.ParseDuration(value); ok && was != document.Set {
		return document.Duration
	}
	return was
}

// judgeEdits gives the judgements the events' new indexes, and adds those on the
// added events. It returns the verdicts, with theirs.
func (c *correction) judgeEdits(ctx context.Context, ed *editor) (happening.Verdicts, error) {
	const gone = math.MinInt32
	index := map[string]int32{"": gone}
	for i, e := range c.doc.Events {
		index[e.ID] = int32(i)
	}
	moved := make([]int32, len(c.Study.doc.Events))
	for i, e := range c.Study.doc.Events {
		moved[i] = index[ed.ids[e.ID]]
	}
	verdicts, all := slices.Clone(c.verdicts), c.judgements
	c.judgements = make([]order.Judgement, 0, len(all))
	keep := func(judgements []order.Judgement, moved []int32) {
		for _, j := range judgements {
			if j.From == order.Writing { // The model's odds were no numbers.
				continue
			}
			if j.From = moved[j.From]; j.To != order.Writing {
				j.To = moved[j.To]
			}
			if j.From != gone && j.To != gone {
				c.judgements = append(c.judgements, j)
			}
		}
	}
	keep(all, moved)
	for i, m := range ed.events {
		if m.id != "" {
			continue
		}
		a, err := c.addition(ctx, c.doc.Events[i])
		if err != nil {
			return nil, err
		}
		verdicts = append(verdicts, a.verdicts...)
		keep(a.judgements, slices.Insert(slices.Clone(moved), a.at, int32(i)))
	}
	slices.SortStableFunc(verdicts, func(a, b happening.Verdict) int { return a.Start - b.Start })
	return verdicts, nil
}
