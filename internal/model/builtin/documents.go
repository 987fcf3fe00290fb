package builtin

import (
	"os"
	"path/filepath"
	"strings"
)

// TrainedOn returns the ids of the documents that Or(dir) was trained on.
func TrainedOn(dir string) ([]string, error) {
	read, folder := os.ReadFile, dir
	if dir == "" {
		read, folder = files.ReadFile, "files"
	}
	list, err := read(filepath.ToSlash(filepath.Join(folder, "documents.txt")))
	return strings.FieldsFunc(string(list), func(r rune) bool { return r == '\n' || r == '\r' }), err
}
