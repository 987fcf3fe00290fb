package evaluate

import (
	"fmt"
	"slices"
	"strings"

	"thence/internal/corpus"
	"thence/internal/score"
)

// String sets out the scores, in percent, each with how it was counted.
func (r *Result) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s: %d documents\n", r.set.Name, r.set.Split, len(r.set.Documents))
	heading := func(format string, args ...any) { fmt.Fprintf(&b, "\n"+format+"\n", args...) }
	accuracy := func(name string, value float64, note string) {
		b.WriteString(strings.TrimRight(fmt.Sprintf("  %-8s %5.1f  %s", name, value, note), " ") + "\n")
	}
	f1 := func(name string, c score.Counts, note string) {
		accuracy(name, c.F1(), fmt.Sprintf("%s (precision %.1f, recall %.1f)", note, c.Precision(), c.Recall()))
	}

	if p := &r.parsing; p.Words > 0 {
		heading("Parsing, on %d gold words", p.Words)
		accuracy("UPOS", p.UPOS(), "")
		accuracy("XPOS", p.XPOS(), "")
		accuracy("lemma", p.Lemma(), "in lower case")
		accuracy("UAS", p.UAS(), "")
		accuracy("LAS", p.LAS(), "relation subtypes ignored, punctuation counted")
	}
	if e := r.events; e.Strict.Gold > 0 {
		heading("Events, F1 from raw text on %d", e.Strict.Gold)
		f1("strict", e.Strict, "the same span")
		f1("class", e.Class, "overlapping, with the same class")
	}
	if t := r.times; t.Strict.Gold > 0 {
		heading("Times, F1 from raw text on %d", t.Strict.Gold)
		f1("strict", t.Strict, "the same span")
		f1("relaxed", t.Relaxed, "overlapping")
		f1("type", t.Type, "overlapping, with the same type")
		f1("value", t.Value, "overlapping, with the same value")
	}
	if len(r.gold) > 0 {
		pairs := score.Pairs(r.gold, r.predicted)
		heading("Relations, on %d given pairs of events (%d rows skipped)", len(r.gold), len(r.set.Skipped))
		accuracy("ALL", pairs.All.F1(), "accuracy over every label")
		if slices.Contains(r.gold, corpus.Vague) {
			f1("NEG", pairs.Neg, "F1, with vague as no relation")
			accuracy("DROP", pairs.Drop.F1(), fmt.Sprintf("accuracy on the %d pairs that are not vague", pairs.Drop.Gold))
		}
	}
	return b.String()
}
