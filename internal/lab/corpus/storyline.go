package corpus

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"thence/document"
	"thence/internal/model/relation"
)

// Event StoryLine links events to times and hardly ever to each other, and marks
// too few of its times to learn them from. So its pairs are those whose order
// follows from the links and the times' values.

const storyLineDir = "eventstoryline/v1.5"

// StoryLineTopics returns the folders of Event StoryLine, each about one story.
func StoryLineTopics() []string {
	return strings.Fields("1 3 4 5 7 8 12 13 14 16 18 19 20 22 23 24 30 32 33 35 37 41")
}

// storyLineDev holds whole topics, since the articles of one tell the same events.
var storyLineDev = []string{"37", "41"}

const storyLinePrefix = "eventstoryline/"

func readStoryLine(set *Set, dataDir string) error {
	topics := slices.DeleteFunc(StoryLineTopics(), func(topic string) bool { return slices.Contains(storyLineDev, topic) != (set.Split == Dev) })
	paths, err := filePaths(filepath.Join(dataDir, storyLineDir), ".xml", topics...)
	if err != nil {
		return err
	}
	for _, path := range paths {
		f, err := readCAT(path)
		if err != nil {
			return err
		}
		set.addStoryLine(f)
	}
	return nil
}

func (s *Set) addStoryLine(f *catFile) {
	p := prose{shredded: true}
	spans := make([][]document.Span, len(f.sentences))
	for i := 1; i < len(spans); i++ { // The first is the article's address.
		spans[i] = p.add(f.sentences[i], false)
	}
	name, _, _ := strings.Cut(filepath.Base(f.path), ".")
	plain := &Document{ID: storyLinePrefix + name, Text: string(p.text)}
	var events []mark
	times := map[string]*element{}
	for _, m := range f.markables {
		if strings.Contains(m.name, "ACTION_") {
			events = append(events, f.mark(m, spans))
		} else if strings.HasPrefix(m.name, "TIME_") {
			times[m.attribute("m_id")] = m
			if day, _, _ := strings.Cut(m.attribute("value"), "T"); isCreationTime(m) && isISODate(day) {
				plain.Date = cmp.Or(plain.Date, day)
			}
		}
	}
	doc, starts := newStandoff(plain, events, nil), map[string]*datedStart{}
	for _, e := range doc.Events {
		starts[e.ID] = &datedStart{startRange: anyStart()}
	}
	for _, r := range f.relations {
		reason := ""
		switch from, to := catEnds(r); {
		case r.name == "PLOT_LINK":
			reason = "a plot link says that one event explains another, not which starts first"
		case r.name != "TLINK":
		case times[from] == nil || doc.ids[to] == "":
			reason = fmt.Sprintf("the link from %s to %s of %s does not lead from a time to an event in the text", from, to, doc.ID)
		default:
			reason = starts[doc.ids[to]].narrow(times[from], r.attribute("relType"))
		}
		if reason != "" {
			s.skip(f.path, r.line, reason)
		}
	}
	for a, b := range boundedPairs(doc.Events) {
		if label := starts[a].order(starts[b]); label != "" {
			doc.addLink(a, b, s.Scheme, label)
		}
	}
	s.Documents = append(s.Documents, doc.Document)
}

func isCreationTime(m *element) bool { return m.attribute("DCT") == "TRUE" }

// A datedStart is what an event's links to times say of its start.
type datedStart struct {
	startRange
	past, future bool // of the time of writing
}

// narrow takes in a link from a time to the event, or says why it cannot. Bounds
// are whole days, since "before Tuesday" is also used of earlier on that day.
func (d *datedStart) narrow(t *element, relType string) (reason string) {
	var notBefore, notAfter bool
	switch relType {
	case "CONTAINS", "SIMULTANEOUS", "BEGUN_ON", "BEGINS_ON":
		// The time of writing contains whatever a headline tells in the present tense.
		notBefore, notAfter = !isCreationTime(t), true
	case "AFTER", "OVERLAP", "ENDED_ON", "ENDS_ON":
		notAfter = true
	case "BEFORE":
		notBefore = true
	default:
		return unmapped(relType, relation.SchemeStart)
	}
	days, ok := daysOf(t.attribute("value"))
	if !ok {
		return fmt.Sprintf("the value %q is no year, month or day", t.attribute("value"))
	}
	if notBefore {
		d.earliest = max(d.earliest, days.earliest)
	}
	if notAfter {
		d.latest = min(d.latest, days.latest)
	}
	if isCreationTime(t) {
		d.past, d.future = d.past || relType == "AFTER", d.future || relType == "BEFORE"
	}
	return ""
}

// order returns "" unless the links of both events are consistent and settle it.
func (d *datedStart) order(other *datedStart) relation.Label {
	switch {
	case d.contradictory() || other.contradictory():
		return ""
	case d.past && other.future:
		return relation.Before
	case d.future && other.past:
		return relation.After
	}
	return d.against(other.startRange)
}

func (d *datedStart) contradictory() bool { return d.earliest > d.latest || d.past && d.future }

// daysOf returns the first and last day of a year, a month or a day, in Unix time.
func daysOf(value string) (startRange, bool) {
	date, _, _ := strings.Cut(value, "T")
	for _, unit := range []struct {
		layout              string
		years, months, days int
	}{{time.DateOnly, 0, 0, 1}, {"2006-01", 0, 1, 0}, {"2006", 1, 0, 0}} {
		if first, err := time.Parse(unit.layout, date); err == nil {
			return startRange{float64(first.Unix()), float64(first.AddDate(unit.years, unit.months, unit.days-1).Unix())}, true
		}
	}
	return startRange{}, false
}
