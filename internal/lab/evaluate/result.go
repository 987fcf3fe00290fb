package evaluate

import (
	"io"
	"math"
	"slices"

	"thence/internal/lab/corpus"
	"thence/internal/lab/score"
	"thence/internal/model/relation"
	"thence/internal/solve/calibration"
)

// A Result holds a model's scores on a corpus, in percent. Its JSON is what
// "thence eval --format json" prints.
type Result struct {
	Schema    int    `json:"schema"`
	Corpus    string `json:"corpus"`
	Split     string `json:"split"`
	Protocol  string `json:"protocol,omitempty"`
	Documents int    `json:"documents"`
	// Model and Other are for the caller to fill in.
	Model  Model   `json:"model"`
	Other  *Model  `json:"other,omitempty"`
	Scores []Score `json:"scores"`

	Labels      []LabelScore    `json:"labels,omitempty"`
	Distances   []DistanceScore `json:"distances,omitempty"`
	Sizes       []SizeScore     `json:"sizes,omitempty"`
	Calibration *Calibration    `json:"calibration,omitempty"`
	Skipped     []corpus.Skip   `json:"skipped"`
	// Genres holds the scores of chronologies, by genre and name.
	Genres map[string]map[string]float64 `json:"genres,omitempty"`
	Faults []Fault                       `json:"wrong,omitempty"`

	set      *corpus.Set
	outcomes []outcome // by document
	answers  Answers   // to questions
}

// A Model says what was scored.
type Model struct {
	Name string `json:"name"`
	// TrainedOn lists the scored documents that it learned from; nil if unknown.
	TrainedOn []string `json:"trained_on"`
	// Bundles and Partial are those of its Answers to questions.
	Bundles string `json:"bundles,omitempty"`
	Partial bool   `json:"partial_training,omitempty"`
}

// A Score is one measure of one task.
type Score struct {
	Task       string          `json:"task"`
	Name       string          `json:"name"`
	Kind       string          `json:"kind"`
	Note       string          `json:"note,omitempty"`
	Value      float64         `json:"value"`
	Interval   *score.Interval `json:"interval"`
	Precision  float64         `json:"precision"`
	Recall     float64         `json:"recall"`
	Counts     score.Tally     `json:"counts"`
	Comparison *Comparison     `json:"comparison,omitempty"`

	chief      bool
	byDocument []score.Tally
}

// A Comparison sets a score beside that of the other model.
type Comparison struct {
	Other      float64         `json:"other"`
	Difference float64         `json:"difference"` // the score less Other
	Interval   *score.Interval `json:"interval"`
}

// A LabelScore is one label's scores, and its row of the confusion matrix.
type LabelScore struct {
	Label     relation.Label         `json:"label"`
	Gold      int                    `json:"gold"`
	Precision float64                `json:"precision"`
	Recall    float64                `json:"recall"`
	F1        float64                `json:"f1"`
	TakenFor  map[relation.Label]int `json:"taken_for"`
}

// A DistanceScore holds the scores of relations, by name, on the pairs that
// lie so many sentences apart.
type DistanceScore struct {
	Sentences string             `json:"sentences"`
	Pairs     int                `json:"pairs"`
	Scores    map[string]float64 `json:"scores"`
}

// A Calibration sets the confidence of a timeline's links beside how often they are right.
type Calibration struct {
	Error float64            `json:"error"`
	Bands []calibration.Band `json:"bands"`
}

func newResult(set *corpus.Set, outcomes []outcome) *Result {
	set = withInverses(set)
	r := &Result{
		Schema: 1, Corpus: set.Name, Split: set.Split, Protocol: set.Protocol, Documents: len(set.Documents),
		Scores: []Score{}, Skipped: append([]corpus.Skip{}, set.Skipped...), set: set, outcomes: outcomes,
	}
	var answers []answer
	var trials []calibration.Trial
	for _, o := range outcomes {
		answers, trials = append(answers, o.answers...), append(trials, o.trials...)
	}
	if bands, gap := calibration.Reliability(trials); bands != nil {
		r.Calibration = &Calibration{gap, bands}
	}
	measures := measuresOf(set, answers)
	for _, m := range measures {
		r.addScore(m)
	}
	r.Labels, r.Distances = byLabel(set, answers), byDistance(measures, answers)
	return r
}

// addScore adds a measure, if the corpus has labels for it.
func (r *Result) addScore(m measure) {
	byDocument := make([]score.Tally, len(r.outcomes))
	for i, o := range r.outcomes {
		byDocument[i] = m.counts(o)
	}
	if sum := score.Sum(byDocument); sum.Gold > 0 {
		r.Scores = append(r.Scores, Score{
			Task: m.task, Name: m.name, Kind: m.kind, Note: m.note, chief: m.chief, byDocument: byDocument,
			Value: sum.F1(), Interval: score.Bootstrap(byDocument), Precision: sum.Precision(), Recall: sum.Recall(), Counts: sum,
		})
	}
}

func byLabel(set *corpus.Set, answers []answer) (rows []LabelScore) {
	gold, predicted := labelsOf(answers)
	labels := slices.DeleteFunc(slices.Clone(set.Labels), func(l relation.Label) bool {
		return !slices.Contains(gold, l) && !slices.Contains(predicted, l)
	})
	for _, label := range labels {
		c := score.Label(gold, predicted, label)
		row := LabelScore{label, c.Gold, c.Precision(), c.Recall(), c.F1(), map[relation.Label]int{}}
		for _, l := range labels {
			row.TakenFor[l] = 0
		}
		for i := range gold {
			if gold[i] == label {
				row.TakenFor[predicted[i]]++
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func byDistance(measures []measure, answers []answer) (rows []DistanceScore) {
	for _, band := range []struct {
		name        string
		least, most int
	}{{"0", 0, 0}, {"1", 1, 1}, {"2", 2, 2}, {"3-5", 3, 5}, {"6-15", 6, 15}, {"16+", 16, math.MaxInt}} {
		within := slices.DeleteFunc(slices.Clone(answers), func(a answer) bool { return a.distance < band.least || a.distance > band.most })
		if len(within) == 0 {
			continue
		}
		row := DistanceScore{band.name, len(within), map[string]float64{}}
		for _, m := range measures {
			if m.task == relations {
				row.Scores[m.name] = m.counts(outcome{answers: within}).F1()
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// Compare sets beside each score that of another model on the same set, if it has one.
func (r *Result) Compare(other *Result) {
	r.Other = &other.Model
	for _, theirs := range other.Scores {
		for i := range r.Scores {
			if ours := &r.Scores[i]; ours.Task == theirs.Task && ours.Name == theirs.Name {
				ours.Comparison = &Comparison{theirs.Value, ours.Value - theirs.Value, score.BootstrapDifference(ours.byDocument, theirs.byDocument)}
			}
		}
	}
}

// WritePredictions writes the predicted labels in the layout of the corpus's own
// label file, or the answers to questions as an AnswerFile.
func (r *Result) WritePredictions(w io.Writer) error {
	if r.Corpus == corpus.TORQUE {
		return r.answers.File(r.set).Write(w)
	}
	predictions, answered := Predictions{}, *r.set
	answered.Documents = nil
	for i, o := range r.outcomes {
		d := &corpus.Document{ID: r.set.Documents[i].ID}
		for _, a := range o.answers {
			d.Links, predictions[placeOf(d, a.link)] = append(d.Links, a.link), a.predicted
		}
		answered.Documents = append(answered.Documents, d)
	}
	return answered.WritePredictions(w, func(d *corpus.Document, link corpus.Link) relation.Label { return predictions[placeOf(d, link)] })
}
