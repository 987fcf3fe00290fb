package evaluate

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/files/export"
	"thence/internal/lab/corpus"
	"thence/internal/lab/labels"
	"thence/internal/lab/score"
	"thence/internal/progress"
	"thence/internal/solve/chronology"
)

// An Analyser reads a labelled document's text as a user's would be read, and
// answers the questions, if there are any.
type Analyser func(ctx context.Context, doc *labels.Document, questions []string) (*document.Document, error)

// A Fault is one thing that a chronology got wrong.
type Fault struct {
	Document string `json:"document"`
	score.Mark
}

const linesPerKey = "lines_per_100_key"

var chronologyMeasures = []measure{
	shareOf(score.Right, "key happenings whose line is clear, rightly dated and of the right status"),
	shareOf(score.Found, "key happenings that have a line"),
	shareOf(score.Dated, "found ones with a labelled date, whose line's bounds lie within it"),
	shareOf(score.DatedByContext, "the same, where the date is not in their own clause"),
	shareOf(score.TrueDates, "dated lines whose bounds do not exclude the labelled time"),
	shareOf(score.TrueOffsets, "lines with an offset such as day 3, which agrees with the labelled days"),
	shareOf(score.Offsets, "happenings with a line and a stated offset, whose line shows an offset"),
	shareOf(score.Clear, "found ones whose line says who and what, in at most 25 words"),
	shareOf(score.Status, "found ones with the right status"),
	shareOf(score.Once, "found ones with only one line"),
	shareOf(score.InOrder, "pairs of happenings whose lines are in the labelled order"),
	shareOf(score.Answers, "questions with the right answer"),
	{chronologies, linesPerKey, mean, "all lines, for every 100 key happenings", false, func(o outcome) score.Tally {
		keys := o.marks.Counts(score.Found).Gold
		return score.Counts{Correct: o.lines, Predicted: keys, Gold: keys}.Tally()
	}},
}

func shareOf(name, note string) measure {
	return measure{chronologies, name, accuracy, note, name != score.Status, func(o outcome) score.Tally { return o.marks.Counts(name).Tally() }}
}

// Chronologies scores the default lines of each document, and the answers to
// its questions. Progress goes to log, which may be nil.
func Chronologies(ctx context.Context, analyse Analyser, name, split string, docs []labels.Document, log io.Writer) (*Result, error) {
	bar := progress.New(log, name+" "+split, int64(len(docs)))
	defer bar.Close()
	r := &Result{Schema: 1, Corpus: name, Split: split, Documents: len(docs), Skipped: []corpus.Skip{}}
	genres := map[string][]outcome{}
	for i, doc := range docs {
		bar.Set(int64(i), "")
		o, err := chronologyOf(ctx, analyse, &doc)
		if err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s: %w", doc.ID, err))
		}
		r.outcomes, genres[doc.Genre] = append(r.outcomes, o), append(genres[doc.Genre], o)
		for _, m := range o.marks {
			// These two only repeat what the others say.
			if !m.Right && m.Score != score.Right && m.Score != score.DatedByContext && isScored(name, m.Score) {
				r.Faults = append(r.Faults, Fault{doc.ID, m})
			}
		}
	}
	bar.Set(int64(len(docs)), "")
	r.Genres = map[string]map[string]float64{}
	for _, m := range chronologyMeasures {
		if isScored(name, m.name) {
			r.addScore(m)
			r.addGenres(m, genres)
		}
	}
	return r, nil
}

// isScored allows for EventsMatter, which has only events and their dates.
func isScored(corpus, name string) bool {
	return corpus != labels.EventsMatter || name == score.Found || name == score.Dated || name == score.TrueDates
}

func chronologyOf(ctx context.Context, analyse Analyser, doc *labels.Document) (outcome, error) {
	var questions []string
	for _, q := range doc.Questions {
		questions = append(questions, q.Text)
	}
	found, err := analyse(ctx, doc, questions)
	if err != nil {
		return outcome{}, err
	}
	lines := LinesOf(found)
	return outcome{marks: append(score.Chronology(doc, lines), score.ChronologyAnswers(doc, found)...), lines: len(lines)}, nil
}

// LinesOf returns the lines that a user is shown of doc by default.
func LinesOf(doc *document.Document) []score.Line {
	var lines []score.Line
	events, mentions := doc.EventsByID(), map[string][]document.Span{}
	for _, e := range doc.Events {
		first := e.First()
		mentions[first] = append(mentions[first], e.Span)
	}
	for _, l := range (chronology.Filter{}).View(doc).Lines {
		e := l.Sources[0].Event
		lines = append(lines, score.Line{
			Event: e.Span, When: l.When.Label, Earliest: l.Earliest, Latest: l.Latest,
			Summary: l.Summary, AttributedTo: l.AttributedTo, Status: string(l.Status),
			Offset: l.Offset, Origin: mentions[cmp.Or(events[l.Offset.From].SameAs, l.Offset.From)],
		})
	}
	return lines
}

func (r *Result) addGenres(m measure, genres map[string][]outcome) {
	for genre, outcomes := range genres {
		var tallies []score.Tally
		for _, o := range outcomes {
			tallies = append(tallies, m.counts(o))
		}
		if r.Genres[genre] == nil {
			r.Genres[genre] = map[string]float64{}
		}
		if sum := score.Sum(tallies); sum.Gold > 0 {
			r.Genres[genre][m.name] = sum.F1()
		}
	}
}

func (r *Result) writeChronologies(p *page) {
	source := "model-labelled"
	if r.Corpus == labels.EventsMatter {
		source = "labelled by Filtz et al. (2020)"
	}
	p.heading("Chronologies, against happenings that are %s", source)
	for _, s := range r.Scores {
		p.line("%-17s %5.1f  %11s  %s", s.Name, s.Value, fmt.Sprintf("%d/%d", s.Counts.Correct, s.Counts.Gold), s.Note)
	}
	genres := slices.Sorted(maps.Keys(r.Genres))
	if len(genres) < 2 {
		return
	}
	row := func(name string, cell func(genre string) string) {
		cells := ""
		for _, genre := range genres {
			cells += fmt.Sprintf(" %9s", cell(genre))
		}
		p.line("%-17s%s", name, cells)
	}
	p.heading("By genre")
	row("", export.Plain)
	for _, s := range r.Scores {
		row(s.Name, func(genre string) string {
			if value, ok := r.Genres[genre][s.Name]; ok {
				return fmt.Sprintf("%.1f", value)
			}
			return "-"
		})
	}
}

func (r *Result) writeFaults(p *page) {
	p.heading("Wrong: %d", len(r.Faults))
	for _, f := range r.Faults {
		p.line("%s", export.Plain(strings.Join(strings.Fields(f.Document+" "+f.Score+": "+f.Seen), " ")))
	}
}
