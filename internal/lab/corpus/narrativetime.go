package corpus

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/model/relation"
)

// NarrativeTime has two annotators' timelines of the TimeBank-Dense articles.
// Its own copy of their text has wire headers, and a tell-tale space after each
// event, so the timelines are laid on the events of TempEval-3's copy.

// A timelineRecord is one annotator's work on one article. Its numbers count
// the pieces of the text between single spaces, and a range includes its end.
type timelineRecord struct {
	ID          string
	Text        string
	Events      members[[2]int]
	Spans       members[timelineSpan] `json:"event_order"`
	Coreference members[[]int]        `json:"event_coreference"`
	Invisible   []int                 `json:"invisible_events"` // placed only by coreference

	path       string
	line       int
	placements map[int]placement // by word
}

func narrativeTimePath(dataDir string, annotator int) string {
	return filepath.Join(dataDir, "narrativetime", fmt.Sprintf("tbd_a%d_tml.jsonl", annotator))
}

func readNarrativeTime(set *Set, dataDir string) error {
	var annotators [2]map[string]*timelineRecord
	for i := range annotators {
		var err error
		if annotators[i], err = readTimelines(narrativeTimePath(dataDir, i+1)); err != nil {
			return err
		}
	}
	for _, id := range listed("tbdense-" + set.Split) {
		for i, records := range annotators {
			if records[id] == nil {
				return fmt.Errorf("%s has no timeline of %s", narrativeTimePath(dataDir, i+1), id)
			}
		}
		a, err := readArticle(filepath.Join(dataDir, timeBankDir, id+".tml"))
		if err != nil {
			return err
		}
		set.addTimelines(a.Document, annotators[0][id], annotators[1][id])
	}
	return nil
}

func readTimelines(path string) (map[string]*timelineRecord, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	records := map[string]*timelineRecord{}
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		r := &timelineRecord{path: path, line: i + 1}
		if err = json.Unmarshal([]byte(line), r); err == nil {
			err = r.place()
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, r.line, jsonError(err))
		}
		records[r.ID] = r
	}
	return records, nil
}

// addTimelines links the pairs that both annotators order. Where they do so in
// opposite ways the pair is vague, as in MATRES.
func (s *Set) addTimelines(doc *Document, one, other *timelineRecord) {
	first, second := one.on(doc), other.on(doc)
	placed := slices.DeleteFunc(slices.Clone(doc.Events), func(e document.Event) bool {
		_, inFirst := first[e.ID]
		_, inSecond := second[e.ID]
		if !inFirst || !inSecond {
			s.skip(one.path, one.line, fmt.Sprintf("%s of %s is not on both timelines", e.ID, doc.ID))
		}
		return !inFirst || !inSecond
	})
	for a, b := range boundedPairs(placed) {
		switch x, y := first[a].order(first[b]), second[a].order(second[b]); {
		case x == "" || y == "":
			s.skip(one.path, one.line, fmt.Sprintf("a timeline leaves open whether %s or %s of %s starts first", a, b, doc.ID))
		case x != y:
			doc.addLink(a, b, s.Scheme, relation.Vague)
		default:
			doc.addLink(a, b, s.Scheme, x)
		}
	}
	s.Documents = append(s.Documents, doc)
}

// leastContext is how many letters around a word must agree for it to be the
// same word of two copies of a text.
const leastContext = 20

// on returns the placements by the ids of doc's events. The copies differ here
// and there, so an event is the placed word whose surroundings agree the furthest.
func (r *timelineRecord) on(doc *Document) map[string]placement {
	words := strings.Split(r.Text, " ")
	theirs, starts := "", make([]int, len(words))
	for i, word := range words {
		starts[i], theirs = len(theirs), theirs+letters(word)
	}
	ours, found := letters(doc.Text), map[string]placement{}
	at, done := 0, 0
	for _, e := range doc.Events {
		at, done = at+len(letters(doc.Text[done:e.Start])), e.Start
		word, best := letters(e.Text), leastContext-1
		for i, start := range starts {
			if !strings.HasPrefix(theirs[start:], word) {
				continue
			}
			if p, ok := r.placements[i]; ok {
				if n := agreement(ours, at, theirs, start); n > best {
					found[e.ID], best = p, n
				}
			}
		}
	}
	return found
}

// letters returns the letters and digits of text, in lower case.
func letters(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isAlphanumeric(r) }), "")
}

// agreement counts the bytes that are the same on both sides of a[i] and b[j].
func agreement(a string, i int, b string, j int) int {
	before, after := 0, 0
	for before < min(i, j) && a[i-before-1] == b[j-before-1] {
		before++
	}
	for i+after < len(a) && j+after < len(b) && a[i+after] == b[j+after] {
		after++
	}
	return before + after
}
