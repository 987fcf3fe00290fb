package corpus

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/files/timeml"
	"thence/internal/model/relation"
)

// Where the TimeML files lie in the data folder.
const (
	timeBankDir      = "tempeval3/TBAQ-cleaned/TimeBank"
	aquaintDir       = "tempeval3/TBAQ-cleaned/AQUAINT"
	platinumDir      = "tempeval3/te3-platinum"
	silverDir        = "tempeval3/TE3-Silver-data"
	wikiWarsTrainDir = "wikiwars/trainingset/tml"
	wikiWarsTestDir  = "wikiwars/testset/tml"
)

// An article is a TimeML file and the document made of it, as yet without links.
type article struct {
	*Document
	path  string
	file  *timeml.File
	nodes map[string]bool // the ids that a link may name
}

func readArticle(path string) (*article, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := timeml.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	doc := &Document{
		ID: articleID(path), Text: file.Text, Date: file.Date,
		Events: file.Events, HasEvents: true,
		Times: file.Times, HasTimes: true,
	}
	nodes := map[string]bool{document.CreationTimeID: true}
	for _, e := range doc.Events {
		nodes[e.ID] = true
	}
	for _, t := range doc.Times {
		nodes[t.ID] = true
	}
	return &article{doc, path, file, nodes}, nil
}

func articleID(path string) string { return strings.TrimSuffix(filepath.Base(path), ".tml") }

// link adds a link to the article, or else says why it cannot.
func (a *article) link(l Link) (reason string) {
	for _, id := range []string{l.From, l.To} {
		if !a.nodes[id] {
			return fmt.Sprintf("the text of %s has no event or time %q", a.ID, id)
		}
	}
	if l.From == l.To {
		return fmt.Sprintf("%s of %s is linked to itself", l.From, a.ID)
	}
	a.Links = append(a.Links, l)
	return ""
}

// articlePaths lists the TimeML files in the given folders of dataDir, less the ids in omit.
func articlePaths(dataDir string, omit []string, folders ...string) ([]string, error) {
	return filePathsWithout(dataDir, ".tml", omit, folders)
}

// filePaths lists the files with an extension in the given folders of dataDir, none of which may lack them.
func filePaths(dataDir, extension string, folders ...string) ([]string, error) {
	return filePathsWithout(dataDir, extension, nil, folders)
}

func filePathsWithout(dataDir, extension string, omit, folders []string) ([]string, error) {
	var paths []string
	for _, folder := range folders {
		dir := filepath.Join(dataDir, folder)
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		before := len(paths)
		for _, entry := range entries {
			name := entry.Name()
			if filepath.Ext(name) == extension && name[0] != '.' && !slices.Contains(omit, strings.TrimSuffix(name, extension)) {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
		if len(paths) == before {
			return nil, &fs.PathError{Op: "open", Path: filepath.Join(dir, "*"+extension), Err: fs.ErrNotExist}
		}
	}
	return paths, nil
}

// listedPaths returns where the articles with the given ids should be: each in
// the first of the folders that has it, or else in the last.
func listedPaths(dataDir string, ids []string, folders ...string) []string {
	paths := make([]string, len(ids))
	for i, id := range ids {
		for _, folder := range folders {
			paths[i] = filepath.Join(dataDir, folder, id+".tml")
			if _, err := os.Stat(paths[i]); err == nil {
				break
			}
		}
	}
	return paths
}

func readTempEval3(set *Set, dataDir string) error {
	dev := listed("matres-dev", "tbdense-dev")
	switch set.Split {
	case Test:
		return set.addArticles(listedPaths(dataDir, listed("platinum"), platinumDir))
	case Dev:
		return set.addArticles(listedPaths(dataDir, dev, aquaintDir, timeBankDir))
	}
	paths, err := articlePaths(dataDir, append(dev, listed("tbdense-test")...), timeBankDir, aquaintDir)
	if err != nil {
		return err
	}
	return set.addArticles(paths)
}

func readSilver(set *Set, dataDir string) error {
	paths, err := articlePaths(dataDir, nil, silverDir)
	if err != nil {
		return err
	}
	return set.addArticles(paths)
}

// addArticles adds the TimeML files at paths, with their TLINKs.
func (s *Set) addArticles(paths []string) error {
	for _, path := range paths {
		a, err := readArticle(path)
		if err != nil {
			return err
		}
		for _, l := range a.file.Links {
			label := foldTLINK(l.Type)
			if label == "" {
				s.skip(path, l.Line, fmt.Sprintf("unknown relType %q", l.Type))
			} else if reason := a.link(Link{l.From, l.To, relation.SchemeTimeML, label, []string{a.ID, l.From, l.To}}); reason != "" {
				s.skip(path, l.Line, reason)
			} else if s.Split != Train {
				a.TLINKs = append(a.TLINKs, l)
			}
		}
		s.Documents = append(s.Documents, a.Document)
	}
	return nil
}

func (s *Set) skip(file string, line int, reason string) {
	s.Skipped = append(s.Skipped, Skip{file, line, reason})
}

func readWikiWars(set *Set, dataDir string) error {
	paths, err := wikiWarsPaths(dataDir, set.Split)
	if err != nil {
		return err
	}
	if err := set.addArticles(paths); err != nil {
		return err
	}
	for _, doc := range set.Documents {
		doc.HasEvents = false
		for i := range doc.Times {
			t := &doc.Times[i]
			if t.Value == "null" {
				t.Value = ""
			}
			t.Type = typeOfValue(t.Value) // the files call everything a DATE
		}
	}
	return nil
}

func wikiWarsPaths(dataDir, split string) ([]string, error) {
	switch split {
	case Test:
		return listedPaths(dataDir, listed("wikiwars-test"), wikiWarsTestDir), nil
	case Dev:
		return listedPaths(dataDir, listed("wikiwars-dev"), wikiWarsTrainDir), nil
	}
	return articlePaths(dataDir, listed("wikiwars-dev"), wikiWarsTrainDir)
}

// typeOfValue returns the type that a TIMEX3 value implies. No value implies a set.
func typeOfValue(value string) document.TimeType {
	switch {
	case strings.HasSuffix(value, "_REF"):
		return document.Date
	case strings.HasPrefix(value, "P"):
		return document.Duration
	case strings.Contains(value, "T"):
		return document.TimeOfDay
	}
	return document.Date
}
