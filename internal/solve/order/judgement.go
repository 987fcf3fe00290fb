package order

import "math"

// A Judgement is what a model believes about an event and one other thing.
// A long text has millions, so it is kept small.
type Judgement struct {
	From, To int32 // indexes of events; To may be Writing
	// These are the fields of StartOdds and then of IntervalOdds, in parts of whole.
	chances [8]uint16
}

// Writing stands for the time of writing.
const Writing = -1

// whole is a round number, so that a threshold such as 0.85 can be met exactly.
const whole = 50_000

// StartOdds are the chances that From starts before, after or with To, which is an event.
// The rest of 1 is the chance that the text does not say.
type StartOdds struct {
	Before, After, Equal float64
}

// IntervalOdds are the chances of each TimeML relation of From to To.
// The rest of 1 is the chance that the text does not say.
type IntervalOdds struct {
	Before, After, Includes, IsIncluded, Simultaneous float64
}

// NewJudgement returns one that names no event if a chance is not a number from 0 to 1.
func NewJudgement(from, to int, s StartOdds, i IntervalOdds) Judgement {
	j := Judgement{From: int32(from), To: int32(to)}
	for n, p := range [...]float64{s.Before, s.After, s.Equal, i.Before, i.After, i.Includes, i.IsIncluded, i.Simultaneous} {
		parts := math.Round(p * whole)
		if !(parts >= 0 && parts <= whole) {
			return Judgement{From: Writing, To: Writing}
		}
		j.chances[n] = uint16(parts)
	}
	return j
}

func (j *Judgement) chance(n int) float64 { return float64(j.chances[n]) / whole }

func (j *Judgement) start() StartOdds { return StartOdds{j.chance(0), j.chance(1), j.chance(2)} }

func (j *Judgement) interval() IntervalOdds {
	return IntervalOdds{j.chance(3), j.chance(4), j.chance(5), j.chance(6), j.chance(7)}
}

func (j *Judgement) reversed() *Judgement {
	return new(NewJudgement(int(j.To), int(j.From), j.start().reversed(), j.interval().reversed()))
}

// with returns the mean of count judgements, given j for all of them but the last.
func (j Judgement) with(last *Judgement, count int) *Judgement {
	for n, mean := range j.chances {
		j.chances[n] = uint16((int(mean)*(count-1) + int(last.chances[n])) / count)
	}
	return &j
}

func (s StartOdds) reversed() StartOdds {
	s.Before, s.After = s.After, s.Before
	return s
}

func (i IntervalOdds) reversed() IntervalOdds {
	i.Before, i.After, i.Includes, i.IsIncluded = i.After, i.Before, i.IsIncluded, i.Includes
	return i
}
