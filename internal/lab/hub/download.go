package hub

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"

	"thence/internal/lab/transfer"
	"thence/internal/progress"
)

// fetchSnapshot completes the snapshot of the model's main branch. It moves
// the ref last, so an interrupted download never looks finished.
func (c *client) fetchSnapshot(ctx context.Context, r repo) (string, error) {
	files, err := c.listFiles(ctx)
	if err != nil {
		return "", err
	}
	for _, f := range files {
		if err := c.fetchFile(ctx, r, f); err != nil {
			return "", fmt.Errorf("%s: %w", f.name, err)
		}
	}
	commit := files[0].commit
	return r.snapshot(commit), r.setMain(commit)
}

// listFiles describes the files that the model's parts have on the hub.
func (c *client) listFiles(ctx context.Context) (files []remoteFile, err error) {
	found := map[string]remoteFile{}
	names, missing := chooseFiles(func(name string) bool {
		if _, ok := found[name]; ok || err != nil {
			return ok
		}
		f, refusal := c.describe(ctx, name)
		if refusal == nil {
			found[name] = f
		} else if name == configFile || !errors.Is(refusal, errNotFound) {
			err = fmt.Errorf("%s: %w", name, refusal)
		}
		return refusal == nil
	})
	if err != nil {
		return nil, err
	}
	if len(missing) > 0 {
		return nil, errMissing("its repository", c.name, missing)
	}
	for _, name := range names {
		if files = append(files, found[name]); found[name].commit != files[0].commit {
			return nil, errors.New("it changed on the hub just now; try again")
		}
	}
	return files, checkPinsApply(names, c.SHA256)
}

func (c *client) fetchFile(ctx context.Context, r repo, f remoteFile) error {
	if isFile(filepath.Join(r.snapshot(f.commit), f.name)) {
		return nil
	}
	if blob := r.blob(f.hash); !isFile(blob) {
		if err := writeFile(blob, func(w io.Writer) error { return c.download(ctx, w, f) }); err != nil {
			return err
		}
	}
	return r.link(f.commit, f.name, f.hash)
}

// download copies f to w, and fails unless size, hash and pin all agree.
func (c *client) download(ctx context.Context, w io.Writer, f remoteFile) error {
	bar := progress.New(c.Progress, "downloading "+f.name, f.size)
	defer bar.Close()
	note := fmt.Sprintf("%s, %.1f MB", c.name, float64(f.size)/1e6)
	ctx, counter := transfer.Watch(ctx, c.patience, c.silence(), func(done int64) { bar.Set(done, note) })
	defer counter.Stop()
	resp, err := c.request(ctx, http.MethodGet, f.name, func(*http.Request) bool { return true })
	if err != nil {
		return err
	}
	defer func() { _ = resp.Body.Close() }()

	bar.Set(0, note)
	sum256, sumGit := sha256.New(), sha1.New()
	_, _ = fmt.Fprintf(sumGit, "blob %d\x00", f.size)
	n, err := io.Copy(io.MultiWriter(w, sum256, sumGit, counter), io.LimitReader(resp.Body, f.size+1))
	switch {
	case err != nil:
		return fmt.Errorf("the download stopped after %d of %d bytes: %w", n, f.size, err)
	case n != f.size:
		return fmt.Errorf("the download is damaged: it is not the %d bytes announced", f.size)
	case f.hash != hex.EncodeToString(sum256.Sum(nil)) && f.hash != hex.EncodeToString(sumGit.Sum(nil)):
		return fmt.Errorf("the download is damaged: it does not have the hash %s", f.hash)
	}
	return checkPin(sum256.Sum(nil), c.SHA256[f.name])
}
