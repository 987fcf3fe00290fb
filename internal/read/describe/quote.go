package describe

// This file reads words and their tags, and hardly the tree: it is for
// sentences whose tree is in doubt.

// quote returns the text's own words around n, in their order and unbroken but
// for an aside between commas. It begins at the subject if that is in reach.
func (t *tree) quote(n int) *draft {
	d := newDraft(t, maxWords-countWords(t.stamp()), false)
	least, _ := t.quoteEnd(n, d.room/2, true)
	room := d.room - t.size(n+1, least)
	group := t.groupStart(n)
	first, isWhole := group, true
	if from, to := t.subjectBeforeAside(group); from != none && t.size(from, to)+t.size(group, n) <= room {
		d.take(from, to)
	} else if first, isWhole = t.clauseStart(n, room); !isWhole {
		first = t.phraseStart(n, room)
	}
	d.take(first, n)
	d.chosen[n] = inPlace
	last, isEnded := t.quoteEnd(n, d.room, false)
	d.take(n+1, last)
	d.isQuote, d.cutBefore = true, !isWhole
	d.cutAfter = !isEnded || t.child(n, "obj xcomp ccomp") > last
	return d
}

func (d *draft) take(first, last int) {
	d.room -= d.size(first, last)
	for w := first; w <= last; w++ {
		if !d.isPunctuation(w) {
			d.chosen[w] = inPlace
		}
	}
}

// groupStart returns the first of the auxiliaries and adverbs that lead up to n.
func (t *tree) groupStart(n int) int {
	first := n
	for n-first < maxDepth/2 && wordList("AUX ADV PART").has(t.pos(first-1)) && t.tag(first-1) != "POS" {
		first--
	}
	return first
}

// followsComma reports whether a verb with a tense, and so with a subject
// further back, begins at group.
func (t *tree) followsComma(group int) bool {
	return t.is(group-1, asideMarks) && t.hasTense(t.skipAdverbs(group))
}

// subjectBeforeAside returns the words "the mayor" of "the mayor, who is 53,
// was hurt", given the start of the verb group. It may return none.
func (t *tree) subjectBeforeAside(group int) (first, last int) {
	comma := group - 2
	for group-comma < maxSpread && comma > 0 && t.lower(comma) != t.lower(group-1) && t.lower(comma) != ";" {
		comma--
	}
	last = comma - 1
	if !t.followsComma(group) || !t.is(comma, asideMarks) || t.hasTense(t.skipAdverbs(comma+1)) || !t.isNominal(last) || t.isTime(last) {
		return none, none
	}
	for first = last; first >= 0 && last-first < maxWords && !t.isVerb(first) && !t.isBreak(first); first-- {
		if t.opensNoun(first) && t.opensStatement(first) || t.opensClause(first, true) {
			return first, last
		}
	}
	return none, none
}

// size counts the words from first to last as a summary's limit does.
func (t *tree) size(first, last int) int {
	size := 0
	for w := first; w <= last; w++ {
		size += countWords(t.words[w].Text)
	}
	return size
}

func (t *tree) fits(first, last, room int) bool {
	return first >= 0 && last-first < 2*maxWords && t.size(first, last) <= room
}

// clauseStart returns the nearest word from which the text, read as far as n,
// is a statement.
func (t *tree) clauseStart(n, room int) (first int, ok bool) {
	// isOwn holds while no other verb has come between the subject and n.
	hasSubject, isOwn := false, true
	// In "fuel, police said, spilled" the nearest subject is another verb's.
	followsAside := t.followsComma(t.groupStart(n))
	for w := n; w >= 0 && t.fits(w, n, room); w-- {
		switch {
		case w < n && t.isNominal(w) && t.hasTense(t.skipAdverbs(w+1)) && t.skipAdverbs(w+1) <= n:
			hasSubject = !followsAside
		case w < n && t.pos(w) == "VERB" && t.rel(w) != "amod":
			hasSubject, isOwn = false, false
		case w < n && t.isRelativePronoun(w) && isOwn:
			noun := t.nounStart(t.antecedent(w))
			if t.mayTellOfEarlierNoun(w) {
				noun = t.nounStart(noun - 2)
			}
			return noun, t.fits(noun, n, room)
		}
		if t.opensStatement(w) || hasSubject && t.opensClause(w, isOwn) {
			return w, true
		}
	}
	return 0, false
}

// opensStatement reports whether nothing before n, in its sentence, governs it.
func (t *tree) opensStatement(n int) bool {
	isLead := func(w int) bool {
		return t.is(w, connectives) && t.tag(w) == "RB" || t.is(w, "and but please") || t.isPunctuation(w) && !t.is(w, "; :") ||
			t.isDate(w) || t.pos(w) == "ADP" && t.isDate(w+1) && w+1 < n
	}
	before := n - 1
	for n-before < maxWords && before >= t.label && isLead(before) {
		before--
	}
	return !isLead(n) && (before < t.label || t.is(before, "; :")) && (n >= t.label || t.isEvent(n))
}

// opensClause reports whether the subject that reaches n begins there. A
// subordinate clause counts only if it is the event's own.
func (t *tree) opensClause(n int, isOwn bool) bool {
	before := n - 1
	switch {
	case t.is(n, conditions):
		return true
	case !t.opensNoun(n), t.is(before, conditions):
		return false
	case t.lower(before) == ",": // unless it is a list, or a name in apposition
		return t.pos(n) == "PRON" || !t.isNominal(before-1) || t.isTime(before-1) || t.opensSubject(n)
	case t.pos(before) == "CCONJ":
		return t.lower(before-1) == "," || t.pos(n) == "PRON" || !t.isNominal(before-1)
	case t.isRelativePronoun(before): // "under which"
		return isOwn && t.pos(before-1) == "ADP" && t.lower(before-1) != "of" && t.lower(before) != "whose"
	case t.lower(before) == "that":
		return t.is(before-1, reporting) || t.isReporting(t.head(t.head(before)))
	}
	return t.is(before, reporting) && t.isVerb(before) || isOwn && (t.pos(before) == "SCONJ" || t.tag(before) == "WRB" || t.is(before, temporalMarkers))
}

func (t *tree) opensSubject(n int) bool {
	for w := n; w < n+maxDepth; w++ {
		if t.rel(w) == "nsubj" {
			return t.leftEdge(w) == n
		}
	}
	return false
}

// nounStart returns the first word of the noun phrase that ends at n, or none.
func (t *tree) nounStart(n int) int {
	if n == none {
		return none
	}
	for end := n; end-n < maxWords; n-- {
		isOf := t.lower(n-1) == "of" && t.isNominal(n-2)
		isModifier := t.opensNoun(n-1) || t.tag(n-1) == "POS" || t.glued(n)
		if !isOf && t.lower(n) != "of" && (!isModifier || t.pos(n) == "DET") {
			break
		}
	}
	return n
}

// phraseStart returns where the phrase that holds n begins: after the nearest
// comma, or at the nearest word that links it to the rest.
func (t *tree) phraseStart(n, room int) int {
	for first := n; t.fits(first, n, room); first-- {
		if first <= t.label || t.isBreak(first-1) || t.isLink(first) {
			return first
		}
	}
	return t.groupStart(n)
}

// quoteEnd returns the last word of the longest, or the shortest, run of whole
// phrases that follows n in its clause. ok is false if not even one fits.
func (t *tree) quoteEnd(n, room int, shortest bool) (last int, ok bool) {
	for w := n; ; w++ {
		next := w + 1
		canEnd := w == n || t.canEnd(w) || w == n+1 && t.pos(w) == "ADP"
		switch {
		case next == len(t.words), canEnd && t.endsClause(next) && (w > n || !t.leadsOn(next)):
			return w, true
		case w > n && t.canEnd(w) && !t.isVerb(w) && (t.pos(next) == "ADP" || t.tag(next) == "TO") && t.lower(next) != "of":
			if last, ok = w, true; shortest {
				return last, ok
			}
		}
		if !t.fits(n+1, next, room) {
			if ok {
				return last, true
			}
			for w > n && !t.canEnd(w) {
				w--
			}
			return w, false
		}
	}
}

// leadsOn reports whether n, which follows a verb, leads to what completes it.
func (t *tree) leadsOn(n int) bool {
	return t.is(n, "that if whether who how why") || t.isDate(n) && t.pos(t.afterTime(n)) == "ADP"
}

// canEnd reports whether a phrase can stop at n.
func (t *tree) canEnd(n int) bool {
	return !wordList("DET SCONJ CCONJ AUX PART ADP").has(t.pos(n)) && !t.isPunctuation(n) &&
		t.tag(n) != "PRP$" && t.rel(n) != "amod" && !t.isLinkingNoun(n)
}

// endsClause reports whether a quotation is complete without n and what follows:
// n begins another clause, an aside or the date, and not the next item of a list.
func (t *tree) endsClause(n int) bool {
	if t.isDate(n) && !t.isTime(n-1) || t.pos(n) == "ADP" && t.isDate(n+1) {
		return !t.opensNoun(t.afterTime(n + 1))
	}
	isItem := (t.lower(n) == "," || t.pos(n) == "CCONJ") && t.rel(t.head(n)) == "conj" && !t.isPredicate(t.head(n))
	return !isItem && (t.isBreak(n) || t.isLink(n))
}

// isDate reports whether n is in a time that the line's date shows.
func (t *tree) isDate(n int) bool {
	return t.isTime(n) && !t.isUnplaced(n) && !t.isNeededTime(n)
}

func (t *tree) afterTime(n int) int {
	for end := n + maxWords; n < end && t.isTime(n); {
		n++
	}
	return n
}

func (t *tree) skipAdverbs(n int) int {
	for end := n + 3; n < end && t.pos(n) == "ADV"; {
		n++
	}
	return n
}

// isBreak reports whether n is a mark that ends a phrase, as a hyphen or a
// quotation mark does not.
func (t *tree) isBreak(n int) bool {
	isHyphen := t.is(n, "- /") && t.glued(n)
	return t.isPunctuation(n) && !isHyphen && !t.is(n, `“ ” ‘ ’ " '`)
}

// isLink reports whether n joins one clause or phrase to another.
func (t *tree) isLink(n int) bool {
	return t.pos(n) == "SCONJ" && !t.is(n, "of for to in by with from") || t.pos(n) == "CCONJ" || t.tag(n) == "WRB" || t.isRelativePronoun(n)
}

func (t *tree) hasTense(n int) bool { return wordList("VBD VBZ VBP MD").has(t.tag(n)) }
func (t *tree) isNominal(n int) bool {
	return wordList("NOUN PROPN PRON NUM").has(t.pos(n)) && !t.isRelativePronoun(n)
}
func (t *tree) opensNoun(n int) bool { return t.isNominal(n) || t.pos(n) == "DET" || t.pos(n) == "ADJ" }

func (t *tree) isRelativePronoun(n int) bool {
	return t.is(n, "who whom whose which") || t.lower(n) == "that" && t.tag(n) == "WDT"
}

// antecedent returns the noun just before the relative pronoun n, or none.
func (t *tree) antecedent(n int) int {
	for w := n - 1; w >= max(0, n-4); w-- {
		switch {
		case t.isNominal(w):
			return w
		case t.pos(w) != "ADP" && !t.isPunctuation(w):
			return none
		}
	}
	return none
}
