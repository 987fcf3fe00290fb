package word

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

func (r *reader) token() xml.Token {
	if r.err != nil {
		return nil
	}
	token, err := r.xml.Token()
	if err != nil && !errors.Is(err, io.EOF) {
		r.fail(fmt.Errorf("not a valid DOCX file: %w", err))
	}
	switch token.(type) {
	case xml.StartElement:
		r.depth++
		r.fail(r.bounds.Nesting.Check(r.depth))
	case xml.EndElement:
		r.depth--
	}
	return token
}

// children gives the children of the element that was just opened. What the
// caller does not read of a child is passed over.
func (r *reader) children() iter.Seq[xml.StartElement] {
	return func(yield func(xml.StartElement) bool) {
		for level := r.depth; r.depth >= level; {
			token := r.token()
			if e, ok := token.(xml.StartElement); token == nil || ok && r.depth == level+1 && !yield(e) {
				return
			}
		}
	}
}

// content returns the text of the element that was just opened.
func (r *reader) content() string {
	var text strings.Builder
	for level := r.depth; r.depth >= level && r.err == nil; {
		if data, ok := r.token().(xml.CharData); ok {
			text.Write(data)
		}
	}
	return text.String()
}

func attr(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// isOn reads a switch, which is on unless it says otherwise.
func isOn(e xml.StartElement) bool {
	value := attr(e, "val")
	return value != "0" && value != "false" && value != "off"
}
