package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"thence/document"
	"thence/internal/files/timeml"
	"thence/internal/model/relation"
)

// IsOwn reports whether name is the path of a user's own corpus: it has a path
// separator, or starts with a dot.
func IsOwn(name string) bool {
	return strings.HasPrefix(name, ".") || strings.ContainsAny(name, "/"+string(filepath.Separator))
}

// An ownDocument is a document as a user's file gives it, under the user's ids.
type ownDocument struct {
	*Document
	file   string
	line   int // 0 if the whole file is the document
	links  []ownLink
	tlinks []timeml.Link // as a TimeML file has them
	// failure is set in place of all else for a record that Thence wrote for a
	// text that it could not analyse.
	failure string
}

type ownLink struct {
	from, to, label string
	line            int
}

func (d ownDocument) place() string {
	if d.line == 0 {
		return d.file
	}
	return fmt.Sprintf("%s:%d", d.file, d.line)
}

// loadOwn reads every split, since the labels come from train and no document
// may be in two.
func loadOwn(dir, split string) (*Set, error) {
	splits, err := readOwnSplits(dir)
	if err != nil {
		return nil, fmt.Errorf("corpus %s: %w", dir, err)
	}
	if splits[split] == nil {
		if !slices.Contains(ownSplits, split) {
			return nil, noSplit(dir, split, ownSplits)
		}
		return nil, fmt.Errorf("corpus %s has %w %q: add %[3]s.jsonl, or a folder %[3]s of TimeML files", dir, ErrNoSplit, split)
	}
	labelled := splits[Train]
	if labelled == nil { // The corpus is for scoring only.
		labelled = slices.Concat(splits[Dev], splits[Test])
	}
	labels, err := ownLabelsOf(dir, labelled)
	if err == nil {
		err = labels.cover(splits[split])
	}
	if err != nil {
		return nil, fmt.Errorf("corpus %s: %w", dir, err)
	}
	set := &Set{Name: dir, Split: split, Scheme: relation.SchemeOwn}
	labels.describe(set)
	for _, doc := range splits[split] {
		set.addOwn(doc, labels)
	}
	if !slices.ContainsFunc(set.Documents, func(d *Document) bool { return len(d.Links) > 0 }) {
		err := fmt.Errorf("corpus %s: its %s split has no relations that can be used", dir, split)
		if len(set.Skipped) > 0 {
			first := set.Skipped[0]
			err = fmt.Errorf("%w: %s:%d: %s", err, first.File, first.Line, first.Reason)
		}
		return nil, err
	}
	return set, nil
}

var ownSplits = []string{Train, Dev, Test}

// readOwnSplits returns the documents of each split that dir has.
func readOwnSplits(dir string) (map[string][]ownDocument, error) {
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("no such folder: %w", fs.ErrNotExist)
	case err != nil:
		return nil, err
	case !info.IsDir():
		return nil, errors.New("this is a file: name the folder that holds train.jsonl")
	}
	splits := map[string][]ownDocument{}
	for _, split := range ownSplits {
		docs, err := readOwnSplit(filepath.Join(dir, split))
		if err != nil {
			return nil, err
		}
		splits[split] = docs
	}
	if splits[Train] == nil && splits[Dev] == nil && splits[Test] == nil {
		// A plain folder of TimeML is the split that is scored by default.
		docs, err := readOwnTimeML(dir)
		if err != nil && !errors.Is(err, errNoTimeML) {
			return nil, err
		}
		splits[Dev] = docs
	}
	return splits, checkRepeats(splits)
}

// readOwnSplit returns nil if there is nothing under the name of the split.
func readOwnSplit(base string) ([]ownDocument, error) {
	paths := slices.DeleteFunc([]string{base + ".jsonl", base + ".jsonl.gz", base}, func(path string) bool {
		info, err := os.Stat(path)
		return errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() != (path == base)
	})
	switch {
	case len(paths) == 0:
		return nil, nil
	case len(paths) > 1:
		return nil, fmt.Errorf("both %s and %s hold the same split: move one away", paths[0], paths[1])
	case paths[0] == base:
		return readOwnTimeML(base)
	}
	return readOwnJSONL(paths[0])
}

// checkRepeats refuses an id that is used twice, and a text that two splits share.
func checkRepeats(splits map[string][]ownDocument) error {
	type sighting struct{ split, place string }
	ids, texts := map[string]sighting{}, map[string]sighting{}
	for _, split := range ownSplits {
		for _, doc := range splits[split] {
			if doc.failure != "" {
				continue
			}
			text := strings.Join(strings.Fields(doc.Text), " ")
			if first, ok := ids[doc.ID]; ok && first.split == split {
				return fmt.Errorf("%s: the id %q is already that of %s", doc.place(), doc.ID, first.place)
			} else if ok {
				return fmt.Errorf("%s: document %q is in both %s and %s; see %s", doc.place(), doc.ID, first.split, split, first.place)
			}
			if first, ok := texts[text]; ok && first.split != split && text != "" {
				return fmt.Errorf("%s: the text of %q is in both %s and %s; see %s", doc.place(), doc.ID, first.split, split, first.place)
			}
			ids[doc.ID], texts[text] = sighting{split, doc.place()}, sighting{split, doc.place()}
		}
	}
	return nil
}

// addOwn adds a document with those of its links that can be used.
func (s *Set) addOwn(doc ownDocument, labels ownLabels) {
	if doc.failure != "" {
		s.skip(doc.file, doc.line, "the record holds only an error: "+doc.failure)
		return
	}
	ids := doc.settleIDs()
	for _, l := range doc.links {
		from, to := ids[l.from], ids[l.to]
		reason := ""
		switch {
		case from == "":
			reason = fmt.Sprintf("the text of %s has no event or time %q", doc.ID, l.from)
		case to == "":
			reason = fmt.Sprintf("the text of %s has no event or time %q", doc.ID, l.to)
		case from == to:
			reason = fmt.Sprintf("%s of %s is linked to itself", l.from, doc.ID)
		case l.label == "":
			reason = fmt.Sprintf("the link from %s to %s of %s has no type", l.from, l.to, doc.ID)
		default:
			label := relation.Label(labels.list[labels.index(l.label)].Name)
			doc.Links = append(doc.Links, Link{from, to, relation.SchemeOwn, label, []string{doc.ID, l.from, l.to}})
			continue
		}
		s.skip(doc.file, l.line, reason)
	}
	s.Documents = append(s.Documents, doc.Document)
}

// check puts the marks in text order, and refuses what would make a link or a
// row of predictions ambiguous.
func (d ownDocument) check() error {
	slices.SortStableFunc(d.Events, func(a, b document.Event) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortStableFunc(d.Times, func(a, b document.Time) int { return cmp.Compare(a.Start, b.Start) })
	seen := map[string]bool{}
	for _, id := range d.markIDs() {
		if seen[*id] && *id != "" {
			return fmt.Errorf("two events or times have the id %q", *id)
		}
		if seen[*id] = true; breaksRow(*id) {
			return fmt.Errorf("the id %q has a tab or a line break", *id)
		}
	}
	if breaksRow(d.ID) {
		return fmt.Errorf("the id %q has a tab or a line break", d.ID)
	}
	return nil
}

func breaksRow(field string) bool { return strings.ContainsAny(field, "\t\r\n") }

// markIDs points to the id of each event, and then of each time.
func (d ownDocument) markIDs() []*string {
	var ids []*string
	for i := range d.Events {
		ids = append(ids, &d.Events[i].ID)
	}
	for i := range d.Times {
		ids = append(ids, &d.Times[i].ID)
	}
	return ids
}

// settleIDs numbers the marks anew unless the id of every event starts with "e"
// and of every time with "t", as JoinsEvents needs. It returns the ids by the user's.
func (d ownDocument) settleIDs() map[string]string {
	renumber := slices.ContainsFunc(d.Events, func(e document.Event) bool { return !strings.HasPrefix(e.ID, "e") }) ||
		slices.ContainsFunc(d.Times, func(t document.Time) bool { return !strings.HasPrefix(t.ID, "t") })
	settled := map[string]string{document.CreationTimeID: document.CreationTimeID}
	for i, id := range d.markIDs() {
		given := *id
		switch {
		case renumber && i < len(d.Events):
			*id = "e" + strconv.Itoa(i+1)
		case renumber && given != document.CreationTimeID:
			*id = "t" + strconv.Itoa(i-len(d.Events)+1)
		}
		settled[given] = *id
	}
	delete(settled, "")
	return settled
}
