package labels

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"thence/document"
)

// A quotedFile is a document of the test split, which gives its mentions as quotes.
type quotedFile struct {
	Genre, Text, Date string
	Happenings        []struct {
		ID, Status, On, From, To, How, Line string
		Key                                 bool
		At, Must                            []string
	}
	Order     [][]string
	Questions []struct {
		Q, Kind string
		IDs     []string
	}
}

func loadTest(dataDir string) ([]Document, error) {
	dir := filepath.Join(dataDir, "chronologies")
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var docs []Document
	for _, entry := range entries {
		id, ok := strings.CutSuffix(entry.Name(), ".json")
		if !ok {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		doc, err := readQuoted(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		doc.ID = "test-" + id // The narratives have ids such as clinical-1 too.
		docs = append(docs, doc)
	}
	if docs == nil {
		return nil, fmt.Errorf("%s has no .json files", dir)
	}
	return docs, nil
}

// readQuoted numbers the happenings from 1.
func readQuoted(path string) (Document, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Document{}, err
	}
	var file quotedFile
	if err := json.Unmarshal(data, &file); err != nil {
		return Document{}, err
	}
	doc := Document{Genre: file.Genre, Text: file.Text, Date: file.Date}
	numbers := map[string]int{}
	for i, label := range file.Happenings {
		numbers[label.ID] = i + 1
		h := Happening{
			ID: i + 1, Key: label.Key, Status: orHappened(label.Status), Wording: label.Line,
			On: label.On, From: label.From, To: label.To, Stated: label.How == "stated",
		}
		for _, quote := range label.At {
			at, err := markedWord(file.Text, quote)
			if err != nil {
				return Document{}, err
			}
			h.At = append(h.At, at)
		}
		for _, need := range label.Must {
			h.Needs = append(h.Needs, strings.Split(need, "|"))
		}
		doc.Happenings = append(doc.Happenings, h)
	}
	numbered := func(ids []string) (list []int) {
		for _, id := range ids {
			if numbers[id] == 0 {
				err = fmt.Errorf("there is no happening %q", id)
			}
			list = append(list, numbers[id])
		}
		return list
	}
	for _, chain := range file.Order {
		doc.Order = append(doc.Order, numbered(chain))
	}
	for _, q := range file.Questions {
		doc.Questions = append(doc.Questions, Question{Text: q.Q, Kind: q.Kind, IDs: numbered(q.IDs)})
	}
	return doc, err
}

const space = `[\s\v\x{85}\pZ]+`

var (
	spaces = regexp.MustCompile(space)
	marked = regexp.MustCompile(`(?s)^(.*)\[\[(.+)\]\](.*)$`)
)

// markedWord finds the [[marked]] word of a quote, whatever the white space.
func markedWord(text, quote string) (document.Span, error) {
	if parts := marked.FindStringSubmatch(quote); parts != nil {
		pattern := ""
		for _, part := range parts[1:] {
			pattern += "(" + spaces.ReplaceAllLiteralString(regexp.QuoteMeta(part), space) + ")"
		}
		if at := regexp.MustCompile(pattern).FindStringSubmatchIndex(text); at != nil {
			return document.Span{Start: at[4], End: at[5]}, nil
		}
	}
	return document.Span{}, fmt.Errorf("%q is not a quote of the text with a [[marked]] word", quote)
}
