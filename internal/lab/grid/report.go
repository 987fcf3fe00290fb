package grid

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
)

// A report is the tables of a grid, in the making.
type report struct {
	experiment
	dev, shown map[string]trial // by variant
	text       strings.Builder
}

func (r *report) say(format string, args ...any) { fmt.Fprintf(&r.text, format+"\n", args...) }

func (r *report) line(cells ...string) { r.say("| %s |", strings.Join(cells, " | ")) }

func (r *report) table(columns ...string) {
	r.say("")
	r.line(columns...)
	r.say("%s|", strings.Repeat("|---", len(columns)))
}

func (r *report) title() {
	r.say("# %s\n", r.name)
	if r.Note != "" {
		r.say("%s\n", strings.TrimSpace(r.Note))
	}
}

func (r *report) markdown() string {
	r.title()
	r.say("Scores on %s, as mean ± standard deviation over seeds. Dev chose each run's best state, so dev scores are high.", r.Split)
	r.say("Minutes are the processor time of one run, over all cores, without the pass through the frozen layers.")
	r.rows()
	r.parsers()
	for _, row := range r.Grid.Rows {
		if len(row.Vary) == 2 {
			r.matrix(row)
		}
	}
	r.comparisons()
	for _, c := range r.Distances {
		r.distance(c)
	}
	for _, o := range r.Overlaps {
		r.overlap(o)
	}
	r.say("\n![Dev score against training steps](%s.svg)", r.name)
	return r.text.String()
}

func (r *report) rows() {
	columns := []string{"row", "corpus", "metric", "seeds", "steps", "minutes", "dev", "test", "test pairs"}
	if r.Split == corpus.Dev {
		columns = columns[:7]
	}
	r.table(columns...)
	for _, variant := range r.variants() {
		t := r.shown[variant]
		seeds, minutes := r.effort(variant, t.cells)
		metric, steps, pairs := "", "", ""
		if len(t.cells) > 0 {
			metric, pairs = evaluate.Headline(t.set, t.seeds[0]).Name, fmt.Sprint(len(t.seeds[0]))
			if curve := t.cells[0].curve(); len(curve) > 0 {
				steps = fmt.Sprint(curve[len(curve)-1].Step)
			}
		}
		r.line([]string{variant, t.set.Name, metric, seeds, steps, minutes, r.dev[variant].score(), t.score(), pairs}[:len(columns)]...)
	}
}

// parsers warns if the graphs of the cells came from different built-in models.
func (r *report) parsers() {
	stamps := map[string]bool{}
	for _, c := range r.cells {
		if c.result != nil {
			stamps[c.result.Parser] = true
		}
	}
	if len(stamps) > 1 {
		r.say("\nThese runs were parsed by %d different versions of the built-in model.", len(stamps))
	}
}

// effort says how many of a variant's seeds are finished, and their mean time.
func (r *report) effort(variant string, finished []*cell) (seeds, minutes string) {
	seeds = fmt.Sprint(len(finished))
	if planned := len(r.cellsOf(variant)); planned > len(finished) {
		seeds += fmt.Sprint(" of ", planned)
	}
	if len(finished) == 0 {
		return seeds, ""
	}
	seconds := 0.0
	for _, c := range finished {
		if c.result.GPU != "" {
			return seeds, "on a GPU"
		}
		seconds += c.result.Seconds / float64(len(finished))
	}
	return seeds, fmt.Sprintf("%.1f", seconds/60)
}

// matrix sets the two keys that a row varies against each other.
func (r *report) matrix(row row) {
	keys, variants := slices.Sorted(maps.Keys(row.Vary)), row.variants()
	r.say("\n## %s: %s by %s", row.Name, keys[0], keys[1])
	columns := []string{""}
	for _, v := range variants[:len(row.Vary[keys[1]])] {
		columns = append(columns, v.settings[1])
	}
	r.table(columns...)
	for across := range slices.Chunk(variants, len(columns)-1) {
		cells := []string{across[0].settings[0]}
		for _, v := range across {
			cells = append(cells, r.shown[v.name].score())
		}
		r.line(cells...)
	}
}

// score is the mean and the sample deviation of the seeds that have answers.
func (t trial) score() string {
	var values []float64
	for _, predictions := range t.seeds {
		if len(predictions) > 0 {
			values = append(values, evaluate.Headline(t.set, predictions).Value)
		}
	}
	return spread(values)
}

func spread(values []float64) string {
	n, mean, squares := float64(len(values)), 0.0, 0.0
	for _, v := range values {
		mean += v / n
	}
	for _, v := range values {
		squares += (v - mean) * (v - mean)
	}
	switch n {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("%.1f", mean)
	}
	return fmt.Sprintf("%.1f ± %.1f", mean, math.Sqrt(squares/(n-1)))
}
