package corpus

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"thence/document"
)

// prose rebuilds a text from its tokens, so that a model does not learn from
// brackets, quotes and spaces that no user's text has.
type prose struct {
	// shredded says that the tokens were also cut within "re-hired", "3:30" and "U.S.".
	shredded bool

	text   []byte
	quoted bool // a double quote is open
	ended  bool // the last sentence had a full stop or the like
}

// written holds the tokens that stand for something else.
var written = map[string]string{
	"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
	"``": `"`, "''": `"`, "`": "'", "--": "—", "<br>": "", "<BR>": "", "<hr>": "",
}

var (
	openers = strings.Fields("( [ { ` “ ‘ # £ € ₽ /")
	closers = strings.Fields(") ] } ' ” ’ . , ; : ! ? ... % ° °C °F ® / n't n’t")
	clitics = strings.Fields("s t d m re ve ll")
)

// add writes a sentence, and returns where each of its tokens lies. A heading
// ends its paragraph, since nothing else would part it from the next sentence.
func (p *prose) add(tokens []string, newParagraph bool) []document.Span {
	space := " "
	if len(p.text) == 0 {
		space = ""
	} else if newParagraph || !p.ended {
		space = "\n\n"
	}
	start, spans := len(p.text), make([]document.Span, len(tokens))
	for i, token := range tokens {
		word, ok := written[token]
		if !ok {
			word = token
		}
		if token == "." && i > 0 && i == len(tokens)-1 && strings.HasSuffix(tokens[i-1], ".") {
			word = "" // An abbreviation's stop serves for both.
		}
		opens, closes := p.sides(token, word)
		if word != "" {
			if len(p.text) == start || !closes && !p.continuesWord(tokens, i) {
				p.text = append(p.text, space...)
			}
			if space = " "; opens {
				space = ""
			}
		}
		p.text = append(p.text, word...)
		spans[i] = document.Span{Start: len(p.text) - len(word), End: len(p.text)}
	}
	if sentence := strings.TrimRight(string(p.text[start:]), `"'”’)]`); sentence != "" {
		p.ended = strings.ContainsAny(sentence[len(sentence)-1:], ".!?")
	}
	return spans
}

// sides reports whether a token clings to the one after it, and to the one before.
func (p *prose) sides(token, word string) (opens, closes bool) {
	if word == `"` {
		p.quoted = token == "``" || token == `"` && !p.quoted
		return p.quoted, !p.quoted
	}
	if strings.Contains(word, `"`) {
		p.quoted = !strings.HasSuffix(word, `"`)
	}
	if token == "`" {
		return true, false
	}
	return slices.Contains(openers, word) || strings.HasSuffix(word, "$"),
		slices.Contains(closers, word) || strings.IndexAny(word, "'’") == 0 && isClitic(strings.TrimLeft(word, "'’"))
}

func isClitic(token string) bool { return slices.Contains(clitics, strings.ToLower(token)) }

// continuesWord reports whether the i'th token is a later piece of a word.
func (p *prose) continuesWord(tokens []string, i int) bool {
	at := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i]
	}
	left, mark, right := at(i-2), at(i-1), at(i)
	switch {
	case (strings.HasSuffix(mark, "'") || strings.HasSuffix(mark, "’")) && isClitic(right):
		return true
	case !p.shredded:
		return false
	case right == "-":
		return isHyphenated(mark, at(i+1))
	case mark == "-":
		return isHyphenated(left, right)
	case endsWith(left, unicode.IsDigit) && startsWith(right, unicode.IsDigit):
		digits := len(right) - len(strings.TrimLeftFunc(right, unicode.IsDigit))
		return mark == "." || mark == ":" || mark == "," && digits == 3
	}
	initials := len(strings.TrimLeft(left, `"0123456789`)) == 1 && len(right) == 1 && startsWith(right, unicode.IsLetter) && at(i+1) == "."
	return mark == "." && (initials || right == "com")
}

// isHyphenated tells a hyphen from the dash of a dateline such as "CAIRO - A fire".
func isHyphenated(left, right string) bool {
	dateline := startsWith(right, unicode.IsUpper) && left == strings.ToUpper(left)
	return endsWith(left, isAlphanumeric) && startsWith(right, isAlphanumeric) && !dateline
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func startsWith(s string, is func(rune) bool) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return is(r)
}

func endsWith(s string, is func(rune) bool) bool {
	r, _ := utf8.DecodeLastRuneInString(s)
	return is(r)
}

// dateOfLine returns the day that the tokens of a Wikinews date line name, or "".
func dateOfLine(tokens []string) string {
	words := strings.Fields(strings.ReplaceAll(strings.Join(tokens, " "), ",", " "))
	day, err := time.Parse("January 2 2006", strings.Join(words[max(0, len(words)-3):], " "))
	if err != nil {
		return ""
	}
	return day.Format(time.DateOnly)
}

// wikinewsID names an article by its page number, so that it has one id in all corpora.
func wikinewsID(page string) string { return "wikinews-" + page }
