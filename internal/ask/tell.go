package ask

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"thence/document"
)

// tell words the answer to a search. Its lines say the rest.
func (t *Text) tell(s *search, hits []hit) document.Answer {
	if len(hits) == 0 {
		line := strings.TrimSpace("The text tells of nothing "+s.wanted()+" "+s.scope()) + "."
		if x := s.pivot(); x != nil && !x.standsIn && s.limits[0].side == during {
			line += t.neighbours(x.referent)
		}
		return unknown(line)
	}
	answer := document.Answer{Kind: document.AnswerEvents, Omitted: max(0, len(hits)-maxFindings)}
	hits = s.nearestFirst(hits)[:len(hits)-answer.Omitted]
	for _, h := range hits {
		answer.Events = append(answer.Events, t.finding(h.event, h.confidence))
	}
	answer.Lines, answer.Confidence = t.linesOf(eventsOf(hits)), chanceOf(hits[0].confidence)
	for _, l := range s.landmarks {
		if x, ok := l.(*pivot); ok {
			answer.Confidence *= math.Sqrt(x.certainty()) // A wrong one is often close to the right one.
		}
	}
	answer.Text = s.headline(answer.Confidence, hits[0].event, len(answer.Lines)+answer.Omitted)
	if x := s.pivot(); x != nil {
		if answer.Text += caveat(x.referent); x.rival() != nil {
			answer.Text += " Or you may mean: " + x.rival().told() + "."
		}
	}
	return answer
}

// What adds to the distance of a line from a landmark, besides the logarithm of the
// steps of the timeline between them. They were chosen on the dev split.
const (
	// The timeline may put an undated event from a far part of the text next to another by mere chance.
	textDistance                   = 1.0 // by the logarithm of the sentences between them
	againstDistance                = 1.0 // if the text tells it on the other side
	datedShare                     = 0.3 // of those two, if both have dates of their own
	minorDistance, notableDistance = 0.5, 0.2
	repeatDistance                 = 3.0 // by the root of the chance that it is the landmark, told again
)

// nearestFirst puts the happenings in front of other events, and each in the
// order of their distance from the landmark.
func (s *search) nearestFirst(hits []hit) []hit {
	hits = slices.Clone(hits)
	isBack := len(s.limits) == 1 && s.limits[0].side == before
	if isBack {
		slices.Reverse(hits)
	}
	standing := func(h hit) int { return choose(h.index < 0, 2, choose(h.Worth == "", 1, 0)) }
	x, distances := s.pivot(), map[*event]float64{}
	var steps [3]float64 // by standing
	for _, h := range hits {
		distances[h.event] = math.Log1p(steps[standing(h)])
		if steps[standing(h)]++; x != nil && h.index >= 0 && s.end == during {
			distances[h.event] += x.remoteness(h.event, isBack)
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(standing(a)-standing(b), cmp.Compare(distances[a.event], distances[b.event]))
	})
	// The few that are nearest are told in the timeline's order.
	lined := len(slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return standing(h) > 0 }))
	slices.SortFunc(hits[:min(lined, few)], func(a, b hit) int { return choose(isBack, -1, 1) * compare(a.event, b.event) })
	return hits
}

// remoteness is how unlikely e is to be what comes next to x, whatever the timeline says.
func (x *pivot) remoteness(e *event, isBack bool) float64 {
	inText := textDistance*math.Log1p(math.Abs(float64(e.sentence-x.sentence))) + choose(e.index < x.index != isBack, againstDistance, 0)
	if e.isDated() && x.isDated() && e.window != x.window && !e.Inferred && !x.Inferred {
		inText *= datedShare
	}
	repeats := choose(e.Summary == x.Summary && e.window == x.window, 1, x.certaintyOf(e.lead))
	return inText + repeatDistance*math.Sqrt(repeats) + choose(e.Worth == document.Minor, minorDistance, choose(e.Worth == document.Notable, notableDistance, 0))
}

// headline says what a list is of, and names its nearest event.
func (s *search) headline(confidence float64, nearest *event, lines int) string {
	words := slices.DeleteFunc([]string{s.scope()}, func(w string) bool { return w == "" })
	if s.concerned != nil {
		words = slices.Insert(words, 0, fmt.Sprintf("about %q", s.party.String()))
	}
	if lines > 1 {
		words = append(words, fmt.Sprintf("%d happenings, the %s", lines, choose(len(s.limits) > 0 && s.limits[0].side != during && (len(s.limits) == 1 || s.pivot() != nil), "nearest", "first")))
	}
	if confidence < sure {
		words = append(words, strings.ToLower(strings.TrimSpace(hedged(confidence, ""))))
	}
	if len(words) == 0 {
		return nearest.told() + "."
	}
	return capitalized(strings.Join(words, ", ")) + ": " + nearest.told() + "."
}

// scope says what the limits were taken to mean.
func (s *search) scope() string {
	var words []string
	for i, l := range s.limits {
		if i > 0 && !l.link.at(0, "and to until") {
			words = append(words, "and")
		}
		switch {
		case len(l.link) == 0:
		case l.link.at(0, "in on at by between from and to since until") && len(l.link) == 1 || l.offset != "":
			words = append(words, strings.ToLower(l.link.String()))
		case l.adjacent:
			words = append(words, "right", l.side.String())
		default:
			words = append(words, l.side.String())
		}
		words = append(words, s.landmarks[i].String())
	}
	return strings.Join(words, " ")
}

// wanted completes "The text tells of nothing".
func (s *search) wanted() string {
	words := map[document.Status]string{
		document.Negated: "that did not happen", document.Hypothetical: "that is only possible",
		document.Future: "that is to come", document.Ongoing: "that is still going on",
	}[s.statuses[0]]
	words = cmp.Or(words, [...]string{"that happened", "that started", "that ended", "that was going on"}[s.Phase])
	if topic := choose(s.concerned != nil, s.party, s.words); len(topic) > 0 {
		return fmt.Sprintf("about %q %s", topic.String(), words)
	}
	return words
}
