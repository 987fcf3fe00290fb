package word

import (
	"encoding/xml"
	"maps"
	"strconv"
	"strings"

	"thence/document"
)

// A look holds the properties that bear on reading, where they are set.
type look map[property]int

type property int

const (
	hidden property = iota
	struck
	struckTwice
	superscript
	lifted
	outline // a heading's level, or 0
	listed
	contents // an entry in a table of contents
	dropCap
	markGone // the paragraph's mark is deleted or hidden, so the next goes on from it
)

func (l look) set(p property, on bool) {
	if l[p] = 0; on {
		l[p] = 1
	}
}

// with returns l as changed by other.
func (l look) with(other look) look {
	if len(other) == 0 {
		return l
	}
	both := look{}
	maps.Copy(both, l)
	maps.Copy(both, other)
	return both
}

func (l look) kind() (document.BlockKind, int) {
	switch {
	case l[contents] > 0:
		return document.Furniture, 0
	case l[outline] > 0:
		return document.Heading, l[outline]
	case l[listed] > 0:
		return document.ListItem, 0
	}
	return document.Paragraph, 0
}

type style struct {
	basedOn string
	look    look
}

func (r *reader) readStyle(e xml.StartElement) {
	if e.Name.Local != "style" {
		return
	}
	s := &style{}
	for child := range r.children() {
		switch child.Name.Local {
		case "name":
			s.look = s.look.with(lookOfName(attr(child, "val")))
		case "basedOn":
			s.basedOn = attr(child, "val")
		case "pPr", "rPr":
			s.look = s.look.with(r.properties())
		}
	}
	r.styles[attr(e, "styleId")] = s
}

// lookOfName knows Word's own styles, whose names are English in every language.
func lookOfName(name string) look {
	name = strings.ReplaceAll(strings.ToLower(name), " ", "")
	stem := strings.TrimRight(name, "123456789")
	level, _ := strconv.Atoi(name[len(stem):])
	switch {
	case name == "title", stem == "heading":
		return look{outline: max(1, level)}
	case stem == "toc":
		return look{contents: 1}
	}
	return nil
}

func (r *reader) lookOfStyle(id string) look {
	const mostAncestors = 20 // A style may be based on itself.
	if r.styles[id] == nil {
		return lookOfName(id)
	}
	var l look
	for s, n := r.styles[id], 0; s != nil && n < mostAncestors; s, n = r.styles[s.basedOn], n+1 {
		l = s.look.with(l)
	}
	return l
}

// properties reads those of a paragraph or a run.
func (r *reader) properties() look {
	const bodyLevel = 9
	var styled look
	own := look{}
	for e := range r.children() {
		value := attr(e, "val")
		number, _ := strconv.Atoi(value)
		switch e.Name.Local {
		case "pStyle", "rStyle":
			styled = r.lookOfStyle(value)
		case "vanish":
			own.set(hidden, isOn(e))
		case "strike":
			own.set(struck, isOn(e))
		case "dstrike":
			own.set(struckTwice, isOn(e))
		case "vertAlign":
			own.set(superscript, value == "superscript")
		case "position":
			own.set(lifted, number >= 6) // in half points; less only adjusts a line
		case "outlineLvl":
			if own[outline] = number + 1; number >= bodyLevel {
				own[outline] = 0
			}
		case "numPr":
			for child := range r.children() {
				if child.Name.Local == "numId" {
					own.set(listed, isOn(child))
				}
			}
		case "framePr":
			own.set(dropCap, attr(e, "dropCap") == "drop" || attr(e, "dropCap") == "margin")
		case "del", "moveFrom":
			own.set(markGone, true)
		case "rPr": // of the paragraph's mark
			mark := r.properties()
			own.set(markGone, mark[markGone]+mark[hidden] > 0)
		}
	}
	return styled.with(own)
}
