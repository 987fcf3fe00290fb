package labels

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"thence/internal/files/atomicfile"
)

// An Entry says which text a record of the pool labels, and where that lies.
type Entry struct {
	ID     string          `json:"id"`
	Genre  string          `json:"genre"`
	Date   string          `json:"date"`
	Source json.RawMessage `json:"source"`
	SHA256 string          `json:"sha256"`
}

// Is reports whether text is the one that was labelled.
func (e Entry) Is(text string) bool {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:]) == e.SHA256
}

// TextsPath is the file that holds a genre's texts.
func TextsPath(dataDir, genre string) string {
	return filepath.Join(dataDir, "pool", genre+".jsonl.gz")
}

// readTexts returns a genre's texts by their IDs.
func readTexts(dataDir, genre string) (map[string]string, error) {
	path := TextsPath(dataDir, genre)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	rows, err := decodeRows[struct{ ID, Text string }](unpacked)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	texts := map[string]string{}
	for _, row := range rows {
		texts[row.ID] = row.Text
	}
	return texts, nil
}

// Entries returns those of all the built-in labels.
func Entries() ([]Entry, error) {
	records, err := readRecords(poolFiles)
	var entries []Entry
	for _, r := range records {
		if r.Text == "" {
			entries = append(entries, r.Entry)
		}
	}
	return entries, err
}

// Lacking returns the IDs of the entries whose texts are not in dataDir.
func Lacking(dataDir string, entries []Entry) (map[string]bool, error) {
	lacking, texts := map[string]bool{}, map[string]map[string]string{}
	for _, e := range entries {
		if _, read := texts[e.Genre]; !read {
			var err error
			if texts[e.Genre], err = readTexts(dataDir, e.Genre); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
		if !e.Is(texts[e.Genre][e.ID]) {
			lacking[e.ID] = true
		}
	}
	return lacking, nil
}

// A Text is a row of a genre's file.
type Text struct {
	Entry
	Text string `json:"text"`
}

// AddTexts appends texts to their genres' files, and leaves all that those hold.
func AddTexts(dataDir string, texts []Text) error {
	byGenre := map[string][]Text{}
	for _, t := range texts {
		byGenre[t.Genre] = append(byGenre[t.Genre], t)
	}
	for genre, rows := range byGenre {
		if err := appendRows(TextsPath(dataDir, genre), rows); err != nil {
			return err
		}
	}
	return nil
}

func appendRows(path string, rows []Text) error {
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		return err
	}
	all := bytes.NewBuffer(old)
	packer := gzip.NewWriter(all) // Streams of gzip that follow one another read as one.
	for _, row := range rows {
		if err := json.NewEncoder(packer).Encode(row); err != nil {
			return err
		}
	}
	if err := packer.Close(); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, all.Bytes())
}
