package evaluate

import (
	"fmt"
	"strings"

	"thence/internal/lab/score"
)

// A page is a text report in the making.
type page struct{ strings.Builder }

func (p *page) heading(format string, args ...any) {
	fmt.Fprintf(&p.Builder, "\n"+format+"\n", args...)
}

func (p *page) line(format string, args ...any) {
	p.WriteString(strings.TrimRight("  "+fmt.Sprintf(format, args...), " ") + "\n")
}

// String sets out the scores, in percent, each with how it was counted.
func (r *Result) String() string {
	var p page
	fmt.Fprintf(&p.Builder, "%s: %d documents\n", r.title(), r.Documents)
	if r.Genres != nil {
		r.writeChronologies(&p)
	} else {
		r.writeTasks(&p)
	}
	if len(r.Labels) > 0 {
		r.writeLabels(&p)
		r.writeDistances(&p)
	}
	if r.Calibration != nil {
		r.writeCalibration(&p)
	}
	if len(r.Sizes) > 0 {
		r.writeSizes(&p)
	}
	if r.Other != nil {
		r.writeComparison(&p)
	} else {
		r.writeIntervals(&p)
	}
	if r.Faults != nil {
		r.writeFaults(&p)
	}
	return p.String()
}

func (r *Result) writeTasks(p *page) {
	for i, s := range r.Scores {
		if i == 0 || s.Task != r.Scores[i-1].Task {
			p.heading("%s", r.heading(s))
		}
		p.line("%-8s %5.1f  %s", s.Name, s.Value, s.explanation())
	}
}

// fullName tells a score from those of the other tasks, of which chronologies have none.
func (s Score) fullName() string {
	if s.Task == chronologies {
		return s.Name
	}
	return s.Task + " " + s.Name
}

// title keeps a protocol's documents from passing for the corpus's own split.
func (r *Result) title() string {
	if r.Protocol != "" {
		return r.Corpus + " under the protocol " + r.Protocol
	}
	return r.Corpus + " " + r.Split
}

// heading introduces a task, given its first score.
func (r *Result) heading(first Score) string {
	n := first.Counts.Gold
	switch first.Task {
	case parsing:
		return fmt.Sprintf("Parsing, on %d gold words", n)
	case events:
		return fmt.Sprintf("Events, F1 from raw text on %d", n)
	case times:
		return fmt.Sprintf("Times, F1 from raw text on %d", n)
	case relations:
		return fmt.Sprintf("Relations, on %d given pairs of events (%d rows skipped)", n, len(r.Skipped))
	case merging:
		return fmt.Sprintf("Merging, F1 from raw text on %d pairs of lines that tell one happening", n)
	case questions:
		return r.questionsHeading()
	case queries:
		return fmt.Sprintf("Yes-or-no queries, from raw text on %d", n)
	case timeline:
		return fmt.Sprintf("Timeline, on %d pairs of given events labelled before or after", n)
	}
	return fmt.Sprintf("Temporal awareness, from raw text on %d gold and %d predicted links", n, first.Counts.Predicted)
}

func (s Score) explanation() string {
	switch {
	case s.Kind == f1:
		return fmt.Sprintf("%s (precision %.1f, recall %.1f)", s.Note, s.Precision, s.Recall)
	case s.Name == "DROP":
		return fmt.Sprintf("accuracy on the %d pairs that are not vague", s.Counts.Gold)
	}
	return s.Note
}

func (r *Result) writeLabels(p *page) {
	p.heading("Relations by gold label, and what each was taken for")
	names := ""
	for _, column := range r.Labels {
		names += fmt.Sprintf("  %6s", column.Label)
	}
	p.line("%-12s %6s  precision  recall     F1  |%s", "", "pairs", names)
	for _, row := range r.Labels {
		counts := ""
		for _, column := range r.Labels {
			counts += fmt.Sprintf("  %*d", max(6, len(column.Label)), row.TakenFor[column.Label])
		}
		p.line("%-12s %6d  %9.1f  %6.1f  %5.1f  |%s", row.Label, row.Gold, row.Precision, row.Recall, row.F1, counts)
	}
}

func (r *Result) writeDistances(p *page) {
	columns := func(cell func(name string) string) (cells string) {
		for _, s := range r.Scores {
			if s.Task == relations {
				cells += fmt.Sprintf("  %5s", cell(s.Name))
			}
		}
		return cells
	}
	p.heading("Relations by distance")
	p.line("%-12s %6s%s", "sentences", "pairs", columns(func(name string) string { return name }))
	for _, row := range r.Distances {
		p.line("%-12s %6d%s", row.Sentences, row.Pairs, columns(func(name string) string { return fmt.Sprintf("%.1f", row.Scores[name]) }))
	}
}

func (r *Result) writeCalibration(p *page) {
	p.heading("Confidence of the timeline's links between events: off by %.1f points on average", r.Calibration.Error)
	p.line("%6s  confidence  right", "links")
	for _, b := range r.Calibration.Bands {
		p.line("%6d  %10.1f  %5.1f", b.Links, b.Confidence, b.Right)
	}
}

func (r *Result) writeIntervals(p *page) {
	first := true
	for _, s := range r.Scores {
		if !s.chief || s.Interval == nil {
			continue
		}
		if first {
			p.heading("95%% intervals, from %d resamples of the documents", score.Resamples)
		}
		first = false
		p.line("%-17s %5.1f to %5.1f", s.fullName(), s.Interval[0], s.Interval[1])
	}
}

func (r *Result) writeComparison(p *page) {
	p.heading("Against %s, with 95%% intervals from %d paired resamples of the documents%s", r.Other.Name, score.Resamples, r.Other.caveat("The other"))
	p.line("%-17s %5s  %5s  difference", "", "this", "other")
	for _, s := range r.Scores {
		c, interval := s.Comparison, ""
		if c == nil {
			continue
		}
		if c.Interval != nil {
			interval = fmt.Sprintf("%+5.1f to %+5.1f", c.Interval[0], c.Interval[1])
		}
		p.line("%-17s %5.1f  %5.1f  %+10.1f  %s", s.fullName(), s.Value, c.Other, c.Difference, interval)
	}
}
