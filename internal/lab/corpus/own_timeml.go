package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/files/timeml"
)

var errNoTimeML = errors.New("no TimeML files (.tml, .timeml or .xml)")

// ReadTimeML returns what a system has marked in a folder of TimeML files.
func ReadTimeML(dir string) ([]*Document, error) {
	files, err := readOwnTimeML(dir)
	var docs []*Document
	for _, f := range files {
		f.TLINKs = f.tlinks
		docs = append(docs, f.Document)
	}
	return docs, err
}

// readOwnTimeML reads the TimeML files in a folder and in those within it.
func readOwnTimeML(dir string) ([]ownDocument, error) {
	var docs []ownDocument
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(filepath.Base(name), ".")
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || !slices.Contains([]string{".tml", ".xml", ".timeml"}, strings.ToLower(filepath.Ext(name))):
			return nil
		}
		path := filepath.Join(dir, name)
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		doc, err := parseOwnTimeML(path, data)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		docs = append(docs, doc)
		return nil
	})
	if err == nil && len(docs) == 0 {
		err = fmt.Errorf("%s holds %w", dir, errNoTimeML)
	}
	return docs, err
}

func parseOwnTimeML(path string, data []byte) (ownDocument, error) {
	data, err := withoutByteOrderMark(data)
	if err != nil {
		return ownDocument{}, err
	}
	f, err := timeml.Parse(data)
	if err != nil {
		return ownDocument{}, err
	}
	doc := ownDocument{file: path, tlinks: f.Links, Document: &Document{
		ID: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), Text: f.Text,
		Events: slices.DeleteFunc(f.Events, func(e document.Event) bool { return e.Text == "" }),
		Times:  slices.DeleteFunc(f.Times, func(t document.Time) bool { return t.Text == "" }),
	}}
	if !strings.HasPrefix(f.Date, "XXXX") {
		doc.Date, _, _ = strings.Cut(f.Date, "TXX") // An unknown hour leaves the day.
	}
	for _, l := range f.Links {
		label := strings.TrimSpace(l.Type)
		// Thence writes a relation of starts alone as the nearest relType and a comment.
		if exact, ok := l.Relation(); ok && string(exact.Type) == l.Comment && strings.HasPrefix(l.Comment, "starts_") {
			label = l.Comment
		}
		doc.links = append(doc.links, ownLink{l.From, l.To, label, l.Line})
	}
	doc.HasEvents, doc.HasTimes = len(doc.Events) > 0, len(doc.Times) > 0
	return doc, doc.check()
}
