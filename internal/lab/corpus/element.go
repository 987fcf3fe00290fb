package corpus

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// An element of XML knows its line. Names lack their prefixes.
type element struct {
	name, text string
	line       int
	attributes []xml.Attr
	children   []*element
}

// readXML returns the outermost element of a file, which must have the given name.
func readXML(path, name string) (*element, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // It is UTF-8 by now.
	file := &element{}
	for open := []*element{file}; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		switch parent := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, attributes: token.Attr}
			e.line, _ = decoder.InputPos()
			parent.children, open = append(parent.children, e), append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if len(parent.children) == 0 {
				parent.text += string(token)
			}
		}
	}
	if len(file.children) != 1 || file.children[0].name != name {
		return nil, fmt.Errorf("%s: want one XML element <%s>", path, name)
	}
	return file.children[0], nil
}

// attribute returns "" for one that e lacks. Case does not count, as corpora differ in it.
func (e *element) attribute(name string) string {
	for _, a := range e.attributes {
		if strings.EqualFold(a.Name.Local, name) {
			return a.Value
		}
	}
	return ""
}

// all returns the children of that name.
func (e *element) all(name string) (found []*element) {
	for _, child := range e.children {
		if child.name == name {
			found = append(found, child)
		}
	}
	return found
}

// first returns the first child of that name, or else an empty element.
func (e *element) first(name string) *element { return append(e.all(name), &element{})[0] }
