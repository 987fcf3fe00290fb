package chronology

import (
	"slices"
	"strings"
)

type gender uint8

const (
	unknownGender gender = iota
	male
	female
	neuter // a place, a company or another thing
)

// pronouns lists the forms for each gender.
var pronouns = [...][]string{male: {"he", "him", "his", "himself"}, female: {"she", "her", "hers", "herself"}}

func genderOfPronoun(word string) gender {
	return gender(max(0, slices.IndexFunc(pronouns[:], func(forms []string) bool { return slices.Contains(forms, word) })))
}

// A person is someone, or something, that a text names or describes.
type person struct {
	gender gender
	wanted bool
}

// An appearance is a name, a noun such as "the driver", or a pronoun.
type appearance struct {
	*person  // nil for a pronoun that may mean several people
	sentence int
	pronoun  string
	leads    bool // it is the first in its sentence
}

// These bound the look back from a pronoun.
const (
	pronounReach   = 3 // sentences
	maxAppearances = 24
)

// pronounsFor returns, by sentence, the pronouns that can only stand for
// someone whose name is marked.
func (p *passage) pronounsFor(marks []bool) map[int][]string {
	all := p.appearances(marks)
	type use struct {
		sentence int
		gender
	}
	sure := map[use]bool{}
	for i := range all {
		a := &all[i]
		if a.pronoun == "" {
			continue
		}
		g := genderOfPronoun(a.pronoun)
		if a.person = antecedent(*a, all[max(0, i-maxAppearances):i]); a.person != nil && a.pronoun != "her" {
			a.gender = g
		}
		soFar, seen := sure[use{a.sentence, g}]
		sure[use{a.sentence, g}] = (soFar || !seen) && a.person != nil && a.wanted
	}
	found := map[int][]string{}
	for u, is := range sure {
		if is {
			found[u.sentence] = append(found[u.sentence], pronouns[u.gender]...)
		}
	}
	return found
}

// antecedent returns the only person whom a pronoun can mean, or nil.
func antecedent(pronoun appearance, before []appearance) *person {
	g := genderOfPronoun(pronoun.pronoun)
	var found *person
	since, rivals := pronoun.sentence-1, false // sentences before since are out of mind
	for _, a := range slices.Backward(before) {
		isOwnSubject := a.sentence == pronoun.sentence && a.leads && a.pronoun == "" && pronoun.pronoun == "him"
		switch {
		case a.sentence < pronoun.sentence-pronounReach, isOwnSubject:
		case a.pronoun != "" && genderOfPronoun(a.pronoun) != g, a.person != nil && a.gender != unknownGender && a.gender != g:
		case found != nil && a.sentence < since:
			// A mere name does not displace someone who is known to be a "she".
			rivals = rivals || a.person != found && found.gender == unknownGender && (a.person == nil || a.gender == g)
		case a.pronoun != "" && (found == nil || a.person == found && !rivals):
			return a.person
		case a.pronoun != "" && !rivals && found.gender == unknownGender && !leadsSince(before, a):
			return a.person // "She married Rui. She left."
		case found == nil && a.person != nil:
			found, since = a.person, min(since, a.sentence)
		default:
			rivals = rivals || a.person != found
		}
	}
	if rivals {
		return nil
	}
	return found
}

// leadsSince reports whether someone else has opened a sentence since a.
func leadsSince(all []appearance, a appearance) bool {
	return slices.ContainsFunc(all, func(b appearance) bool {
		return b.sentence > a.sentence && b.leads && b.pronoun == "" && b.person != a.person && b.gender != neuter
	})
}

// appearances lists whoever a pronoun may mean, and the pronouns, in text order.
func (p *passage) appearances(marks []bool) (all []appearance) {
	known := map[string]*person{}
	lastName := -maxAppearances // the token that ended it
	for i := 0; i < len(p.tokens); i++ {
		t := p.tokens[i]
		a := appearance{sentence: t.sentence, leads: len(all) == 0 || all[len(all)-1].sentence != t.sentence}
		switch g, isRole := genderOfRole(t.key); {
		case genderOfPronoun(t.key) != unknownGender:
			a.pronoun = t.key
		case isRole:
			// In "the painter Rui" and "Jane, the manager" the noun is no one else.
			if p.at(i+1).joined && p.at(i+1).capital || i-lastName <= 5 && p.at(lastName+1).afterComma {
				continue
			}
			a.person = &person{gender: g, wanted: marks[i]}
		case p.isNameWord(i) || marks[i] && t.capital:
			first := i
			for p.at(i+1).joined && p.isNameWord(i+1) {
				i++
			}
			a.person, lastName = p.personNamed(first, i, known), i
			if slices.Contains(marks[first:i+1], true) {
				a.wanted = true
			}
		default:
			continue
		}
		all = append(all, a)
	}
	return all
}

// personNamed returns the bearer of the name in the tokens from first to last.
func (p *passage) personNamed(first, last int, known map[string]*person) *person {
	given, surname, before := p.tokens[first].key, p.tokens[last].key, p.at(first-1).key
	key := strings.TrimPrefix(given+" "+surname, surname+" ")
	who := known[key]
	if who == nil || genderOfTitle(before) != unknownGender && who.gender != unknownGender && who.gender != genderOfTitle(before) {
		who = &person{}
		known[key] = who
	}
	if first < last {
		known[given], known[surname] = who, who
	}
	isPlace := p.tokens[first].joined && isOneOf(before, "the in at near into") && p.at(last+1).key != "s"
	switch {
	case who.gender != unknownGender:
	case isTitle(before):
		who.gender = genderOfTitle(before)
	case isPlace, slices.ContainsFunc(p.tokens[first:last+1], func(t token) bool { return isLegalForm(t.key) || isThingWord(t.key) }):
		who.gender = neuter
	}
	return who
}

func isOneOf(word, list string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if item == word {
			return true
		}
	}
	return false
}

func genderOfTitle(word string) gender {
	switch word {
	case "mr", "sir", "lord", "mister":
		return male
	case "mrs", "ms", "miss", "dame", "lady":
		return female
	}
	return unknownGender
}

func isTitle(word string) bool {
	return genderOfTitle(word) != unknownGender || isOneOf(word, "dr prof professor mx rev pc dc sgt judge justice president senator")
}

// genderOfRole knows the commonest nouns for a person.
func genderOfRole(word string) (g gender, ok bool) {
	switch word {
	case "man", "boy", "husband", "father", "son", "brother", "uncle", "grandfather", "boyfriend", "spokesman", "chairman", "policeman", "king":
		return male, true
	case "woman", "girl", "wife", "mother", "daughter", "sister", "aunt", "grandmother", "girlfriend", "spokeswoman", "widow", "queen":
		return female, true
	case "person", "someone", "child", "friend", "neighbour", "neighbor", "colleague", "partner", "cousin", "doctor", "nurse", "surgeon",
		"patient", "officer", "detective", "inspector", "suspect", "victim", "witness", "driver", "passenger", "pilot", "lawyer", "solicitor",
		"attorney", "prosecutor", "claimant", "plaintiff", "defendant", "appellant", "tenant", "landlord", "owner", "agent", "manager",
		"supervisor", "director", "engineer", "employee", "worker", "customer", "client", "teacher", "student", "minister", "official",
		"spokesperson", "assistant", "guard", "painter", "writer", "reporter":
		return unknownGender, true
	}
	return unknownGender, false
}

func isLegalForm(word string) bool {
	return isOneOf(word, "ltd limited inc plc corp corporation llc llp co gmbh ag")
}

// isThingWord reports whether a name with this word is no person's.
func isThingWord(word string) bool {
	return isOneOf(word, "new north south east west united national royal general city county state states street road river bank "+
		"hospital clinic school college university court council department ministry office company group airlines airport police utc")
}

// isCommonName reports whether a name is also a word of grammar or a month.
func isCommonName(word string) bool {
	return isOneOf(word, "will may mark bill rose march april june sue rob pat grant hope brown white black green young long page price")
}

func isCommonOpener(word string) bool {
	return isOneOf(word, "a an the this that these those there it its i we our you your they their my in on at by for from to of with "+
		"after before during since until when while as although because if but and or so then later earlier however no not nobody "+
		"both all some one two three four five six seven eight nine ten twelve twenty several last next police once what who")
}
