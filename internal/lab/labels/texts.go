package labels

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// An Entry says which text a record of the pool labels, and where that lies.
type Entry struct {
	ID     string          `json:"id"`
	Genre  string          `json:"genre"`
	Date   string          `json:"date,omitempty"`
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
