package hub

import (
	"context"
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"thence/internal/lab/transfer"
	"thence/internal/progress"
)

var errDamaged = errors.New("the download is damaged")

// fetchBlob downloads f to the path blob. What has arrived of a download that
// stops is kept beside it, for the next one to go on from.
func (c *client) fetchBlob(ctx context.Context, blob string, f remoteFile) error {
	if err := os.MkdirAll(filepath.Dir(blob), 0o777); err != nil {
		return err
	}
	kept, own := blob+".partial", blob+"."+rand.Text()+".tmp"
	_ = os.Rename(kept, own) // Only one process can claim it, and the others start anew.
	defer func() { _ = os.Remove(own) }()
	file, err := os.OpenFile(own, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	bar := progress.New(c.Progress, "downloading "+f.name, f.size)
	defer bar.Close()
	err = transfer.Retry(ctx, func() error { return c.downloadRest(ctx, file, f, bar) })
	if err != nil {
		if size, _ := file.Seek(0, io.SeekEnd); file.Close() == nil && size > 0 && !errors.Is(err, errDamaged) {
			_ = os.Rename(own, kept)
		}
		return err
	}
	if err := errors.Join(c.verify(file, f), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(own, blob)
}

// downloadRest adds to file what it lacks of f.
func (c *client) downloadRest(ctx context.Context, file *os.File, f remoteFile, bar *progress.Bar) error {
	had, err := file.Seek(0, io.SeekEnd)
	if err != nil || had >= f.size {
		return err
	}
	from, note := had, fmt.Sprintf("%s, %.1f MB", c.name, float64(f.size)/1e6)
	ctx, meter := transfer.Watch(ctx, c.patience, c.silence(), func(done int64) { bar.Set(from+done, note) })
	defer meter.Stop()
	resp, err := c.request(ctx, http.MethodGet, f.name, from, func(*http.Request) bool { return true })
	if err != nil {
		return err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode != http.StatusPartialContent { // The server sends it all.
		from = 0
		if err := file.Truncate(0); err != nil {
			return err
		}
	}
	bar.Set(from, note)
	n, err := io.Copy(io.MultiWriter(io.NewOffsetWriter(file, from), meter), io.LimitReader(resp.Body, f.size-from+1))
	switch {
	case err != nil:
		if err = fmt.Errorf("the download stopped after %d of %d bytes: %w", from+n, f.size, err); from+n > had {
			return transfer.Passing(err)
		}
		return err
	case from+n != f.size:
		return fmt.Errorf("%w: it is not the %d bytes announced", errDamaged, f.size)
	}
	return nil
}

// verify fails unless file has the hash of f, and its pin.
func (c *client) verify(file *os.File, f remoteFile) error {
	sum256, sumGit := sha256.New(), sha1.New()
	_, _ = fmt.Fprintf(sumGit, "blob %d\x00", f.size)
	if _, err := io.Copy(io.MultiWriter(sum256, sumGit), io.NewSectionReader(file, 0, f.size+1)); err != nil {
		return err
	}
	if f.hash != hex.EncodeToString(sum256.Sum(nil)) && f.hash != hex.EncodeToString(sumGit.Sum(nil)) {
		return fmt.Errorf("%w: it does not have the hash %s", errDamaged, f.hash)
	}
	return checkPin(sum256.Sum(nil), c.SHA256[f.name])
}
