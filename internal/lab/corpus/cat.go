package corpus

import (
	"fmt"
	"strconv"
	"strings"

	"thence/document"
)

// A catFile is in the XML of the CAT annotation tool: tokens, markables that
// point at tokens, and relations between markables.
type catFile struct {
	path                 string
	sentences            [][]string
	places               map[string]tokenPlace // by t_id
	markables, relations []*element
}

type tokenPlace struct{ sentence, token int }

// readCAT reads an article whose first sentence is a title or an address.
func readCAT(path string) (*catFile, error) { return readCATOf(path, 2) }

func readCATOf(path string, leastSentences int) (*catFile, error) {
	root, err := readXML(path, "Document")
	if err != nil {
		return nil, err
	}
	f := &catFile{path: path, places: map[string]tokenPlace{}, markables: root.first("Markables").children, relations: root.first("Relations").children}
	last := -1
	for _, token := range root.all("token") {
		number, err := strconv.Atoi(token.attribute("sentence"))
		if err != nil || number < max(last, 0) {
			return nil, fmt.Errorf("%s:%d: bad sentence number %q", path, token.line, token.attribute("sentence"))
		}
		if number > last {
			f.sentences, last = append(f.sentences, nil), number
		}
		s := len(f.sentences) - 1
		f.places[token.attribute("t_id")] = tokenPlace{s, len(f.sentences[s])}
		f.sentences[s] = append(f.sentences[s], strings.TrimSpace(token.text))
	}
	if len(f.sentences) < leastSentences {
		return nil, fmt.Errorf("%s: the article has no text", path)
	}
	for _, m := range f.markables {
		for _, anchor := range m.all("token_anchor") {
			if _, ok := f.places[anchor.attribute("t_id")]; !ok {
				return nil, fmt.Errorf("%s:%d: there is no token %q", path, anchor.line, anchor.attribute("t_id"))
			}
		}
	}
	return f, nil
}

// mark places a markable, given the spans of each sentence's tokens. Of one in
// pieces, such as "pushed ... back", it takes the first. The span is empty for
// one that has no words in the text.
func (f *catFile) mark(m *element, spans [][]document.Span) mark {
	found := mark{key: m.attribute("m_id")}
	var next tokenPlace
	for i, anchor := range m.all("token_anchor") {
		at := f.places[anchor.attribute("t_id")]
		if i > 0 && at != next || spans[at.sentence] == nil {
			break
		}
		if i == 0 {
			found.Start = spans[at.sentence][at.token].Start
		}
		found.End, next = spans[at.sentence][at.token].End, tokenPlace{at.sentence, at.token + 1}
	}
	return found
}

// catEnds returns the ids of the markables that a relation joins.
func catEnds(relation *element) (source, target string) {
	return relation.first("source").attribute("m_id"), relation.first("target").attribute("m_id")
}
