package anchor

func isPreposition(w string) bool {
	return oneOf(w, "on", "in", "at", "during", "over", "throughout", "circa", "of", "from", "since", "for", "to",
		"starting", "beginning", "effective", "until", "till", "through", "by", "before", "after", "following",
		"between", "than", "as", "with", "versus", "vs", "vs.", "against", "like", "unlike", "into", "toward", "towards")
}

// isTimeModifier reports whether w may stand between a preposition and its time.
func isTimeModifier(w string) bool {
	return oneOf(w, "the", "early", "late", "mid", "mid-", "about", "around", "approximately", "approx.", "roughly",
		"exactly", "precisely", "nearly", "almost", "least", "~", "very")
}

// isPartOfTime reports whether "the w of May" lies within May.
func isPartOfTime(w string) bool {
	return oneOf(w, "start", "beginning", "middle", "end", "close", "half", "part", "course", "rest", "morning",
		"afternoon", "evening", "night", "hours", "day", "days", "week", "weeks", "weekend", "month", "months",
		"spring", "summer", "autumn", "fall", "winter")
}

func isDash(w string) bool { return oneOf(w, "-", "--", "–", "—") }

func isScheduling(lemma string) bool {
	return oneOf(lemma, "schedule", "set", "plan", "slate", "book", "list", "fix", "arrange", "call")
}

func isRescheduling(lemma string) bool {
	return oneOf(lemma, "postpone", "reschedule", "delay", "defer", "adjourn", "push")
}

// isChange reports whether "from May" after the verb names a baseline.
func isChange(lemma string) bool {
	return oneOf(lemma, "rise", "fall", "increase", "decrease", "decline", "drop", "grow", "climb", "jump", "slip",
		"gain", "change", "improve", "double", "surge", "plunge", "recover", "move", "up", "down", "unchanged")
}

func isLasting(lemma string) bool {
	return oneOf(lemma, "be", "live", "work", "serve", "own", "hold", "lead", "run", "teach", "know", "remain",
		"operate", "rule", "govern", "manage", "chair", "head", "suffer", "have", "stay", "reside")
}

// isSudden reports whether the noun names something that is soon over, unlike a war or a drought.
func isSudden(lemma string) bool {
	return oneOf(lemma, "accident", "crash", "collision", "derailment", "explosion", "blast", "bombing", "shooting",
		"attack", "raid", "airstrike", "earthquake", "quake", "landslide", "avalanche", "collapse", "stampede", "fire", "blaze",
		"storm", "tornado", "tsunami", "mudslide")
}

// isStaying reports whether the verb lasts as long as its complement: "stayed paused".
func isStaying(lemma string) bool { return oneOf(lemma, "stay", "remain", "keep", "continue") }

// isAllotting reports whether "for a year" after the verb is not how long it took.
func isAllotting(lemma string) bool {
	return isScheduling(lemma) || oneOf(lemma, "jail", "imprison", "sentence", "extend", "renew", "ask", "apply", "pay", "prescribe",
		"elect", "appoint", "sign", "agree", "order", "account", "provide", "allow")
}

func isLater(w string) bool {
	return oneOf(w, "then", "later", "subsequently", "afterwards", "afterward", "thereafter", "eventually", "finally")
}

func isEarlier(w string) bool { return oneOf(w, "earlier", "previously", "beforehand") }
