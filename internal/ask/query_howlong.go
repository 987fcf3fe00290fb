package ask

import "slices"

// parseHowLong reads what follows "how long" or "how many days".
func (q *query) parseHowLong(p phrase) {
	isEmpty := func(p phrase) bool { return len(p.without("pass elapse lie lay wait need").content()) == 0 }
	opens := p.index("from between separate")
	main, limits := splitLimits(p)
	switch {
	case p.at(0, "ago"):
		q.form, q.subject = askAgo, p[1:]
	case opens >= 0 && isEmpty(p[:opens]) && q.cut(p[opens+1:], "and to until till from"):
	case len(limits) > 0 && !isEmpty(main) && limits[0].object.date() == nil && !limits[0].link.has("during while"): // How long did he wait after X?
		q.form, q.halves = askGap, [][2]phrase{{main, limits[0].object}}
	case len(limits) == 0 || !isEmpty(main) || limits[0].side == during:
		q.form, q.subject = askLength, p
		if to := p.index("to for"); to > 0 && isEmpty(p[:to]) && p.has("take") { // How long did it take to resolve?
			q.form, q.subject = askWait, p[to+1:]
		}
	case q.cut(limits[0].object, auxiliaries+" come"): // How long after X did Y happen?
	case limits[0].side == before: // How long until X?
		q.form, q.subject = askWait, limits[0].object
	default: // How long has it been since X?
		q.form, q.subject = askAgo, limits[0].object
	}
}

// cut makes q ask for a gap, with each way to cut p in two at one of the joints.
func (q *query) cut(p phrase, joints wordList) bool {
	const most = 4
	for i := 1; i < len(p)-1 && len(q.halves) < most; i++ {
		isVerbs := p[i].POS == "AUX" && p[i+1].POS == "VERB" // "since he was arrested"
		if p[i].is(joints) && !isVerbs && slices.ContainsFunc(p[i+1:], token.isContent) {
			q.form, q.halves = askGap, append(q.halves, [2]phrase{p[:i], p[i+1:]})
		}
	}
	return q.halves != nil
}
