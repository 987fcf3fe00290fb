package corpus

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf16"

	"thence/internal/model/relation"
)

// E3C is for non-commercial use, so it has no training split: its authors'
// training cases are our dev split.

const (
	e3cDir    = "e3c-english/layer1"
	e3cPrefix = "e3c/"
)

// e3cLabels lacks OVERLAP, BEGINS-ON and ENDS-ON, each of which allows several of ours.
var e3cLabels = map[string]relation.Label{"BEFORE": relation.Before, "CONTAINS": relation.Includes, "SIMULTANEOUS": relation.Simultaneous}

func readE3C(set *Set, dataDir string) error {
	paths, err := filePaths(dataDir, ".xml", e3cDir)
	if err != nil {
		return err
	}
	dev := setOf(listed("e3c-dev"))
	for _, path := range paths {
		if id := e3cPrefix + strings.TrimSuffix(filepath.Base(path), ".xml"); dev[id] == (set.Split == Dev) {
			if err := set.addE3C(path, id); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Set) addE3C(path, id string) error {
	root, err := readXML(path, "XMI")
	if err != nil {
		return err
	}
	plain := &Document{
		ID: id, Text: root.first("Sofa").attribute("sofaString"), Date: root.first("METADATA").attribute("docTime"),
		HasEvents: true, HasTimes: true,
	}
	if plain.Text == "" {
		return fmt.Errorf("%s: the case has no text (sofaString)", path)
	}
	if !isISODate(plain.Date) {
		return fmt.Errorf("%s: the docTime %q is not like 2024-09-12", path, plain.Date)
	}
	var events, times []mark
	byID, units := map[string]*element{}, utf16Units(plain.Text)
	for _, e := range root.children {
		byID[e.attribute("id")] = e
		if e.name != "EVENT" && e.name != "TIMEX3" {
			continue
		}
		m, err := e3cMark(e, units)
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, e.line, err)
		}
		if e.name == "EVENT" {
			events = append(events, m)
		} else if m.kind != "" { // "Postoperative" is no time in TimeML.
			times = append(times, m)
		}
	}
	doc := newStandoff(plain, events, times)
	for _, e := range root.children {
		for key := range strings.FieldsSeq(e.attribute("TLINK") + " " + e.attribute("timexLink")) {
			link := byID[key]
			if link == nil {
				return fmt.Errorf("%s:%d: there is no link %q", path, e.line, key)
			}
			if label := e3cLabels[link.attribute("role")]; label == "" {
				s.skip(path, link.line, unmapped(link.attribute("role"), s.Scheme))
			} else if reason := doc.link(e.attribute("id"), link.attribute("target"), s.Scheme, label); reason != "" {
				s.skip(path, link.line, reason)
			}
		}
	}
	s.Documents = append(s.Documents, doc.Document)
	return nil
}

func e3cMark(e *element, units codePoints) (mark, error) {
	begin, beginErr := strconv.Atoi(e.attribute("begin"))
	end, endErr := strconv.Atoi(e.attribute("end"))
	if cmp.Or(beginErr, endErr) != nil {
		return mark{}, fmt.Errorf("begin %q and end %q must be whole numbers", e.attribute("begin"), e.attribute("end"))
	}
	span, err := units.span(begin, end)
	value := strings.TrimRight(e.attribute("value"), "-_") // July 2016 is 2016-07-__.
	if value == "NO_VALUE" {
		value = ""
	}
	return mark{e.attribute("id"), span, timeTypes[e.attribute("timex3Class")], value}, err
}

// utf16Units is as newCodePoints, for offsets that count as Java does.
func utf16Units(text string) (units codePoints) {
	for at, r := range text {
		for range utf16.RuneLen(r) {
			units = append(units, at)
		}
	}
	return append(units, len(text))
}
