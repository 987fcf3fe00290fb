package train

import (
	"maps"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/lab/labels"
	"thence/internal/model/chronicle"
	"thence/internal/read/happening"
)

// lineWeight is that of a whole line, beside a single label.
const lineWeight = 0.5

// lineExercises are for the happenings with the given indexes.
func (s *story) lineExercises(pass *happening.Pass, happenings []int) []exercise {
	leads := make([]int, len(happenings))
	for i, h := range happenings {
		leads[i] = s.mentions[h][0]
	}
	lines := pass.Lines(leads)
	line, source := exercise{head: "line", lines: lines.LineScores}, exercise{head: "source", scores: lines.Source.Scores}
	for i, lattice := range lines.Lattices {
		h, way := &s.Happenings[happenings[i]], chronicle.Way{Lattice: lattice}
		for n, w := range lines.Offered(i) {
			word := s.Word(w)
			if w != leads[i] && !slices.ContainsFunc(h.Line, func(p labels.Piece) bool { return p.At.Overlaps(word.Span) || p.For.Overlaps(word.Span) }) {
				continue
			}
			if way.Kept = append(way.Kept, n); slices.ContainsFunc(h.Must, word.Overlaps) {
				way.Must = append(way.Must, n)
			}
		}
		line.ways = append(line.ways, way)
		choose(&source, lines.Source, i, 0.5, func(w int) bool { return h.By == nil && w == leads[i] || h.By != nil && h.By.Overlaps(s.Word(w).Span) })
	}
	return []exercise{line, source}
}

// nameExercises ask about the pronouns and nouns in the lines of the given
// happenings, and about their verbs that lack a subject.
func (s *story) nameExercises(pass *happening.Pass, happenings []int) []exercise {
	names := map[int]document.Span{}
	for _, i := range happenings {
		lead, subject := s.mentions[i][0], document.Span{}
		for n, piece := range s.Happenings[i].Line {
			switch {
			case piece.For != document.Span{}:
				names[s.Head(piece.For)] = piece.Name
			case piece.At != document.Span{}:
				for w, words := 0, s.Words(piece.At); words.Lo+w < words.Hi; w++ {
					if _, named := names[words.Lo+w]; !named && s.MayStandForName(words.Lo+w) {
						names[words.Lo+w] = document.Span{}
					}
				}
			case n == 0:
				subject = piece.Name
			}
		}
		if s.LacksSubject(lead) {
			names[lead] = subject
		}
	}
	words := slices.Sorted(maps.Keys(names))
	if len(words) == 0 {
		return nil
	}
	poll := pass.Names(words)
	e := exercise{head: "name", scores: poll.Scores}
	for i, w := range words {
		wanted := s.nameWords(names[w])
		if !choose(&e, poll, i, 1, func(option document.Span) bool { return slices.Equal(s.nameWords(option), wanted) }) {
			choose(&e, poll, i, 1, func(option document.Span) bool { return isSameName(s.nameWords(option), wanted) })
		}
	}
	return []exercise{e}
}

// nameWords returns the nouns of a name, in lower case.
func (s *story) nameWords(name document.Span) (nouns []string) {
	if name == (document.Span{}) {
		return nil
	}
	for w, words := 0, s.Words(name); words.Lo+w < words.Hi; w++ {
		if word := s.Word(words.Lo + w); word.POS == "NOUN" || word.POS == "PROPN" || words.Lo+w == words.Hi-1 {
			nouns = append(nouns, strings.ToLower(word.Text))
		}
	}
	return nouns
}

// isSameName takes "Marr" for "Ilse Marr", but not "Ilse" or "Jan Marr".
func isSameName(a, b []string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return len(a) > 0 && a[len(a)-1] == b[len(b)-1] && !slices.ContainsFunc(a, func(word string) bool { return !slices.Contains(b, word) })
}
