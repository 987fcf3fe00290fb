package corpus

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"thence/internal/model/relation"
)

// A timelineSpan puts the events among some words at one place on a timeline.
type timelineSpan struct {
	Words [2]int `json:"span"`
	Type  int
	Time  string // a position such as "3", a stretch such as "3:5.5", or ":" for always
	// Branch is empty on the main line. "3>" starts some time after position 3 and
	// "<3" ends before it; further signs tell such branches apart.
	Branch string
}

// The types of span. The first leaves open the order of its own events.
const (
	spanBounded = iota
	spanConsecutive
	spanUnbounded
	spanOpenEnd
	spanOpenStart
)

// A placement is where one annotator has an event start.
type placement struct {
	branch           string
	onBranch, onMain startRange
	sequence, word   int // a consecutive span's number from 1, and the event's place in the text
}

// order returns "" unless the timeline settles which event starts first. One
// position holds events that are only roughly simultaneous, so it settles nothing.
func (p placement) order(other placement) relation.Label {
	switch {
	case p.sequence > 0 && p.sequence == other.sequence:
		return [...]relation.Label{relation.Before, "", relation.After}[cmp.Compare(p.word, other.word)+1]
	case p.branch == other.branch:
		return p.onBranch.against(other.onBranch)
	}
	return p.onMain.against(other.onMain)
}

// place fills in the placement of each word of each event.
func (r *timelineRecord) place() error {
	byFirstWord := map[int]placement{}
	for i, span := range r.Spans {
		p, err := span.value.placement()
		if err != nil {
			return fmt.Errorf("span %s: %w", span.key, err)
		}
		if span.value.Type == spanConsecutive {
			p.sequence = i + 1
		}
		for _, e := range r.Events {
			if p.word = e.value[0]; span.value.Words[0] <= p.word && e.value[1] <= span.value.Words[1] {
				byFirstWord[p.word] = p
			}
		}
	}
	for _, group := range r.Coreference {
		first, err := strconv.Atoi(group.key)
		if err != nil {
			return fmt.Errorf("event_coreference: %q is not the number of a word", group.key)
		}
		r.share(byFirstWord, append([]int{first}, group.value...))
	}
	r.placements = map[int]placement{}
	words := strings.Count(r.Text, " ") + 1
	for _, e := range r.Events {
		first, last := e.value[0], e.value[1]
		if first < 0 || first > last || last >= words {
			return fmt.Errorf("event %s: words %d to %d are not within the text's %d", e.key, first, last, words)
		}
		if p, ok := byFirstWord[first]; ok {
			for word := first; word <= last; word++ {
				r.placements[word] = p
			}
		}
	}
	return nil
}

// share puts the mentions of an event that the annotator did not see where the one they saw is.
func (r *timelineRecord) share(placements map[int]placement, mentions []int) {
	for _, seen := range mentions {
		p, ok := placements[seen]
		if !ok || slices.Contains(r.Invisible, seen) {
			continue
		}
		for _, word := range mentions {
			if slices.Contains(r.Invisible, word) {
				placements[word] = p
			}
		}
	}
}

func (s timelineSpan) placement() (placement, error) {
	if s.Type < spanBounded || s.Type > spanOpenStart {
		return placement{}, fmt.Errorf("unknown type %d", s.Type)
	}
	p := placement{branch: s.Branch, onBranch: anyStart(), onMain: anyStart()}
	start, _, _ := strings.Cut(s.Time, ":")
	if start == "" {
		return p, nil
	}
	at, err := strconv.ParseFloat(start, 64)
	if err != nil {
		return p, fmt.Errorf("bad time %q", s.Time)
	}
	openStart := s.Type == spanUnbounded || s.Type == spanOpenStart
	if p.onBranch = (startRange{at, at}); openStart {
		p.onBranch = earlierThan(at)
	}
	if s.Branch == "" {
		p.onMain = p.onBranch
		return p, nil
	}
	fork, err := strconv.ParseFloat(strings.Trim(s.Branch, "<>!@#$%^&*?"), 64)
	switch {
	case err != nil || !strings.ContainsAny(s.Branch, "<>"):
		return p, fmt.Errorf("bad branch %q", s.Branch)
	case strings.Contains(s.Branch, "<"):
		p.onMain = earlierThan(fork)
	case !openStart:
		p.onMain.earliest = math.Nextafter(fork, math.Inf(1))
	}
	return p, nil
}

func earlierThan(position float64) startRange {
	return startRange{math.Inf(-1), math.Nextafter(position, math.Inf(-1))}
}
