package calibration

import (
	"cmp"
	"math"
	"slices"

	"thence/document"
)

// A Trial is a link that was reported, and whether it was right.
type Trial struct {
	Kind       Kind
	Confidence float64
	Right      bool
}

// Trials tries the model's links in a solved document against startsBefore,
// which may not know a pair.
func Trials(doc *document.Document, sentences []document.Sentence, startsBefore func(from, to string) (right, known bool)) (trials []Trial) {
	at := locate(doc, sentences)
	for _, r := range doc.Relations {
		if kind, ok := at.kind(r.From, r.To, r.Basis); ok {
			if right, known := startsBefore(r.From, r.To); known {
				trials = append(trials, Trial{kind, r.Confidence, right})
			}
		}
	}
	return trials
}

// MinTrials is the fewest links of a kind from which Fit makes its curve.
const MinTrials = 30

// Fit returns the likeliest curves, with each corpus of trials weighing the same.
func Fit(corpora ...[]Trial) Curves {
	curves, total := Curves{}, len(slices.Concat(corpora...))
	for _, kind := range []Kind{Within, Onward, Back} {
		var points []point
		for _, trials := range corpora {
			for _, t := range trials {
				if t.Kind == kind {
					points = append(points, point{t, float64(total) / float64(len(corpora)*len(trials))})
				}
			}
		}
		if len(points) >= MinTrials {
			curves[kind] = regress(points)
		}
	}
	return curves
}

type point struct {
	Trial
	weight float64
}

// regress is logistic regression by Newton's method. A weak pull towards the
// curve that changes nothing keeps it finite when every link is right.
func regress(points []point) Curve {
	const pull, rounds, longestStep = 0.1, 100, 0.5
	var c Curve
	for range rounds {
		gSlope, gOffset := pull*(c.Slope-1), pull*c.Offset
		hSlope, hBoth, hOffset := pull, 0.0, pull
		for _, t := range points {
			x, p := logit(t.Confidence), c.at(t.Confidence)
			miss, spread := t.weight*(p-t.outcome()), t.weight*p*(1-p)
			gSlope, gOffset = gSlope+miss*x, gOffset+miss
			hSlope, hBoth, hOffset = hSlope+spread*x*x, hBoth+spread*x, hOffset+spread
		}
		det := hSlope*hOffset - hBoth*hBoth
		dSlope, dOffset := (hOffset*gSlope-hBoth*gOffset)/det, (hSlope*gOffset-hBoth*gSlope)/det
		share := min(1, longestStep/math.Hypot(dSlope, dOffset))
		c = Curve{c.Slope - share*dSlope, c.Offset - share*dOffset}
	}
	return Curve{math.Round(c.Slope*1000) / 1000, math.Round(c.Offset*1000) / 1000}
}

func (t Trial) outcome() float64 {
	if t.Right {
		return 1
	}
	return 0
}

// A Band is some links of like confidence. Both its means are percentages.
type Band struct {
	Links      int     `json:"links"`
	Confidence float64 `json:"confidence"`
	Right      float64 `json:"right"`
}

// Reliability sorts trials by confidence into five bands of about one size. The
// expected calibration error is the mean gap, in points, between a band's two means.
func Reliability(trials []Trial) (bands []Band, expectedError float64) {
	const count = 5
	left := slices.SortedStableFunc(slices.Values(trials), func(a, b Trial) int { return cmp.Compare(a.Confidence, b.Confidence) })
	for len(left) > 0 {
		n := max(1, len(left)/max(1, count-len(bands)))
		for n < len(left) && left[n].Confidence == left[n-1].Confidence {
			n++
		}
		b := Band{Links: n}
		for _, t := range left[:n] {
			b.Confidence, b.Right = b.Confidence+100*t.Confidence/float64(n), b.Right+100*t.outcome()/float64(n)
		}
		bands, left = append(bands, b), left[n:]
		expectedError += math.Abs(b.Confidence-b.Right) * float64(n) / float64(len(trials))
	}
	return bands, expectedError
}
