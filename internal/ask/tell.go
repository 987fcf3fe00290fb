package ask

import (
	"cmp"
	"fmt"
	"strings"

	"thence/document"
)

// tell words the answer to a search.
func (t *Text) tell(s *search, hits []hit) document.Answer {
	if len(hits) == 0 {
		line := strings.TrimSpace("The text tells of nothing "+s.wanted()+" "+s.scope()) + "."
		if x := s.pivot(); x != nil && !x.standsIn && s.limits[0].side == during {
			line += t.neighbours(x.match)
		}
		return unknown(line)
	}
	answer := document.Answer{Kind: document.AnswerEvents, Text: s.line(withLines(hits)), Omitted: max(0, len(hits)-maxFindings)}
	for _, h := range s.nearest(hits, maxFindings) {
		answer.Events = append(answer.Events, t.finding(h.event, h.confidence))
	}
	return answer
}

// line tells the nearest hits: first those that are known, then the guesses.
func (s *search) line(hits []hit) string {
	var known, guessed []string
	for _, h := range s.nearest(hits, maxTold) {
		if isKnown(h.confidence) {
			known = append(known, h.line())
		} else {
			guessed = append(guessed, h.line())
		}
	}
	lead := s.scope()
	if known == nil {
		lead, known, guessed = strings.TrimPrefix(lead+", probably", ", "), guessed, nil
	}
	line := strings.Join(known, "; ") + "."
	if lead != "" {
		line = capitalized(lead) + ": " + line
	}
	if guessed != nil {
		line += " Probably also: " + strings.Join(guessed, "; ") + "."
	}
	if len(hits) > maxTold {
		line += fmt.Sprintf(" And %d more.", len(hits)-maxTold)
	}
	return line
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
func (f filter) wanted() string {
	words := map[document.Status]string{
		document.Negated: "that did not happen", document.Hypothetical: "that is only possible",
		document.Future: "that is to come", document.Ongoing: "that is still going on",
	}[f.statuses[0]]
	words = cmp.Or(words, [...]string{"that happened", "that started", "that ended", "that was going on"}[f.phase])
	if len(f.topic) > 0 {
		return fmt.Sprintf("about %q %s", f.topic.String(), words)
	}
	return words
}
