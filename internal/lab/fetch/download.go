package fetch

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"thence/internal/lab/transfer"
	"thence/internal/progress"
)

// A client downloads from GitHub, or from a mirror with the same addresses.
type client struct {
	host     *url.URL
	patience time.Duration // the longest silence to wait through
	log      io.Writer
}

func (c client) silence() error { return fmt.Errorf("no answer for %v", c.patience) }

// A delivery is what has arrived of one corpus.
type delivery struct {
	source
	files files
	size  int
}

func (d *delivery) incomplete() bool { return len(d.files) < d.pin.files }

// take keeps a file of the repository, if it belongs to the corpus.
func (d *delivery) take(file string, content io.Reader) error {
	local, ok := d.place(file)
	if !ok {
		return nil
	}
	data, err := io.ReadAll(io.LimitReader(content, int64(d.pin.bytes-d.size)+1))
	if err != nil {
		return err
	}
	if d.size += len(data); d.size > d.pin.bytes {
		return fmt.Errorf("%s has more than the %d bytes expected", d.name, d.pin.bytes)
	}
	d.files[local] = data
	return nil
}

// download fills deliveries: one that names its files, or any number that lie
// in the same archive.
func (c client) download(ctx context.Context, deliveries []*delivery) error {
	first := deliveries[0]
	total := int64(first.pin.bytes)
	if first.needsArchive() {
		total = 0 // GitHub makes an archive as it sends it.
	}
	bar := progress.New(c.log, "downloading "+first.repo, total)
	defer bar.Close()
	ctx, meter := transfer.Watch(ctx, c.patience, c.silence(), func(done int64) {
		bar.Set(done, megabytes(int(done)))
	})
	defer meter.Stop()

	repo := c.host.JoinPath(first.repo)
	if first.needsArchive() {
		return get(ctx, repo.JoinPath("archive", first.commit+".tar.gz"), func(body io.Reader) error {
			return unpack(io.TeeReader(body, meter), deliveries)
		})
	}
	for _, p := range first.parts {
		err := get(ctx, repo.JoinPath("raw", first.commit, p.pattern), func(body io.Reader) error {
			return first.take(p.pattern, io.TeeReader(body, meter))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// unpack reads an archive only as far as the last file that is wanted.
func unpack(body io.Reader, deliveries []*delivery) error {
	unzipped, err := gzip.NewReader(body)
	if err != nil {
		return err
	}
	for archive := tar.NewReader(unzipped); slices.ContainsFunc(deliveries, (*delivery).incomplete); {
		entry, err := archive.Next()
		if err == io.EOF {
			break // The pin tells that files are missing.
		} else if err != nil {
			return err
		}
		if entry.Typeflag != tar.TypeReg {
			continue
		}
		_, file, _ := strings.Cut(entry.Name, "/") // All lies in a folder named after the commit.
		for _, d := range deliveries {
			if err := d.take(file, archive); err != nil {
				return err
			}
		}
	}
	return nil
}

// get hands what is at an address to read.
func get(ctx context.Context, address *url.URL, read func(io.Reader) error) error {
	failure := func(err error) error { return fmt.Errorf("cannot download %s: %w", address.Redacted(), err) }
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return failure(err)
	}
	req.Header.Set("User-Agent", "thence")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return failure(cmp.Or(errors.Unwrap(err), err)) // The outer error only repeats the address.
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode != http.StatusOK {
		return transfer.Refusal(resp, failure(errors.New(resp.Status)))
	}
	if err := read(resp.Body); err != nil {
		return failure(err)
	}
	return nil
}

func megabytes(bytes int) string { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }
