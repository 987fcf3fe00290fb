// Package hub finds an encoder's files, in a folder or on the Hugging Face Hub.
//
// It shares its cache with the Python libraries and honours HF_HOME,
// HF_HUB_CACHE, HF_ENDPOINT, HF_TOKEN, HF_HUB_OFFLINE, HF_HUB_DOWNLOAD_TIMEOUT,
// the token that "hf auth login" saves, and the usual proxy variables.
package hub

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Options adjusts Resolve.
type Options struct {
	// SHA256 pins files, by name, to a hex digest. Pins are checked wherever
	// the file comes from.
	SHA256 map[string]string
	// Progress receives download progress. Nil is silent.
	Progress io.Writer
}

// Resolve returns a folder that holds config.json, a tokenizer and weights:
// tokenizer.json and model.safetensors, or for a model without them the older
// files that subword.ReadFolder and encoder.Load read.
//
// If nameOrDir is a folder, that is the one. Otherwise it
// names a model, such as "intfloat/e5-small-v2", and the folder is the model's
// snapshot in the cache. Only a model that is not wholly cached needs a network.
func Resolve(ctx context.Context, nameOrDir string, opts Options) (dir string, err error) {
	for _, file := range slices.Sorted(maps.Keys(opts.SHA256)) {
		if !isModelFile(file) {
			return "", fmt.Errorf("model %s: cannot pin %q: Thence reads no such file", nameOrDir, file)
		}
	}
	dir, err = locate(ctx, nameOrDir, opts)
	if err == nil {
		err = checkPins(dir, opts.SHA256)
	}
	if err != nil {
		return "", fmt.Errorf("model %s: %w", nameOrDir, err)
	}
	return dir, nil
}

func locate(ctx context.Context, name string, opts Options) (string, error) {
	if info, err := os.Stat(name); err == nil {
		if !info.IsDir() {
			return "", errors.New("is a file; give the folder that holds the model")
		}
		if _, missing := filesIn(name); len(missing) > 0 {
			return "", errMissing("the folder", name, missing)
		}
		return name, nil
	}
	if !isModelName(name) {
		return "", errors.New("no such folder, and not a Hugging Face name such as intfloat/e5-small-v2")
	}
	repo, err := cachedRepo(name)
	if err != nil {
		return "", err
	}
	if dir, ok := repo.completeSnapshot(opts.SHA256); ok {
		return dir, nil
	}
	if isTrue(os.Getenv("HF_HUB_OFFLINE")) {
		return "", fmt.Errorf("no such folder, not cached in %s, and HF_HUB_OFFLINE forbids a download", filepath.Dir(string(repo)))
	}
	c, err := newClient(name, opts)
	if err != nil {
		return "", err
	}
	return c.fetchSnapshot(ctx, repo)
}

// isModelName accepts "name" and "owner/name", by the Hub's rules.
func isModelName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
	parts := strings.Split(name, "/")
	for _, part := range parts {
		if part == "" || strings.Trim(part, allowed) != "" || strings.Trim(part, ".-") != part {
			return false
		}
	}
	return len(parts) <= 2 && !strings.Contains(name, "--") && !strings.Contains(name, "..")
}

func isTrue(value string) bool {
	return slices.Contains([]string{"1", "on", "yes", "true"}, strings.ToLower(value))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func checkPins(dir string, pins map[string]string) error {
	files, _ := filesIn(dir)
	if err := checkPinsApply(files, pins); err != nil {
		return err
	}
	for _, file := range files {
		if pins[file] == "" {
			continue
		}
		path := filepath.Join(dir, file)
		sum := sha256.New()
		if err := copyFile(sum, path); err != nil {
			return err
		}
		if err := checkPin(sum.Sum(nil), pins[file]); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// checkPinsApply refuses a pin that would vouch for nothing.
func checkPinsApply(files []string, pins map[string]string) error {
	for _, file := range slices.Sorted(maps.Keys(pins)) {
		if !slices.Contains(files, file) {
			return fmt.Errorf("cannot pin %q: the files in use are %s", file, strings.Join(files, ", "))
		}
	}
	return nil
}

func checkPin(sum []byte, pin string) error {
	if pin != "" && fmt.Sprintf("%x", sum) != strings.ToLower(pin) {
		return fmt.Errorf("its SHA-256 is %x, not the pinned %s", sum, pin)
	}
	return nil
}

func copyFile(w io.Writer, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, f)
	return errors.Join(err, f.Close())
}
