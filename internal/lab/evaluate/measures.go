package evaluate

import (
	"slices"

	"thence/internal/lab/corpus"
	"thence/internal/lab/score"
	"thence/internal/model/relation"
)

// The tasks.
const (
	parsing   = "parsing"
	events    = "events"
	times     = "times"
	relations = "relations"
	timeline  = "timeline"
	awareness = "awareness"
	queries   = "queries"
	questions = "questions"

	chronologies = "chronology"
	merging      = "merging"
)

// The kinds of score.
const (
	accuracy = "accuracy"
	f1       = "F1"
	mean     = "mean"
)

// A measure is one way of counting.
type measure struct {
	task, name, kind, note string
	chief                  bool // the text report gives its interval
	counts                 func(outcome) score.Tally
}

// measuresOf returns the measures that suit a set, in the order of the report.
func measuresOf(set *corpus.Set, answers []answer) []measure {
	if set.Name == corpus.TORQUE {
		return questionMeasures
	}
	pairScores := func(answers []answer) score.PairScores {
		gold, predicted := labelsOf(answers)
		return score.Pairs(gold, predicted, set.Vague)
	}
	all := func(o outcome) score.Tally { return pairScores(o.answers).All.Tally() }
	if set.Protocol == corpus.ProtocolMulCo {
		return []measure{{relations, "MULCO", accuracy, "accuracy under the MulCo paper's protocol; not the benchmark's score", true, all}}
	}
	measures := []measure{
		{parsing, "UPOS", accuracy, "", false, func(o outcome) score.Tally { return o.parsing.UPOS.Tally() }},
		{parsing, "XPOS", accuracy, "", false, func(o outcome) score.Tally { return o.parsing.XPOS.Tally() }},
		{parsing, "lemma", accuracy, "in lower case", false, func(o outcome) score.Tally { return o.parsing.Lemma.Tally() }},
		{parsing, "UAS", accuracy, "", false, func(o outcome) score.Tally { return o.parsing.UAS.Tally() }},
		{parsing, "LAS", accuracy, "relation subtypes ignored, punctuation counted", true, func(o outcome) score.Tally { return o.parsing.LAS.Tally() }},
		{events, "strict", f1, "the same span", true, func(o outcome) score.Tally { return o.events.Strict.Tally() }},
		{events, "class", f1, "overlapping, with the same class", false, func(o outcome) score.Tally { return o.events.Class.Tally() }},
		{times, "strict", f1, "the same span", false, func(o outcome) score.Tally { return o.times.Strict.Tally() }},
		{times, "relaxed", f1, "overlapping", false, func(o outcome) score.Tally { return o.times.Relaxed.Tally() }},
		{times, "type", f1, "overlapping, with the same type", false, func(o outcome) score.Tally { return o.times.Type.Tally() }},
		{times, "value", f1, "overlapping, with the same value", true, func(o outcome) score.Tally { return o.times.Value.Tally() }},
		{relations, "ALL", accuracy, "accuracy over every label", true, all},
	}
	if slices.ContainsFunc(answers, func(a answer) bool { return a.link.Label == set.Vague }) {
		measures = append(measures,
			measure{relations, "NEG", f1, "F1, with vague as no relation", true, func(o outcome) score.Tally { return pairScores(o.answers).Neg.Tally() }},
			measure{relations, "DROP", accuracy, "accuracy on the pairs that are not vague", false, func(o outcome) score.Tally { return pairScores(o.answers).Drop.Tally() }})
	}
	return append(measures,
		measure{timeline, "order", accuracy, "accuracy of the whole timeline; a tie is wrong", true, func(o outcome) score.Tally { return o.order.Tally() }},
		measure{timeline, "pairs", accuracy, "accuracy of the classifier alone, made to choose between before and after", false, func(o outcome) score.Tally { return o.leaning.Tally() }},
		measure{awareness, "F1", f1, "links that the other side entails", true, func(o outcome) score.Tally { return o.awareness }},
		measure{queries, "F1", f1, "answered by entailment, or not at all", true, func(o outcome) score.Tally { return o.queries.Tally() }})
}

func labelsOf(answers []answer) (gold, predicted []relation.Label) {
	for _, a := range answers {
		gold, predicted = append(gold, a.link.Label), append(predicted, a.predicted)
	}
	return gold, predicted
}
