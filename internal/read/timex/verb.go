package timex

import (
	"strings"

	"thence/document"
	"thence/internal/english/syntax"
)

// verbTense returns the tense of the verb that e belongs to.
func (r *resolver) verbTense(e expression) tense {
	s, i := r.wordOf(e)
	if i < 0 {
		return untensed
	}
	if s[i].Tag != "" {
		if t := tenseInTree(s, i); t != untensed {
			return t
		}
	}
	return tenseNearby(s, i)
}

// tenseInTree climbs from word i to the first clause that has a tense.
func tenseInTree(s document.Sentence, i int) tense {
	infinitive := false
	for range reach {
		if infinitive && plans.has(strings.ToLower(s[i].Text)) {
			return future
		}
		t, to := clauseTense(s, i)
		if t == past && list("scheduled|rescheduled|slated").has(strings.ToLower(s[i].Text)) {
			return future
		}
		if t != untensed {
			return when(infinitive && t == present, future, t)
		}
		infinitive = infinitive || to
		if i = s[i].Head; i < 0 || i >= len(s) {
			break
		}
	}
	return untensed
}

// clauseTense reads the tense of word i from its auxiliaries, or else its own form.
func clauseTense(s document.Sentence, i int) (t tense, infinitive bool) {
	subject := false
	for j := max(0, i-reach); j < i; j++ {
		w := s[j]
		if w.Head != i {
			continue
		}
		word := strings.ToLower(strings.TrimLeft(w.Text, "'’"))
		switch {
		case w.Tag == "TO":
			infinitive = true
		case strings.HasPrefix(w.Rel, "nsubj"):
			subject = true
		case !strings.HasPrefix(w.Rel, "aux") && w.Rel != "cop":
		case w.Tag == "MD":
			if strings.EqualFold(s[j+1].Text, "have") && !list("will|ll").has(word) {
				return past, false
			}
			return when(word == "could", untensed, future), false
		case word == "had":
			return pluperfect, false
		case w.Tag == "VBD", list("has|have|ve").has(word):
			return past, false
		case w.Tag == "VBZ" || w.Tag == "VBP":
			return present, false
		}
	}
	switch s[i].Tag {
	case "VBD":
		return past, false
	case "VBN":
		if s[i].Rel != "conj" && !infinitive {
			return when(plans.has(strings.ToLower(s[i].Text)), future, past), false
		}
	case "VBZ", "VBP":
		return present, false
	case "VB":
		if s[i].Head == document.Root && !infinitive && !subject {
			return future, false // an order
		}
	}
	return untensed, infinitive
}

// tenseNearby takes the tense of the nearest verb before word at, or else after it.
func tenseNearby(s document.Sentence, at int) tense {
	for i := at - 1; i >= max(0, at-reach); i-- {
		if t := tenseOfWord(s, i); t != untensed {
			return t
		}
	}
	for i := at + 1; i < min(len(s), at+reach); i++ {
		if t := tenseOfWord(s, i); t != untensed {
			return t
		}
	}
	return untensed
}

func tenseOfWord(s document.Sentence, i int) tense {
	word := func(i int) string {
		if i < 0 || i >= len(s) {
			return ""
		}
		return strings.ToLower(strings.TrimLeft(s[i].Text, "'’"))
	}
	w := word(i)
	switch {
	case modals.has(w) && s[i].Text != "May", w == "would", plans.has(w) && (word(i+1) == "to" || w == "please"), w == "to" && list("is|are").has(word(i-1)):
		return future
	case list("is|are|am|starts|begins|opens|reopens|closes|ends|expires|resumes|arrives|leaves|runs|meets").has(w):
		return present
	case !looksPast(w), s[i].Text == "Sat" && i > 0:
		return untensed
	case w == "had" || word(i-1) == "had" || word(i-2) == "had":
		return pluperfect
	case list("be|is|are").has(word(i - 1)):
		return untensed // the auxiliary decides
	}
	return past
}

// underInfinitive reports whether the nearest verb above e comes after "to".
// "Agreed to pay in March" does not say that March is past, but "managed to" does.
func (r *resolver) underInfinitive(e expression) bool {
	s, i := r.wordOf(e)
	for steps := 0; i >= 0 && i < len(s) && steps < reach; i, steps = s[i].Head, steps+1 {
		if s[i].Tag == "" {
			break
		}
		if t, infinitive := clauseTense(s, i); infinitive || t != untensed {
			head := s[i].Head
			return infinitive && (head < 0 || head >= len(s) || !list("managed|failed|began|started|continued|had|forced|able").has(s[head].Text))
		}
	}
	return false
}

// modifiesNoun reports whether the parse hangs e on a noun: "a ceremony on 12 March".
func (r *resolver) modifiesNoun(e expression) bool {
	s, i := r.wordOf(e)
	span := r.parser.span(e)
	for steps := 0; i >= 0 && i < len(s) && s[i].Tag != "" && steps < reach; i, steps = s[i].Head, steps+1 {
		if !s[i].Overlaps(span) {
			return strings.HasPrefix(s[i].Tag, "NN")
		}
	}
	return false
}

// followsParticiple reports whether e dates a past participle that describes a
// noun, as in "a man arrested on Saturday".
func (r *resolver) followsParticiple(e expression) bool {
	s, i := r.wordOf(expression{first: e.first, end: e.first + 1})
	if i < 3 || !list("on|in").has(s[i-1].Text) || plans.has(s[i-2].Text) || !strings.HasPrefix(s[i-3].Tag, "NN") {
		return false
	}
	verb := s[i-2]
	return verb.Tag == "VBN" || verb.Tag == "VBD" && !strings.HasPrefix(s[i-3].Rel, "nsubj")
}

// wordOf returns the sentence of e and its last word there, or -1.
func (r *resolver) wordOf(e expression) (document.Sentence, int) {
	if len(r.sentences) == 0 {
		return nil, -1
	}
	at := syntax.Locate(r.sentences, r.parser.span(e))
	return r.sentences[at.Sentence], at.End - 1
}
