package builtin

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"thence/internal/model"
)

// Stamp identifies the model that Or(dir) returns, wherever it is kept. It is a
// checksum of the manifest, which holds those of the other files.
func Stamp(dir string) (string, error) {
	read, folder := os.ReadFile, dir
	if dir == "" {
		read, folder = files.ReadFile, "files"
	}
	manifest, err := read(filepath.ToSlash(filepath.Join(folder, model.ManifestFile)))
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(manifest)), err
}
