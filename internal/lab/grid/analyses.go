package grid

import (
	"fmt"
	"maps"
	"slices"

	"thence/internal/lab/evaluate"
	"thence/internal/model/relation"
)

// A comparison sets one row against others.
type comparison struct {
	Row     string   `toml:"row"`
	Against []string `toml:"against"`
}

// A cutoff splits the pairs into near and far, and routes each kind to a row.
type cutoff struct {
	Sentences int      `toml:"cutoff"` // the least distance that is far
	Near      string   `toml:"near"`
	Far       string   `toml:"far"`
	Beside    []string `toml:"beside"`
}

// An overlap asks what a model with both branches keeps of each one's merits.
type overlap struct {
	Text  string `toml:"text"`
	Graph string `toml:"graph"`
	Both  string `toml:"both"`
}

// checkAnalyses makes sure that each names rows of one corpus.
func (g *Grid) checkAnalyses() error {
	var groups [][]string
	for _, c := range g.Compare {
		groups = append(groups, append([]string{c.Row}, c.Against...))
	}
	for _, c := range g.Distances {
		if c.Sentences < 1 {
			return fmt.Errorf("a cutoff is %d, but must be positive", c.Sentences)
		}
		groups = append(groups, append([]string{c.Near, c.Far}, c.Beside...))
	}
	for _, o := range g.Overlaps {
		groups = append(groups, []string{o.Text, o.Graph, o.Both})
	}
	for _, names := range groups {
		for _, name := range names {
			if len(g.cellsOf(name)) == 0 {
				return fmt.Errorf("an analysis names the row %q: choose from %v", name, g.variants())
			}
			if g.cellsOf(name)[0].recipe.Selection.Corpus != g.cellsOf(names[0])[0].recipe.Selection.Corpus {
				return fmt.Errorf("an analysis names the rows %s and %s, which are scored on different corpora", names[0], name)
			}
		}
	}
	return nil
}

func (r *report) comparisons() {
	if len(r.Compare) == 0 {
		return
	}
	r.say("\n## Differences\n\nEach row's seeds are pooled, on the pairs that both rows answer. The interval is paired, over resampled documents,")
	r.say("and leaves out the chance in the seeds.")
	r.table("row", "less", "difference", "95% interval")
	for _, c := range r.Compare {
		for _, name := range c.Against {
			ours, theirs := r.shown[c.Row], r.shown[name]
			if len(ours.seeds) == 0 || len(theirs.seeds) == 0 {
				continue
			}
			inBoth := func(p evaluate.Place) bool { return ours.seeds[0][p] != "" && theirs.seeds[0][p] != "" }
			d, interval := evaluate.Difference(ours.set, ours.only(inBoth).seeds, theirs.only(inBoth).seeds), ""
			if d.Interval != nil {
				interval = fmt.Sprintf("%+.1f to %+.1f", d.Interval[0], d.Interval[1])
			}
			r.line(c.Row, name, fmt.Sprintf("%+.1f", d.Difference), interval)
		}
	}
}

// only returns t without its answers to other pairs than the wanted.
func (t trial) only(wanted func(evaluate.Place) bool) trial {
	t.seeds = slices.Clone(t.seeds)
	for i := range t.seeds {
		t.seeds[i] = maps.Clone(t.seeds[i])
		maps.DeleteFunc(t.seeds[i], func(p evaluate.Place, _ relation.Label) bool { return !wanted(p) })
	}
	return t
}

func (r *report) distance(c cutoff) {
	set := r.shown[c.Near].set
	distances, nearCount := evaluate.Distances(set), 0
	isNear := func(p evaluate.Place) bool { return distances[p] < c.Sentences }
	isFar := func(p evaluate.Place) bool { return !isNear(p) }
	for p := range distances {
		if isNear(p) {
			nearCount++
		}
	}
	r.say("\n## Distance, cut off at %d sentences", c.Sentences)
	r.table("row", fmt.Sprintf("near (%d pairs)", nearCount), fmt.Sprintf("far (%d pairs)", len(distances)-nearCount), "all")
	line := func(name string, t trial) {
		all := ""
		if len(t.seeds) > 0 && len(t.seeds[0]) == len(distances) {
			all = t.score()
		}
		r.line(name, t.only(isNear).score(), t.only(isFar).score(), all)
	}
	for _, name := range append([]string{c.Near, c.Far}, c.Beside...) {
		line(name, r.shown[name])
	}
	routed, far := r.shown[c.Near].only(isNear), r.shown[c.Far].only(isFar)
	routed.seeds = routed.seeds[:min(len(routed.seeds), len(far.seeds))]
	for i := range routed.seeds {
		maps.Copy(routed.seeds[i], far.seeds[i])
	}
	line(fmt.Sprintf("routed: %s, else %s", c.Near, c.Far), routed)
}

func (r *report) overlap(o overlap) {
	text, graph, both := r.shown[o.Text], r.shown[o.Graph], r.shown[o.Both]
	seeds := min(len(text.seeds), len(graph.seeds), len(both.seeds))
	if seeds == 0 {
		return
	}
	var pairs, kept [4]int // by who is right: bit 0 the text, bit 1 the graph
	for i := range seeds {
		for _, d := range both.set.Documents {
			for _, link := range d.Links {
				p, kind := evaluate.Place{Document: d.ID, From: link.From, To: link.To}, 0
				if text.seeds[i][p] == "" || graph.seeds[i][p] == "" || both.seeds[i][p] == "" {
					continue
				}
				for bit, branch := range []trial{text, graph} {
					if branch.seeds[i][p] == link.Label {
						kind |= 1 << bit
					}
				}
				if pairs[kind]++; both.seeds[i][p] == link.Label {
					kept[kind]++
				}
			}
		}
	}
	r.say("\n## What %s keeps of each branch\n\nPairs, as means over seeds.", o.Both)
	r.table("right in", "pairs", "of which "+o.Both+" gets right", "%")
	for kind, name := range []string{"neither", o.Text + " only", o.Graph + " only", "both"} {
		mean := func(count int) string { return fmt.Sprintf("%.0f", float64(count)/float64(seeds)) }
		r.line(name, mean(pairs[kind]), mean(kept[kind]), fmt.Sprintf("%.1f", 100*float64(kept[kind])/float64(max(1, pairs[kind]))))
	}
}
