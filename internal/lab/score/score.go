// Package score compares predictions with gold labels, counting as each
// benchmark's official scorer does. Scores are percentages, and 0 where there
// is nothing to count.
package score

// Counts are what precision and recall are made of.
type Counts struct {
	Correct, Predicted, Gold int
}

// Precision is the share of predictions that are correct.
func (c Counts) Precision() float64 { return percent(c.Correct, c.Predicted) }

// Recall is the share of gold items that were predicted.
func (c Counts) Recall() float64 { return percent(c.Correct, c.Gold) }

// F1 is the harmonic mean of precision and recall.
func (c Counts) F1() float64 { return percent(2*c.Correct, c.Predicted+c.Gold) }

func (c *Counts) add(correct, predicted, gold bool) {
	c.Correct += count(correct)
	c.Predicted += count(predicted)
	c.Gold += count(gold)
}

// addAnswer counts towards an accuracy, which is then the F1.
func (c *Counts) addAnswer(correct bool) { c.add(correct, true, true) }

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func percent(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return 100 * float64(part) / float64(whole)
}
