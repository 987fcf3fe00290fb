package entry

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"thence/document"
	"thence/internal/english/inflect"
	"thence/internal/read/layout"
)

// wrote spells the line of a message: "Ann Wold wrote to Tom Vane about Payroll".
func wrote(head document.Block) string {
	line := head.Speaker + " wrote"
	switch to := strings.Split(head.To, "; "); {
	case head.To == "":
	case len(to) <= 2:
		line += " to " + strings.Join(to, " and ")
	default:
		line += fmt.Sprintf(" to %s and %d others", to[0], len(to)-1)
	}
	if topic := layout.Topic(head.Subject); topic != "" {
		line += " about " + topic
	}
	return line
}

var (
	markdownLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([^\[\]]+)\]\(\S+\)`) })
	wordOrQuote  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"[^"]*"|“[^”]*”|[\pL\d][\pL\d'’/&@_-]*(?:\.[\pL\d]+)*`)
	})
)

// ownWords spells the line of an entry, which names its speaker once.
func ownWords(doc *document.Document, entry document.Block, words document.Span) string {
	line := doc.Quote(words, words, document.QuoteMargin)
	line = strings.TrimRight(strings.ReplaceAll(markdownLink().ReplaceAllString(line, "$1"), "**", ""), " |")
	if !strings.HasSuffix(line, "..") {
		line = strings.TrimSuffix(line, ".")
	}
	if entry.Speaker == "" {
		return line
	}
	said := strings.TrimPrefix(strings.TrimPrefix(line, entry.Speaker+": "), "<"+entry.Speaker+"> ")
	if first := wordOrQuote().FindString(said); strings.HasPrefix(said, first) && subjects[strings.ReplaceAll(first, "’", "'")] != "" {
		return inThirdPerson(said, entry.Speaker, sentencesIn(doc, words))
	}
	if said == line && strings.Contains(line[:min(len(line), len(entry.Speaker)+2)], entry.Speaker) {
		return line
	}
	return entry.Speaker + ": " + said
}

// nameSpeakers puts the writer's name in place of "I", "me" and "my" in each summary.
func nameSpeakers(doc *document.Document) {
	for i, e := range doc.Events {
		if speaker := doc.BlockAt(e.Start).Speaker; speaker != "" {
			doc.Events[i].Summary = inThirdPerson(e.Summary, speaker, sentencesIn(doc, e.Span))
		}
	}
}

// subjects are the forms of "I", with % for the name.
var subjects = map[string]string{"I": "%", "I'm": "% is", "I've": "% has", "I'll": "% will", "I'd": "%'d"}

// inThirdPerson rewrites a line that was drawn from some sentences. It leaves
// quotations alone, and an "I" that they show to be a numeral.
func inThirdPerson(line, name string, sentences []document.Sentence) string {
	presents, isSaid := map[string]bool{}, false // verbs that agree with "I"
	for _, s := range sentences {
		quoted := false
		for _, w := range s {
			lower := strings.ToLower(w.Text)
			quoted = w.Text == "“" || w.Text == `"` && !quoted || quoted && w.Text != `"` && w.Text != "”"
			if quoted || !strings.HasPrefix(w.Tag, "PRP") || lower != "i" && lower != "me" && lower != "my" {
				continue
			}
			isSaid = true
			for i, verb := range s {
				agrees := i == w.Head || verb.Head == w.Head && (verb.Rel == "cop" || strings.HasPrefix(verb.Rel, "aux"))
				if strings.HasPrefix(w.Rel, "nsubj") && agrees && verb.Tag == "VBP" {
					presents[verb.Text] = true
				}
			}
		}
	}
	if !isSaid {
		return line
	}
	awaitsVerb := false
	next := func() string { // The surname will do after the first time.
		full := name
		if parts := strings.Fields(name); len(parts) == 2 || len(parts) == 3 && len(parts[1]) <= 2 {
			name = parts[len(parts)-1]
		}
		return full
	}
	return wordOrQuote().ReplaceAllStringFunc(line, func(word string) string {
		plain := strings.ReplaceAll(word, "’", "'")
		if strings.HasPrefix(plain, "i'") || plain == "i" {
			plain = "I" + plain[1:]
		}
		switch verb := strings.TrimSuffix(plain, "n't"); {
		case subjects[plain] != "":
			awaitsVerb = plain == "I"
			return strings.Replace(subjects[plain], "%", next(), 1)
		case plain == "me":
			return next()
		case plain == "my" || plain == "My":
			return next() + "'s"
		case awaitsVerb && presents[verb]:
			awaitsVerb = false
			return inflect.ThirdPerson(verb) + word[len(verb):]
		}
		return word
	})
}
