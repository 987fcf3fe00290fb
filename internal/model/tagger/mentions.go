package tagger

import (
	"slices"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/nn"
)

// The event head has class 0 for "no event", then these.
var eventClasses = []document.EventClass{
	document.Occurrence, document.Reporting, document.Perception, document.Aspectual,
	document.IntensionalAction, document.IntensionalState, document.State,
}

// The time head has class 0 for "no time", then a class for the first word of
// each of these and one for its further words.
var timeTypes = []document.TimeType{document.Date, document.TimeOfDay, document.Duration, document.Set}

// eventThreshold is under a half because a reader can pass over a needless line,
// but cannot see a missing one. On dev data it trades precision for recall about evenly.
const eventThreshold = 0.3

// A Mark is what the tagger makes of one word.
type Mark struct {
	IsEvent bool
	// Class is the word's class if it is taken for an event, whatever IsEvent says.
	Class document.EventClass
	// Time is the type of the time expression that the word is in, if any.
	Time       document.TimeType
	StartsTime bool
}

// Mark returns a mark for each row of features.
func (m *Model) Mark(t *nn.Tape, features *nn.Tensor) []Mark {
	events, times := m.event.Forward(t, features), m.time.Forward(t, features)
	marks := make([]Mark, features.Rows)
	for i := range marks {
		// The classes vote together against "none": doubt about the class is
		// no reason to miss the word.
		event, time := nn.Probabilities(events.Row(i)), nn.Probabilities(times.Row(i))
		marks[i] = Mark{IsEvent: 1-event[0] > eventThreshold, Class: eventClasses[nn.ArgMax(event[1:])]}
		if time[0] < 0.5 {
			class := nn.ArgMax(time[1:])
			marks[i].Time, marks[i].StartsTime = timeTypes[class/2], class%2 == 0
		}
	}
	return marks
}

// Mentions turns the marks of a sentence's words into events and times, with
// only their spans and their classes or types.
func Mentions(s document.Sentence, marks []Mark) (events []document.Event, times []document.Time) {
	for i, w := range s {
		switch mark := marks[i]; {
		case mark.Time == "":
			if mark.IsEvent || isDenied(s, i) {
				events = append(events, document.Event{Span: w.Span, Class: mark.Class})
			}
		case mark.StartsTime || i == 0 || marks[i-1].Time == "":
			times = append(times, document.Time{Span: w.Span, Type: mark.Time})
		default:
			times[len(times)-1].End = w.End
		}
	}
	return events, times
}

// isDenied reports whether word i is a negated verb. Corpora often leave those
// unmarked, but a timeline must say what did not happen.
func isDenied(s document.Sentence, i int) bool {
	return s[i].POS == "VERB" && slices.ContainsFunc(s, func(w document.Word) bool {
		return w.Head == i && (w.Lemma == "not" || w.Lemma == "never" || w.Lemma == "without")
	})
}

// EventClasses returns what the event head should say of each word of sentences,
// whose events are all given. An event of several words is learned on its first.
func EventClasses(sentences []document.Sentence, events []document.Event) []int {
	starts := syntax.Starts(sentences)
	classes := make([]int, starts[len(sentences)])
	for _, e := range events {
		at := syntax.Locate(sentences, e.Span)
		classes[starts[at.Sentence]+at.First] = 1 + max(0, slices.Index(eventClasses, e.Class))
	}
	return classes
}

// TimeClasses is EventClasses for time expressions.
func TimeClasses(sentences []document.Sentence, times []document.Time) []int {
	starts := syntax.Starts(sentences)
	classes := make([]int, starts[len(sentences)])
	for _, time := range times {
		at, class := syntax.Locate(sentences, time.Span), 1+2*max(0, slices.Index(timeTypes, time.Type))
		for w := at.First; w < at.End; w++ {
			classes[starts[at.Sentence]+w] = class + min(1, w-at.First)
		}
	}
	return classes
}

// EventLoss sums the event head's loss over the rows of features.
func (m *Model) EventLoss(t *nn.Tape, features *nn.Tensor, classes []int) *nn.Tensor {
	return t.CrossEntropy(m.event.Forward(t, features), classes)
}

// TimeLoss is EventLoss for the time head.
func (m *Model) TimeLoss(t *nn.Tape, features *nn.Tensor, classes []int) *nn.Tensor {
	return t.CrossEntropy(m.time.Forward(t, features), classes)
}
