package chronology

import (
	"cmp"
	"slices"

	"thence/document"
	"thence/internal/model"
	"thence/internal/model/same"
)

// These are logarithms of odds. All but the last two were chosen on ECB+ dev, which has too few dates for those.
const (
	sureOdds     = 1   // the least at which two lines are one
	slack        = 2   // how far short two lines may fall, and still bring their groups together
	sameDayOdds  = 1.5 // and if both lines state the same day
	conflictOdds = 1.5 // more are needed if they state different dates
)

// A joining finds the lines of several documents that tell one happening.
type joining struct {
	lines    []*placed
	lexicon  *same.Lexicon
	memo     *Memo
	accounts []*same.Account // nil for a line that is joined to none
	odds     map[couple]float32
	clauses  map[int]*clause // of the lines that may be joined
	of       []*group        // by line
}

// A couple is the indexes of two lines, the lesser first.
type couple [2]int

func coupleOf(a, b int) couple { return couple{min(a, b), max(a, b)} }

// join returns the group of each line.
func join(m *model.Model, memo *Memo, lines []*placed) []*group {
	j := &joining{lines: lines, memo: memo, lexicon: m.Joiner.NewLexicon(), accounts: make([]*same.Account, len(lines)), odds: map[couple]float32{}}
	pinned := map[string]*group{}
	for i, p := range lines {
		g := &group{members: []int{i}, documents: map[int]bool{}, first: p.first(), last: p.last()}
		for _, s := range p.Sources {
			g.documents[s.Index] = true
		}
		if j.of = append(j.of, g); p.kind != document.Message && !p.Sources[0].Event.Pinned.Added {
			j.accounts[i] = j.lexicon.Account(p.Summary, p.Sources[0].Event.Text, p.Sources[0].Sentence, p.text.Text)
		}
		if name := groupOf(p.Line); name != "" && !isRepeated(p.Line) {
			if g.pinned = name; pinned[name] != nil {
				j.unite(pinned[name], g)
			}
			pinned[name] = j.of[i]
		}
	}
	likely := j.likely()
	j.clauses = readClauses(m.Parser, memo, lines, likely)
	var agreeing, differing []couple
	for _, c := range likely {
		switch a, b := lines[c[0]], lines[c[1]]; {
		case j.areOpposed(c), j.differ(c):
		case !a.isApart(b):
			agreeing = append(agreeing, c)
		case j.margin(c) >= conflictOdds:
			differing = append(differing, c)
		}
	}
	for _, c := range j.withoutAmbiguous(agreeing) {
		if a, b := j.of[c[0]], j.of[c[1]]; a != b && !isBefore(a.last, b.first) && !isBefore(b.last, a.first) && j.mayUnite(a, b) {
			j.unite(a, b)
		}
	}
	j.findRivals(differing)
	return j.of
}

// likely returns the couples that may be one, the surest first.
func (j *joining) likely() []couple {
	couples := shortlist(j.accounts, func(a, b int) bool {
		x, y := j.lines[a], j.lines[b]
		return x.Sources[0].Index != y.Sources[0].Index && statusOf(x) == statusOf(y) && (!x.isApart(y) || x.mayConflict(y))
	})
	j.score(couples)
	// A couple that falls short counts only beside a group, and its lines are dear to parse.
	mayGroup := make([]bool, len(j.lines))
	for _, c := range couples {
		if j.margin(c) >= 0 {
			mayGroup[c[0]], mayGroup[c[1]] = true, true
		}
	}
	couples = slices.DeleteFunc(couples, func(c couple) bool { return j.margin(c) < -slack || !mayGroup[c[0]] && !mayGroup[c[1]] })
	slices.SortStableFunc(couples, func(a, b couple) int { return cmp.Compare(j.margin(b), j.margin(a)) })
	return couples
}

// statusOf lets what one document calls ongoing have happened in another.
func statusOf(p *placed) document.Status {
	if p.Status == document.Ongoing {
		return document.Happened
	}
	return p.Status
}

func (j *joining) score(couples []couple) {
	var fresh []couple
	var pairs []same.Pair
	for _, c := range couples {
		if _, known := j.odds[c]; known {
			continue
		}
		if odds, known := j.memo.oddsOf(j.lines[c[0]], j.lines[c[1]]); known {
			j.odds[c] = odds
		} else {
			fresh, pairs = append(fresh, c), append(pairs, j.pair(c))
		}
	}
	for i, odds := range j.lexicon.Odds(pairs) {
		j.odds[fresh[i]] = odds
		j.memo.keepOdds(j.lines[fresh[i][0]], j.lines[fresh[i][1]], odds)
	}
}

func (j *joining) pair(c couple) same.Pair { return same.Pair{j.accounts[c[0]], j.accounts[c[1]]} }

// margin is how far a scored couple's odds are above those that it needs.
func (j *joining) margin(c couple) float32 {
	a, b := j.lines[c[0]], j.lines[c[1]]
	margin := j.odds[c] - sureOdds
	if j.lexicon.AreReworded(j.pair(c)) {
		margin = max(margin, conflictOdds)
	}
	if a.sharesDay(b) && a.isStated() && b.isStated() {
		margin += sameDayOdds
	}
	return margin
}

func (j *joining) areOpposed(c couple) bool {
	a, b := j.clauses[c[0]], j.clauses[c[1]]
	return j.lexicon.AreOpposed(j.pair(c)) ||
		a != nil && b != nil && (a.contradicts(b) || (a.isVague || b.isVague) && !j.lines[c[0]].sharesDay(j.lines[c[1]]))
}

func (j *joining) differ(c couple) bool {
	a, b := j.clauses[c[0]], j.clauses[c[1]]
	return a != nil && b != nil && a.differs(b)
}

// withoutAmbiguous drops the couples of a line that fits two of one document's, at different dates.
func (j *joining) withoutAmbiguous(couples []couple) []couple {
	type choice struct{ line, document int }
	choices := func(c couple) [2]choice {
		return [2]choice{{c[0], j.lines[c[1]].Sources[0].Index}, {c[1], j.lines[c[0]].Sources[0].Index}}
	}
	best, torn := map[choice]*placed{}, map[choice]bool{}
	for _, c := range couples {
		if j.margin(c) < 0 {
			break
		}
		for side, key := range choices(c) {
			if other := j.lines[c[1-side]]; best[key] == nil {
				best[key] = other
			} else if best[key].isApart(other) {
				torn[key] = true
			}
		}
	}
	return slices.DeleteFunc(couples, func(c couple) bool { return torn[choices(c)[0]] || torn[choices(c)[1]] })
}
