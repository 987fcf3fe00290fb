package describe

import "strings"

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
		d.respelt[verb] = pastTense(d.lower(verb))
	case d.tag(verb) == "VBN" && d.room > 0:
		d.respelt[verb] = was + " " + d.lower(verb)
		d.room--
	}
}

// irregularPasts pairs each verb with its past tense.
const irregularPasts = ` arise:arose awake:awoke bear:bore beat:beat become:became begin:began bend:bent bet:bet bid:bid
 bind:bound bite:bit bleed:bled blow:blew break:broke breed:bred bring:brought broadcast:broadcast build:built
 burst:burst buy:bought cast:cast catch:caught choose:chose cling:clung come:came cost:cost creep:crept cut:cut
 deal:dealt dig:dug do:did draw:drew drink:drank drive:drove eat:ate fall:fell feed:fed feel:felt fight:fought
 find:found flee:fled fling:flung fly:flew forbid:forbade forecast:forecast forget:forgot forgive:forgave freeze:froze
 get:got give:gave go:went grind:ground grow:grew hang:hung have:had hear:heard hide:hid hit:hit hold:held hurt:hurt
 keep:kept kneel:knelt know:knew lay:laid lead:led leave:left lend:lent let:let light:lit lose:lost make:made
 mean:meant meet:met mistake:mistook pay:paid put:put quit:quit read:read rid:rid ride:rode ring:rang rise:rose
 run:ran say:said see:saw seek:sought sell:sold send:sent set:set shake:shook shed:shed shine:shone shoot:shot
 shrink:shrank shut:shut sing:sang sink:sank sit:sat slay:slew sleep:slept slide:slid speak:spoke speed:sped
 spend:spent spin:spun spit:spat split:split spread:spread spring:sprang stand:stood steal:stole stick:stuck
 sting:stung strike:struck swear:swore sweep:swept swim:swam swing:swung take:took teach:taught tear:tore tell:told
 think:thought throw:threw thrust:thrust wake:woke wear:wore weep:wept win:won wind:wound write:wrote `

// pastTense returns the past tense of a verb, given its -ing form.
func pastTense(participle string) string {
	for _, lemma := range stems(participle) {
		for _, prefix := range []string{"", "re", "over", "under", "with", "out", "up", "mis", "un", "fore"} {
			base, ok := strings.CutPrefix(lemma, prefix)
			if past := pairedWith(irregularPasts, base); ok && past != "" && lemma != "relay" {
				return prefix + past
			}
		}
	}
	stem, ok := strings.CutSuffix(participle, "ing")
	switch {
	case !ok || len(stem) < 2:
		return participle
	case strings.HasSuffix(stem, "e"):
		return stem + "d"
	case strings.HasSuffix(stem, "y") && !strings.ContainsAny(stem[len(stem)-2:], "aeiou"):
		return stem[:len(stem)-1] + "ied"
	}
	return stem + "ed"
}
