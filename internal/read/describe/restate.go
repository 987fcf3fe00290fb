package describe

import "thence/internal/english/inflect"

// isRestatable reports whether n heads a participial clause that can safely
// be told as a sentence: "after leaving school, he …" says that he left school.
func (t *tree) isRestatable(n int) bool {
	g := t.head(n)
	if t.word(n).Rel == "acl" { // "a pipe laid in May"
		return t.tag(n) == "VBN" && t.isEvent(n) && g < n && t.isNominal(g) && !t.isTime(g) && t.child(n, "aux mark nsubj obj") == none &&
			!t.has(g, "det", "no any every each") && t.pos(g) != "PRON" && !t.is(g, quantities) && !t.is(n, "date entitle base")
	}
	if t.rel(n) != "advcl" || g == none || t.subject(n) != none || t.is(n, "include use follow accord regard concern base compare give") {
		return false
	}
	main := t.firstConjunct(g)
	subject := t.child(main, "nsubj")
	if subject == none || t.is(subject, "it there who which that this") || t.isNegated(g) || t.isNegated(n) {
		return false
	}
	if t.is(g, negating) || t.is(g, supposing) {
		return false
	}
	mark := t.child(n, "mark")
	switch t.tag(t.firstVerb(n)) {
	case "VBN": // "Born in Szeged, she …"
		return mark == none && n < subject
	case "VBG":
		isPast := t.tag(t.firstVerb(t.verbGroup(g))) == "VBD" || t.has(g, "aux", "have") && t.find(g, t.isModal) == none
		if mark == none { // one that trails its clause may tell of any noun in it
			return isPast && !t.isPassive(g) && n < subject
		}
		return isPast && t.is(mark, "after before while upon since when despite")
	}
	return false
}

// restate gives n, in the participial clause headed by clause, a past tense
// and a subject: the noun that it tells of, or that of the main clause.
func (d *draft) restate(n, clause int) {
	subject := d.child(d.firstConjunct(d.head(clause)), "nsubj")
	if d.rel(clause) == "acl" {
		subject = d.head(clause)
		d.bar(subject, "acl appos")
	}
	for _, c := range d.children[clause] { // the "twice" of "twice before leaving" is not the leaving's
		d.barred[c] = d.barred[c] || c < d.child(clause, "mark")
	}
	d.requireNoun(subject, atFront)
	verb := d.firstVerb(n)
	if group := d.firstVerb(clause); d.isChosen(group) {
		verb = group
	}
	if !d.isChosen(subject) {
		return
	}
	was := "was"
	if d.isPlural(subject) {
		was = "were"
	}
	switch {
	case d.lower(verb) == "being":
		d.respelt[verb] = was
	case d.tag(verb) == "VBG":
		d.respelt[verb] = inflect.PastOfParticiple(d.lower(verb))
	case d.tag(verb) == "VBN" && d.room > 0:
		d.respelt[verb] = was + " " + d.lower(verb)
		d.room--
	}
}
