package corpus

import (
	"cmp"
	"path/filepath"
	"strings"

	"thence/document"
)

const meantimeDir = "meantime/intra-doc_annotation"

// meantimeSentences is how many were annotated: the title, the date line and
// four more. The rest is left out, so that every time in the text is marked.
const meantimeSentences = 6

// MEANTIMETopics returns the folders of MEANTIME.
func MEANTIMETopics() []string {
	return []string{"corpus_airbus", "corpus_apple", "corpus_gm", "corpus_stock"}
}

func meantimeID(path string) string {
	page, _, _ := strings.Cut(filepath.Base(path), "_")
	return wikinewsID(page)
}

func readMEANTIME(set *Set, dataDir string) error {
	paths, err := filePaths(filepath.Join(dataDir, meantimeDir), ".xml", MEANTIMETopics()...)
	if err != nil {
		return err
	}
	dev := setOf(listed("meantime-dev"))
	for _, path := range paths {
		if dev[meantimeID(path)] != (set.Split == Dev) {
			continue
		}
		f, err := readCAT(path)
		if err != nil {
			return err
		}
		set.addMEANTIME(f)
	}
	return nil
}

func (s *Set) addMEANTIME(f *catFile) {
	var p prose
	spans := make([][]document.Span, len(f.sentences))
	for i, tokens := range f.sentences[:min(len(f.sentences), meantimeSentences)] {
		spans[i] = p.add(tokens, i <= 2)
	}
	var events, times []mark
	var creation string
	for _, m := range f.markables {
		switch placed := f.mark(m, spans); m.name {
		case "EVENT_MENTION":
			events = append(events, placed)
		case "TIMEX3":
			placed.value = m.attribute("value")
			placed.kind = cmp.Or(timeTypes[m.attribute("type")], typeOfValue(placed.value))
			times = append(times, placed)
			if m.attribute("functionInDocument") == "CREATION_TIME" {
				creation = placed.key
			}
		}
	}
	doc := newStandoff(&Document{ID: meantimeID(f.path), Text: string(p.text), Date: dateOfLine(f.sentences[1]), HasTimes: true}, events, times)
	if creation != "" {
		doc.ids[creation] = document.CreationTimeID // for links; the date line is still one of the Times
	}
	for _, r := range f.relations {
		if r.name != "TLINK" {
			continue
		}
		from, to := catEnds(r)
		if label := foldTLINK(r.attribute("relType")); label == "" {
			s.skip(f.path, r.line, unmapped(r.attribute("relType"), s.Scheme))
		} else if reason := doc.link(from, to, s.Scheme, label); reason != "" {
			s.skip(f.path, r.line, reason)
		}
	}
	s.Documents = append(s.Documents, doc.Document)
}

var timeTypes = map[string]document.TimeType{
	"DATE": document.Date, "TIME": document.TimeOfDay, "DURATION": document.Duration, "SET": document.Set,
	"QUANTIFIER": document.Set, // E3C's, for "twice" and "biannual"
}
