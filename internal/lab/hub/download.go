package hub

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"thence/internal/lab/transfer"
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
		var f remoteFile
		refusal := transfer.Retry(ctx, func() (err error) {
			f, err = c.describe(ctx, name)
			return err
		})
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
		if err := c.fetchBlob(ctx, blob, f); err != nil {
			return err
		}
	}
	return r.link(f.commit, f.name, f.hash)
}
