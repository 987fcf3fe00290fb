package happening

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/document"
	"thence/internal/nn"
)

// spell writes the kept words, with names in place of those that stand for one.
func (d *draft) spell(names map[int]document.Span) string {
	var line speller
	kept := d.punctuated(d.kept)
	if name, ok := names[d.mention]; ok && d.LacksSubject(d.mention) && !d.says(kept, name) && !d.hasSubject(kept) {
		line.name(d.Passage, name)
	}
	for i := 0; i < len(kept); i++ {
		phrase, name := d.replaced(kept, i, names)
		if phrase == 0 {
			line.word(d.Passage, kept[i])
			continue
		}
		line.name(d.Passage, name)
		i += phrase - 1
		line.end = d.words[kept[i]].End
	}
	return capitalised(line.String())
}

// replaced returns how many words from kept[i] on a name stands for, and that name.
func (d *draft) replaced(kept []int, i int, names map[int]document.Span) (int, document.Span) {
	for n, w := range kept[i:min(len(kept), i+maxNameWords)] {
		name, ok := names[w]
		// Only the layout can say who "I" is, and "she'd" has no room for a name.
		if !ok || !d.MayStandForName(w) || w == d.mention || d.says(kept, name) || d.isTaken(kept, w, names) || isSpeaker(d.words[w].Lemma) || d.words[w].Tag == "PRP" && d.isGlued(w, w+1) && !isMark(d.words[w+1].Text) {
			continue
		}
		phrase := d.nounPhrase(w)
		if d.words[w].POS == "PROPN" && !strings.Contains(d.text[name.Start:name.End], d.words[w].Text) {
			continue // A name may be made fuller, but never another.
		}
		if kept[i] >= phrase.Lo {
			for n++; i+n < len(kept) && kept[i+n] < phrase.Hi; {
				n++
			}
			return n, name
		}
	}
	return 0, document.Span{}
}

// isTaken reports whether the name for w is also that for another word of the
// line. "He said he left" needs it once; in "Defendant sued Plaintiff" one of
// the two is wrong, so neither gets it.
func (d *draft) isTaken(kept []int, w int, names map[int]document.Span) bool {
	last := func(name document.Span) int { return d.words[d.Words(name).Hi-1].lemma }
	return slices.ContainsFunc(kept, func(other int) bool {
		name, ok := names[other]
		if !ok || other == w || !d.MayStandForName(other) || last(name) != last(names[w]) {
			return false
		}
		return other < w || d.words[other].Tag != "PRP" || d.words[other].head == d.words[w].head
	})
}

// says reports whether some words have all of a name's already.
func (p *Passage) says(words []int, name document.Span) bool {
	run := p.Words(name)
	return !slices.ContainsFunc(p.words[run.Lo:run.Hi], func(part word) bool {
		return isContent(part.POS) && !slices.ContainsFunc(words, func(w int) bool { return p.words[w].lemma == part.lemma })
	})
}

// hasSubject reports whether a noun or a pronoun comes before the mention.
func (d *draft) hasSubject(kept []int) bool {
	return slices.ContainsFunc(kept, func(w int) bool {
		return w < d.mention && d.words[w].time == none && slices.Contains([]string{"NOUN", "PROPN", "PRON"}, d.words[w].POS)
	})
}

// spellSource names who makes a claim, unless that is the writer or the line says so itself.
func (d *draft) spellSource(w int, names map[int]document.Span) string {
	for d.isNamePart(w) && d.words[w].head != w {
		w = d.words[w].head
	}
	isNoun := d.words[w].POS == "NOUN" || d.words[w].POS == "PROPN" || d.words[w].Tag == "PRP"
	if !isNoun || slices.Contains(d.kept, w) && d.tellsClaim(w) || isSpeaker(d.words[w].Lemma) {
		return ""
	}
	name, ok := names[w]
	if !ok {
		name = d.spanOf(d.nounPhrase(w))
	}
	source := speller{within: true}
	source.name(d.Passage, name)
	return source.String()
}

// tellsClaim reports whether the line has the verb of which w is the subject, as well as the mention.
func (d *draft) tellsClaim(w int) bool {
	verb := d.words[w].head
	return verb != d.mention && slices.Contains(d.kept, verb)
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}", "“": "”", "‘": "’", `"`: `"`, "'": "'", "``": "''"}

// punctuated adds the marks that stand between two of the words. Brackets and
// quotation marks stay only if all that they enclose does.
func (p *Passage) punctuated(words []int) []int {
	sentence, all := p.sentenceOf(words[0]), slices.Clone(words)
	paired := map[int]bool{}
	isWhole := func(run nn.Run) bool {
		inside := slices.DeleteFunc(slices.Clone(p.words[run.Lo:run.Hi]), func(w word) bool { return isMark(w.Text) })
		return len(inside) > 0 && !slices.ContainsFunc(inside, func(w word) bool { return !slices.Contains(words, w.index) })
	}
	for open := sentence.Lo; open < sentence.Hi; open++ {
		closer, opens := closers[p.words[open].Text]
		if !opens || paired[open] || p.words[open].Tag == "POS" || closer == p.words[open].Text && (p.isGlued(open-1, open) && !isMark(p.words[open-1].Text) || !p.isGlued(open, open+1)) {
			continue
		}
		paired[open] = true
		if n := slices.IndexFunc(p.words[open+1:sentence.Hi], func(w word) bool { return w.Text == closer }); n >= 0 {
			if paired[open+1+n] = true; isWhole(nn.Run{Lo: open + 1, Hi: open + 1 + n}) {
				all = append(all, open, open+1+n)
			}
		}
	}
	for i, w := range words {
		next := w + 1
		for next < sentence.Hi && isMark(p.words[next].Text) && !slices.Contains(words, next) {
			next++
		}
		for mark := w + 1; mark < next; mark++ {
			text := p.words[mark].Text
			isStray := paired[mark] || strings.ContainsAny(text, ")]}”\">*_`|")
			if joins := i+1 < len(words) && words[i+1] == next; joins && !isStray || p.words[mark].Tag == "POS" && !paired[mark] {
				all = append(all, mark)
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// A speller joins words with the spaces that the text has between them.
type speller struct {
	strings.Builder
	end    int  // of the last word, in the text
	within bool // what it writes does not open a sentence
	opened bool // the last word is an opening bracket or quotation mark
}

func (s *speller) word(p *Passage, w int) {
	at := &p.words[w]
	closes := isMark(at.Text) && p.isGlued(w-1, w) && !p.isGlued(w, w+1) && closers[at.Text] != ")"
	if s.Len() > 0 && at.Start != s.end && !s.opened && !closes {
		s.WriteByte(' ')
	}
	text := at.Text
	if (s.Len() > 0 || s.within) && w == p.sentenceOf(w).Lo && at.POS != "PROPN" && text != "I" {
		text = uncapitalised(text)
	}
	s.WriteString(text)
	s.end, s.opened = at.End, isMark(at.Text) && p.isGlued(w, w+1) && !p.isGlued(w-1, w)
}

func (s *speller) name(p *Passage, name document.Span) {
	s.end = none
	for w, words := 0, p.Words(name); words.Lo+w < words.Hi; w++ {
		s.word(p, words.Lo+w)
	}
}

// capitalised leaves alone a word such as "iPhone" or "eu-west-1".
func capitalised(line string) string {
	first, size := utf8.DecodeRuneInString(line)
	if word, _, _ := strings.Cut(line, " "); strings.ContainsFunc(word, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) || strings.ContainsRune("_./@", r) }) {
		return line
	}
	return string(unicode.ToUpper(first)) + line[size:]
}

// uncapitalised leaves alone a word such as "CT".
func uncapitalised(word string) string {
	if _, size := utf8.DecodeRuneInString(word); strings.ContainsFunc(word[size:], unicode.IsUpper) {
		return word
	}
	return strings.ToLower(word)
}
