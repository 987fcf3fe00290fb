package anchor

// An Outline says where the events stand in their sentences.
type Outline struct {
	// Mains are the main event of each sentence that has one.
	Mains []int
	// Governors holds, for each event, the nearest one above it in the parse, or -1.
	Governors []int
	// Finite says for each event whether it has a tense of its own.
	Finite []bool
}

func (r *reader) outline() (o Outline) {
	for _, mains := range r.mains {
		if len(mains) == 0 {
			continue
		}
		main := mains[0]
		for _, e := range mains {
			if r.words[r.events[e]].head == none {
				main = e
			}
		}
		o.Mains = append(o.Mains, main)
	}
	for _, w := range r.events {
		o.Governors, o.Finite = append(o.Governors, r.governingEvent(w)), append(o.Finite, r.isFinite(w))
	}
	return o
}

func (r *reader) governingEvent(w int) int {
	for range maxClimb {
		if w = r.words[w].head; w == none {
			break
		}
		if e := r.words[w].event; e != none {
			return e
		}
	}
	return none
}

func (r *reader) isFinite(w int) bool {
	tensed := func(c word) bool { return oneOf(c.Tag, "VBD", "VBZ", "VBP", "MD") }
	return tensed(r.words[w]) || r.child(w, func(c word) bool { return oneOf(c.rel, "aux", "cop") && tensed(c) }) != none
}
