package score

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/document"
	"thence/internal/lab/labels"
)

// The scores of a chronology. Each is the share of:
const (
	Right          = "right"            // key happenings that are found, dated, clear and of the right status, with no false date
	Found          = "found"            // key happenings that have a line
	Dated          = "dated"            // found ones with a labelled date, whose line's bounds lie within it
	DatedByContext = "dated_by_context" // the same, where the date is not in their own clause
	TrueDates      = "true_dates"       // dated lines of any happening, whose bounds do not exclude its time
	Clear          = "clear"            // found ones whose line has the words that it must, and is short and whole
	Status         = "status"           // found ones with the right status
	Once           = "once"             // found ones with only one line
	InOrder        = "order"            // pairs of a chain whose lines are in that order
	TrueOffsets    = "true_offsets"     // lines that show an offset, which agrees with the labelled ones
	Offsets        = "offsets"          // happenings with a stated offset and a line, which shows an offset that is not false
	Answers        = "answers"          // questions that are answered rightly
)

const (
	longestLine = 25  // words
	tellsWithin = 120 // characters from a line's event to another that its words also tell
)

// A Line is what a reader is shown of one happening.
type Line struct {
	Event                 document.Span
	When                  string // empty if it shows no date
	Earliest, Latest      string // inclusive, in ISO 8601; empty if open
	Summary, AttributedTo string
	Status                string
	Offset                document.Offset
	Origin                []document.Span // the mentions of the event that Offset counts from
}

// A Mark is one thing that a score counts.
type Mark struct {
	Score string `json:"score"`
	Right bool   `json:"-"`
	Seen  string `json:"seen"` // what was given and what was wanted
}

// Marks are the things that were counted in one document or more.
type Marks []Mark

// Counts returns how many of a score's marks are right.
func (marks Marks) Counts(score string) (c Counts) {
	for _, m := range marks {
		if m.Score == score {
			c.Gold, c.Predicted = c.Gold+1, c.Predicted+1
			if m.Right {
				c.Correct++
			}
		}
	}
	return c
}

// Chronology marks the lines of a document, given in the order shown.
func Chronology(doc *labels.Document, lines []Line) Marks {
	var marks Marks
	places := map[int]int{} // of each happening's best line
	for _, h := range doc.Happenings {
		own := linesWhere(lines, func(l Line) bool { return slices.ContainsFunc(h.At, l.Event.Overlaps) })
		truth, free := truthOf(h), true
		var summaries []string
		for _, i := range own {
			l, apart := lines[i], lines[i].window().apart(truth.window)
			if truth.label != unbounded && l.When != "" {
				marks = append(marks, Mark{TrueDates, !apart, fmt.Sprintf("%s | %s | is %s", l.When, l.Summary, truth.label)})
			}
			free, summaries = free && !apart, append(summaries, l.Summary)
		}
		if !h.Key {
			continue
		}
		shown := own
		if shown == nil {
			shown = linesWhere(lines, func(l Line) bool { return l.tells(h, doc.Text) })
		}
		marks = append(marks, Mark{Found, shown != nil, h.Wording})
		if shown == nil {
			marks = append(marks, Mark{Right, false, h.Wording})
			continue
		}
		at := slices.MaxFunc(shown, func(a, b int) int { return lines[a].judge(h).points() - lines[b].judge(h).points() })
		best, v := lines[at], lines[at].judge(h)
		seen := fmt.Sprintf("%s | %s | %s | is %s %s", best.When, best.Summary, best.Status, truth.label, h.Wording)
		if truth.exact {
			marks = append(marks, Mark{Dated, v.dated, seen})
			if !h.Stated {
				marks = append(marks, Mark{DatedByContext, v.dated, seen})
			}
		}
		marks = append(marks, Mark{Clear, v.clear, seen}, Mark{Status, v.status, seen},
			Mark{Once, len(own) <= 1, strings.Join(summaries, " / ")}, Mark{Right, v.dated && v.clear && v.status && free, seen})
		if best.Status != string(document.Negated) && best.Status != string(document.Hypothetical) {
			places[h.ID] = at
		}
	}
	return slices.Concat(marks, orderMarks(doc, places), offsetMarks(doc, lines))
}

func linesWhere(lines []Line, keep func(Line) bool) (places []int) {
	for i, l := range lines {
		if keep(l) {
			places = append(places, i)
		}
	}
	return places
}

func orderMarks(doc *labels.Document, places map[int]int) (marks Marks) {
	counted := map[[2]int]bool{}
	for _, chain := range doc.Order {
		for i, first := range chain {
			for _, second := range chain[i+1:] {
				a, hasFirst := places[first]
				b, hasSecond := places[second]
				if pair := [2]int{first, second}; hasFirst && hasSecond && a != b && !counted[pair] {
					counted[pair] = true
					marks = append(marks, Mark{InOrder, a < b, doc.Happening(first).Wording + " | before | " + doc.Happening(second).Wording})
				}
			}
		}
	}
	return marks
}

// A verdict is how well one line serves a happening.
type verdict struct{ dated, clear, status bool }

func (v verdict) points() (n int) {
	for _, good := range []bool{v.dated, v.clear, v.status} {
		if good {
			n++
		}
	}
	return n
}

func (l Line) judge(h labels.Happening) verdict {
	truth := truthOf(h)
	simplified := func(status string) string { return strings.Replace(status, "ongoing", "happened", 1) }
	return verdict{
		dated:  l.window().within(truth.window) || !truth.exact && !l.window().apart(truth.window),
		clear:  l.isClear(h),
		status: simplified(l.Status) == simplified(h.Status),
	}
}

func (l Line) window() window { return newWindow(l.Earliest, l.Latest) }

func (l Line) isClear(h labels.Happening) bool {
	words := plain(l.Summary + " " + l.AttributedTo)
	for _, need := range h.Needs {
		if !slices.ContainsFunc(need, func(word string) bool { return strings.Contains(words, strings.ToLower(word)) }) {
			return false
		}
	}
	return !strings.HasPrefix(l.Summary, "…") && len(strings.Fields(l.Summary)) <= longestLine
}

func plain(s string) string { return strings.Join(strings.Fields(strings.ToLower(s)), " ") }

// tells reports whether l, the line of an event nearby, has a word of h too.
func (l Line) tells(h labels.Happening, text string) bool {
	return slices.ContainsFunc(h.At, func(at document.Span) bool {
		between := text[min(at.Start, l.Event.Start):max(at.Start, l.Event.Start)]
		return utf8.RuneCountInString(between) <= tellsWithin && hasWord(strings.ToLower(l.Summary), strings.ToLower(text[at.Start:at.End]))
	})
}

func hasWord(s, word string) bool {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' }
	for i := range s {
		if rest, ok := strings.CutPrefix(s[i:], word); ok && !inWord(utf8.DecodeLastRuneInString(s[:i])) && !inWord(utf8.DecodeRuneInString(rest)) {
			return true
		}
	}
	return false
}

// ChronologyAnswers marks the answers in found, which has one for each of the
// document's questions. A question about a duration is not scored.
func ChronologyAnswers(doc *labels.Document, found *document.Document) (marks Marks) {
	for i, q := range doc.Questions {
		if q.Kind == "duration" {
			continue
		}
		answer := found.Answers[i]
		namedAmong := func(first int) bool {
			return slices.ContainsFunc(answer.Events[:min(first, len(answer.Events))], func(f document.Finding) bool {
				return slices.ContainsFunc(q.IDs, func(id int) bool { return slices.ContainsFunc(doc.Happening(id).At, f.Overlaps) })
			})
		}
		right := string(answer.Kind) == q.Kind
		switch q.Kind {
		case "events":
			right = right && namedAmong(3)
		case "date":
			if truth := truthOf(*doc.Happening(q.IDs[0])); truth.exact {
				right = right && firstWindow(answer, found.Events).within(truth.window)
			} else {
				right = namedAmong(1) // With no date to give, it is enough to find the event.
			}
		}
		marks = append(marks, Mark{Answers, right, fmt.Sprintf("%s | %.160s | is %s", q.Text, cmp.Or(answer.Text, "-"), q.Kind)})
	}
	return marks
}

// firstWindow returns the bounds of an answer's first event.
func firstWindow(answer document.Answer, events []document.Event) window {
	for _, e := range events {
		if len(answer.Events) > 0 && e.ID == answer.Events[0].ID {
			return newWindow(e.Earliest, e.Latest)
		}
	}
	return newWindow("", "")
}
