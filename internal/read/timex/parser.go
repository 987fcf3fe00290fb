package timex

import "strings"

// A parser is a cursor over tokens. A rule that fails may leave the cursor
// anywhere, so callers go through attempt or longest. The primitives in this
// file move it only when they succeed.
type parser struct {
	text   string
	tokens []token
	at     int
	// ancient is the latest year that was written with its era, or zero.
	// It lets "in 496" count as a year after "499 BC".
	ancient int
	habits  habits
}

func newParser(text string) *parser {
	return &parser{text: text, tokens: lex(text)}
}

// attempt runs a rule, and puts the cursor back if it fails.
func attempt[T any](p *parser, rule func(*parser) (T, bool)) (T, bool) {
	start := p.at
	v, ok := rule(p)
	if !ok {
		p.at = start
	}
	return v, ok
}

// longest runs the rule that reads furthest, or the first of several.
func longest[T any](p *parser, rules ...func(*parser) (T, bool)) (best T, found bool) {
	start, end := p.at, p.at
	for _, rule := range rules {
		p.at = start
		if v, ok := rule(p); ok && p.at > end {
			best, found, end = v, true, p.at
		}
	}
	p.at = end
	return best, found
}

// lookup reads a word that is a key of table.
func lookup[T any](p *parser, table map[string]T) (T, bool) {
	v, ok := table[p.peek().text]
	if ok {
		p.at++
	}
	return v, ok
}

var outside token

func (p *parser) token(i int) *token {
	if i < 0 || i >= len(p.tokens) {
		return &outside
	}
	return &p.tokens[i]
}

func (p *parser) peek() *token { return p.token(p.at) }

// A list is words or phrases between bars, with a space between the tokens of
// a phrase: "about|at least|a . m .". Lists cost nothing at start-up.
type list string

// has reports whether word is one of the list's entries.
func (l list) has(word string) bool {
	for s, from := string(l), 0; word != ""; {
		i := strings.Index(s[from:], word)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || s[start-1] == '|') && (end == len(s) || s[end] == '|') {
			return true
		}
		from = start + 1
	}
	return false
}

// match returns the end of the first entry of l that starts at token i, or i.
func (p *parser) match(i int, l list) int {
	if first := p.token(i).text; first == "" || !strings.Contains(string(l), first) {
		return i
	}
entries:
	for phrase := range strings.SplitSeq(string(l), "|") {
		end := i
		for word := range strings.SplitSeq(phrase, " ") {
			if p.token(end).text != word {
				continue entries
			}
			end++
		}
		return end
	}
	return i
}

// accept reads the first entry of l that fits.
func (p *parser) accept(l list) bool {
	start := p.at
	p.at = p.match(start, l)
	return p.at > start
}

// skip reads any number of the marks of l.
func (p *parser) skip(l list) {
	for l.has(p.peek().text) {
		p.at++
	}
}

// sees reports whether an entry of l comes next.
func (p *parser) sees(l list) bool { return p.match(p.at, l) > p.at }

// glue reads one of the words of l if no space comes before it.
func (p *parser) glue(l list) bool { return p.peek().glued && p.accept(l) }

// infix reads one of the marks of l if no space comes before or after it.
func (p *parser) infix(l list) bool { return p.token(p.at+1).glued && p.glue(l) }

// follows reports whether token i comes just after one of the words of l.
func (p *parser) follows(i int, l list) bool { return l.has(p.token(i - 1).text) }

// integer reads a run of between fewest and most digits.
func (p *parser) integer(fewest, most int) (int, bool) {
	t := p.peek()
	if t.kind != digits || len(t.text) < fewest || len(t.text) > most {
		return 0, false
	}
	p.at++
	return atoi(t.text), true
}

// source returns tokens [first, end) as they were written.
func (p *parser) source(first, end int) string {
	return p.text[p.token(first).Start:p.token(end-1).End]
}

// startsClean reports whether token i is not the tail of a code or a number.
func (p *parser) startsClean(i int) bool {
	t, before := p.token(i), p.token(i-1)
	switch {
	case !t.glued || t.kind == mark:
		return true
	case before.alphanumeric():
		return false
	case t.kind != digits:
		return true
	}
	if !before.glued || p.token(i-2).kind != digits {
		return !currencies.has(before.text)
	}
	switch before.text {
	case ",":
		return len(t.text) != 3
	case "/": // an ISO 8601 interval
		return len(t.text) == 4 && p.token(i+1).text == "-"
	}
	return before.text != "." && before.text != ":"
}

// endsClean reports whether no code or number runs on at the cursor.
func (p *parser) endsClean() bool {
	t, after := p.peek(), p.token(p.at+1)
	switch {
	case !t.glued || !p.token(p.at-1).alphanumeric():
		return true
	case t.alphanumeric() || t.text == "%" || t.text == "°":
		return false
	case p.token(p.at-1).kind != digits || !after.glued || after.kind != digits:
		return true
	}
	return t.text != "." && t.text != ":" && (t.text != "," || len(after.text) != 3)
}

// endsPhrase reports whether what comes next cannot be a noun that the words
// so far count or describe.
func (p *parser) endsPhrase() bool {
	t := p.peek()
	if t.text == "-" && t.glued && p.token(p.at+1).kind == letters {
		return false
	}
	return !t.alphanumeric() || t.newLine || functionWords.has(t.text) || looksPast(t.text)
}

// inName reports whether tokens [first, cursor) touch another capitalised
// word, as in "April Denholm" or "USA Today".
func (p *parser) inName(first int) bool {
	return p.nameWord(p.at) && !p.peek().newLine ||
		p.nameWord(first-1) && !p.startsSentence(first-1) && !p.token(first).newLine
}

func (p *parser) nameWord(i int) bool {
	t := p.token(i)
	return t.capital && !functionWords.has(t.text) && months[t.text] == 0 && weekdays[t.text] == 0
}

func (p *parser) startsSentence(i int) bool {
	return p.token(i).newLine || p.follows(i, `.|!|?|:|"`)
}
