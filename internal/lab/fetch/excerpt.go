package fetch

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/beevik/etree"
	"golang.org/x/text/encoding/charmap"
)

// An excerpt is the source of a text of the pool: a file on GitHub, and the
// steps that narrow it, in this order.
type excerpt struct {
	Repo, Commit, Path string
	Licence            string

	XML      string // a path to paragraphs or, with Attr, to the element that has the text
	Attr     string
	Encoding string // of any other file; UTF-8 if empty
	Column   string // of a CSV file
	Row      *int   // of that column, or else of JSON Lines; from 0
	JSON     []any  // keys and indexes
	Lines    []int  // first and last, from 1
	Chars    []int  // code points: start and end, from 0
}

var errElsewhere = errors.New("the file lacks the part that was labelled")

// cut returns the text, stripped of outer white space and ending in one newline.
func (e excerpt) cut(file []byte) (string, error) {
	text := string(file)
	for _, step := range []func(string) (string, error){e.fromXML, e.decoded, e.fromRow, e.fromJSON, e.fromLines, e.fromChars} {
		var err error
		if text, err = step(text); err != nil {
			return "", err
		}
	}
	return strings.TrimSpace(text) + "\n", nil
}

var namespace = regexp.MustCompile(`\{[^}]*\}`)

func (e excerpt) fromXML(text string) (string, error) {
	if e.XML == "" {
		return text, nil
	}
	doc := etree.NewDocument()
	path, err := etree.CompilePath(namespace.ReplaceAllString(e.XML, ""))
	if err = cmp.Or(err, doc.ReadFromString(text)); err != nil || doc.Root() == nil {
		return "", cmp.Or(err, errElsewhere)
	}
	found := doc.Root().FindElementsPath(path)
	if e.Attr != "" && len(found) > 0 {
		return found[0].SelectAttrValue(e.Attr, ""), nil
	}
	var paragraphs []string
	walk(doc.Root(), func(t etree.Token) { // etree finds them breadth first.
		if p, ok := t.(*etree.Element); ok && slices.Contains(found, p) {
			paragraphs = append(paragraphs, wordsOf(p))
		}
	})
	return strings.Join(paragraphs, "\n\n"), nil
}

// walk visits all that e holds, in the order of the file.
func walk(e *etree.Element, visit func(etree.Token)) {
	for _, t := range e.Child {
		visit(t)
		if child, ok := t.(*etree.Element); ok {
			walk(child, visit)
		}
	}
}

func wordsOf(e *etree.Element) string {
	var text strings.Builder
	walk(e, func(t etree.Token) {
		if chars, ok := t.(*etree.CharData); ok {
			text.WriteString(chars.Data)
		}
	})
	return strings.Join(strings.Fields(text.String()), " ")
}

func (e excerpt) decoded(text string) (string, error) {
	switch e.Encoding {
	case "":
		return text, nil
	case "latin-1":
		return charmap.ISO8859_1.NewDecoder().String(text)
	case "cp1252":
		return charmap.Windows1252.NewDecoder().String(text)
	}
	return "", fmt.Errorf("unknown encoding %q", e.Encoding)
}

func (e excerpt) fromRow(text string) (string, error) {
	if e.Row == nil {
		return text, nil
	}
	if e.Column == "" {
		return item(strings.Split(text, "\n"), *e.Row)
	}
	r := csv.NewReader(strings.NewReader(text))
	r.LazyQuotes, r.FieldsPerRecord = true, -1
	rows, err := r.ReadAll()
	if err != nil {
		return "", err
	}
	row, err := item(rows, *e.Row+1) // past the header
	if err != nil {
		return "", err
	}
	return item(row, slices.Index(rows[0], e.Column))
}

func (e excerpt) fromJSON(text string) (string, error) {
	if e.JSON == nil {
		return text, nil
	}
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		return "", err
	}
	for _, key := range e.JSON {
		object, _ := value.(map[string]any)
		array, _ := value.([]any)
		switch key := key.(type) {
		case string:
			value = object[key]
		case float64:
			value, _ = item(array, int(key))
		}
	}
	if text, ok := value.(string); ok {
		return text, nil
	}
	return "", errElsewhere
}

func (e excerpt) fromLines(text string) (string, error) {
	if len(e.Lines) != 2 {
		return text, nil
	}
	lines, err := stretch(strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), e.Lines[0]-1, e.Lines[1])
	return strings.Join(lines, "\n"), err
}

func (e excerpt) fromChars(text string) (string, error) {
	if len(e.Chars) != 2 {
		return text, nil
	}
	chars, err := stretch([]rune(text), e.Chars[0], e.Chars[1])
	return string(chars), err
}

func item[T any](items []T, i int) (found T, err error) {
	if i < 0 || i >= len(items) {
		return found, errElsewhere
	}
	return items[i], nil
}

func stretch[T any](items []T, start, end int) ([]T, error) {
	if end = min(end, len(items)); start < 0 || start >= end {
		return nil, errElsewhere
	}
	return items[start:end], nil
}
