package ask

import (
	"cmp"
	"fmt"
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
			answer.Confidence *= x.certainty()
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

// nearestFirst puts the happenings in front of other events, and each in the
// order of their distance from the landmark.
func (s *search) nearestFirst(hits []hit) []hit {
	hits = slices.Clone(hits)
	if len(s.limits) == 1 && s.limits[0].side == before {
		slices.Reverse(hits)
	}
	const farthest = 6 // steps of the timeline that distance in the text can count for
	x, distances := s.pivot(), map[*event]float64{}
	for steps, h := range hits {
		distances[h.event] = float64(steps)
		// The timeline may put an undated event from a far part of the text next to another by mere chance.
		if x != nil && h.index >= 0 && (!h.isDated() || !x.isDated() || h.window == x.window) {
			away := float64(choose(s.limits[0].side == before, -1, 1) * (h.sentence - x.sentence))
			distances[h.event] += min(farthest, max(away/2, -away))
		}
	}
	standing := func(h hit) int { return choose(h.index < 0, 2, choose(h.Worth == "", 1, 0)) }
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(standing(a)-standing(b), cmp.Compare(distances[a.event], distances[b.event]))
	})
	return hits
}

// headline says what a list is of, and names its nearest event.
func (s *search) headline(confidence float64, nearest *event, lines int) string {
	words := slices.DeleteFunc([]string{s.scope()}, func(w string) bool { return w == "" })
	if len(s.party) > 0 {
		words = slices.Insert(words, 0, fmt.Sprintf("about %q", s.party.String()))
	}
	if lines > 1 {
		words = append(words, fmt.Sprintf("%d happenings, the %s", lines, choose(len(s.limits) == 1 && s.limits[0].side != during, "nearest", "first")))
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
	words = cmp.Or(words, [...]string{"that happened", "that started", "that ended", "that was going on"}[s.phase])
	if topic := slices.Concat(s.party, s.topic); len(topic) > 0 {
		return fmt.Sprintf("about %q %s", topic.String(), words)
	}
	return words
}
