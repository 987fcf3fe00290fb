package hub

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"thence/internal/files/atomicfile"
)

// repo is one model's folder in the cache:
//
//	blobs/HASH               a file's content
//	snapshots/COMMIT/FILE    a link to a blob
//	refs/main                the commit in use
type repo string

func cachedRepo(name string) (repo, error) {
	root, err := cacheRoot()
	if err != nil {
		return "", fmt.Errorf("no place for the cache, set HF_HOME: %w", err)
	}
	return repo(filepath.Join(root, "models--"+strings.ReplaceAll(name, "/", "--"))), nil
}

func cacheRoot() (string, error) { return inHome("HF_HUB_CACHE", "hub") }

// token returns $HF_TOKEN, or else the one that "hf auth login" saved, if any.
func token() string {
	secret := os.Getenv("HF_TOKEN")
	if path, err := inHome("HF_TOKEN_PATH", "token"); err == nil && secret == "" && !isTrue(os.Getenv("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
		saved, _ := os.ReadFile(path) // Public models need none.
		secret = string(saved)
	}
	return strings.TrimSpace(secret)
}

// inHome returns the path in a variable, or else that of name in Hugging Face's folder.
func inHome(variable, name string) (string, error) {
	home := cmp.Or(os.Getenv("HF_HOME"), cmp.Or(os.Getenv("XDG_CACHE_HOME"), "~/.cache")+"/huggingface")
	path := cmp.Or(os.Getenv(variable), home+"/"+name)
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		user, err := os.UserHomeDir()
		return filepath.Join(user, rest), err
	}
	return path, nil
}

func (r repo) blob(hash string) string       { return filepath.Join(string(r), "blobs", hash) }
func (r repo) snapshot(commit string) string { return filepath.Join(string(r), "snapshots", commit) }
func (r repo) mainRef() string               { return filepath.Join(string(r), "refs", "main") }

// completeSnapshot returns the snapshot in use, if it has all the parts and
// all the pinned files.
func (r repo) completeSnapshot(pins map[string]string) (dir string, ok bool) {
	ref, err := os.ReadFile(r.mainRef())
	commit := strings.TrimSpace(string(ref))
	if err != nil || !isHex(commit, sha1Digits) {
		return "", false
	}
	dir = r.snapshot(commit)
	files, missing := filesIn(dir)
	return dir, len(missing) == 0 && checkPinsApply(files, pins) == nil
}

func (r repo) setMain(commit string) error {
	return writeFile(r.mainRef(), func(w io.Writer) error {
		_, err := io.WriteString(w, commit)
		return err
	})
}

// link puts a blob into a snapshot.
func (r repo) link(commit, file, hash string) error {
	path := filepath.Join(r.snapshot(commit), file)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	// Another process may have made the same link meanwhile.
	if os.Symlink(filepath.Join("..", "..", "blobs", hash), path) == nil || isFile(path) {
		return nil
	}
	// The system has no links, or a dangling one is in the way.
	return writeFile(path, func(w io.Writer) error { return copyFile(w, r.blob(hash)) })
}

func writeFile(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, write)
}
