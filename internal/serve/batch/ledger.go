package batch

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ledgerName is hidden, so that a folder of results can be read as inputs.
const ledgerName = ".thence-written"

// A ledger knows which files of a folder are as Thence wrote them. Its file has
// a line for each, with a digest of the name and the content.
type ledger struct {
	dir     string
	digests map[string]bool
}

func readLedger(dir string) (*ledger, error) {
	data, err := os.ReadFile(filepath.Join(dir, ledgerName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	l := &ledger{dir, map[string]bool{}}
	for digest := range strings.FieldsSeq(string(data)) {
		l.digests[digest] = true
	}
	return l, nil
}

func (l *ledger) digest(path string, content io.Reader) (string, error) {
	name, _ := filepath.Rel(l.dir, path) // It was joined to dir.
	h := sha256.New()
	h.Write([]byte(strings.ToLower(filepath.ToSlash(name)) + "\x00"))
	_, err := io.Copy(h, content)
	return hex.EncodeToString(h.Sum(nil)[:12]), err
}

// check fails if writing f would lose what Thence did not write.
func (l *ledger) check(f file) error {
	info, err := os.Lstat(f.path)
	if err != nil { // If it is not that there is none, writing will say so.
		return nil
	}
	if holds(f) || info.Mode().IsRegular() && l.wrote(f.path) {
		return nil
	}
	return fmt.Errorf("%s: this file is not as Thence wrote it, and will not be replaced: move it, or choose another --out", f.path)
}

func (l *ledger) wrote(path string) bool {
	old, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = old.Close() }() // It was only read.
	digest, err := l.digest(path, old)
	return err == nil && l.digests[digest]
}

// add must come before f is written, so that a kill between the two does no harm.
// A file that was there already is not claimed.
func (l *ledger) add(f file) error {
	digest, _ := l.digest(f.path, bytes.NewReader(f.data))
	if l.digests[digest] || holds(f) {
		return nil
	}
	out, err := os.OpenFile(filepath.Join(l.dir, ledgerName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = out.WriteString("\n" + digest) // A line that was torn then spoils no other.
	return errors.Join(err, out.Close())
}
