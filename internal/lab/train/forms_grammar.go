package train

import (
	_ "embed"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"thence/internal/english/segment"
	"thence/internal/lab/labels"
	"thence/internal/model/form"
)

//go:embed forms.txt
var formsText string

// A grammar makes questions whose reading is known. forms.txt explains its notation.
type grammar struct {
	rules   map[string][][]string // each name's alternatives, as symbols
	phrases map[string][][]string // each name's wordings from the labels
}

var symbols = regexp.MustCompile(`\[\w+|\{\w+\}|\$\w+|\d+/\d+/\d+|[]()/]|[^]\s()/]+`)

func newGrammar() *grammar {
	g := &grammar{rules: map[string][][]string{}, phrases: map[string][][]string{}}
	for _, row := range rowsOf(formsText) {
		name, alternatives, _ := strings.Cut(row, ":")
		for alternative := range strings.SplitSeq(alternatives, "|") {
			own, weight := symbols.FindAllString(alternative, -1), 1
			// A day or a year is a word, and no weight.
			if n, err := strconv.Atoi(own[0]); err == nil && name != "day" && name != "year" {
				own, weight = own[1:], n
			}
			g.rules[name] = append(g.rules[name], slices.Repeat([][]string{own}, weight)...)
		}
	}
	return g
}

// rowsOf returns the rows of a file that are neither blank nor comments.
func rowsOf(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), func(row string) bool { return strings.TrimSpace(row) == "" || row[0] == '#' })
}

// tokensOf splits a text as a question is split, and leaves out its stops and quotation marks.
func tokensOf(text string) (words []string) {
	for _, w := range slices.Concat(segment.Split(text)...) {
		if form.IsWord(w.Text) {
			words = append(words, w.Text)
		}
	}
	return words
}

// learn takes phrases from a document's labels. What stands before one shows what sort it is.
func (g *grammar) learn(doc *labels.Document) {
	add := func(name, text string) {
		if words := tokensOf(text); len(words) > 0 {
			g.phrases[name] = append(g.phrases[name], words)
		}
	}
	for _, q := range doc.Questions {
		for i, name := range q.Names {
			lead := strings.Fields(strings.ToLower(q.Text[:name.At.Start]))
			phrase, rest := q.Text[name.At.Start:name.At.End], q.Text[name.At.End:]
			isWhole := i == 0 && len(lead) <= 2 && (rest == "?" || strings.HasPrefix(rest, " before "))
			switch last := strings.Join(lead[max(0, len(lead)-1):], ""); {
			case framing.MatchString(phrase):
			case isWhole && last == "did":
				add("did", phrase)
			case isWhole && (last == "was" || last == "were"):
				add("was", phrase)
			case slices.Contains([]string{"from", "to", "between", "and", "followed", "precede"}, last):
				add("noun", phrase)
			case last == "before" || last == "after":
				add("clause", phrase)
			}
		}
	}
	for i, h := range doc.Happenings {
		if i%4 == 0 { // People also quote the text at length.
			add("clause", h.Wording)
		}
		for _, piece := range h.Line {
			if name := doc.Text[piece.Name.Start:piece.Name.End]; name != strings.ToLower(name) && !strings.HasPrefix(name, "The ") && i%4 == 0 {
				add("name", name)
			}
		}
	}
}

// framing matches a phrase whose last word the grammar gives to the frame.
var framing = regexp.MustCompile(`\b(end|finish|stop|cease|conclude|over|happen|occur|take place|come|due|held|last)$`)

// A specimen is a question with its reading.
type specimen struct {
	words []string
	form.Reading
}

func (g *grammar) make(rng *rand.Rand) (d specimen) {
	g.expand(&d, []string{"$question"}, form.Frame, rng)
	return d
}

func (g *grammar) expand(d *specimen, symbols []string, role form.Role, rng *rand.Rand) {
	say := func(words []string) {
		d.words, d.Roles = append(d.words, words...), append(d.Roles, slices.Repeat([]form.Role{role}, len(words))...)
	}
	for i := 0; i < len(symbols); i++ {
		switch s := symbols[i]; s[0] {
		case '$':
			if phrases := g.phrases[s[1:]]; phrases != nil {
				say(pick(phrases, rng))
			} else {
				g.expand(d, pick(g.rules[s[1:]], rng), role, rng)
			}
		case '(', '[':
			choices, end := enclosed(symbols, i)
			inner, ok := form.RoleNamed(s[1:])
			if i = end; s == "(" {
				inner = role
			} else if !ok {
				panic("forms.txt: no role " + s)
			}
			g.expand(d, pick(choices, rng), inner, rng)
		case '{':
			if !d.Set(strings.Trim(s, "{}")) {
				panic("forms.txt: no trait " + s)
			}
		default:
			say(tokensOf(s))
		}
	}
}

// enclosed returns the choices within the bracket that opens at symbols[at], and where it closes.
func enclosed(symbols []string, at int) (choices [][]string, end int) {
	for depth, start := 0, at+1; ; at++ {
		switch s := symbols[at]; {
		case s[0] == '(' || s[0] == '[':
			depth++
		case depth == 1 && s == "/":
			choices, start = append(choices, symbols[start:at]), at+1
		case s == ")" || s == "]":
			if depth--; depth == 0 {
				return append(choices, symbols[start:at]), at
			}
		}
	}
}
