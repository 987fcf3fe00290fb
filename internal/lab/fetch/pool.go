package fetch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"slices"

	"thence/internal/lab/labels"
	"thence/internal/lab/transfer"
	"thence/internal/progress"
)

const (
	// pool names the texts of the built-in labels for chronologies.
	pool = "pool"

	largestPoolFile = 256 << 20
	// giveUpAfter is how many files may fail in a row before the host is taken to be down.
	giveUpAfter = 10
)

// A wantedText is an entry of the pool, with its source read.
type wantedText struct {
	labels.Entry
	excerpt
}

// fetchPool gets the texts of entries that dir lacks. It keeps those that
// arrive even if others do not, so a second run asks only for the rest.
func (c client) fetchPool(ctx context.Context, dir string, entries []labels.Entry, out io.Writer) error {
	lacking, err := labels.Lacking(dir, entries)
	if err != nil {
		return err
	}
	licences := map[string]bool{}
	byFile := map[string][]wantedText{}
	for _, entry := range entries {
		w := wantedText{Entry: entry}
		if err := json.Unmarshal(entry.Source, &w.excerpt); err != nil {
			return fmt.Errorf("%s: %w", entry.ID, err)
		}
		licences[fmt.Sprintf("github.com/%s: %s", w.Repo, w.Licence)] = true
		if file := w.Repo + "/raw/" + w.Commit + "/" + w.Path; lacking[entry.ID] {
			byFile[file] = append(byFile[file], w)
		}
	}
	_, _ = fmt.Fprintf(out, "%s\n  credit   in each text's record\n", pool)
	for _, licence := range slices.Sorted(maps.Keys(licences)) {
		_, _ = fmt.Fprintf(out, "  licence  %s\n", licence)
	}
	texts, failure := c.downloadTexts(ctx, byFile)
	if err := labels.AddTexts(dir, texts); err != nil {
		return err
	}
	if failure != nil {
		return fmt.Errorf("%d of %d texts are missing; run this again to ask for just those: %w", len(lacking)-len(texts), len(entries), failure)
	}
	_, _ = fmt.Fprintf(out, "\n%s: %d texts are in %s, of which %d are new\n", pool, len(entries), dir, len(texts))
	return nil
}

// downloadTexts returns those that have their digests, and the first failure.
func (c client) downloadTexts(ctx context.Context, byFile map[string][]wantedText) (texts []labels.Text, failure error) {
	bar := progress.New(c.log, "downloading "+pool, int64(len(byFile)))
	defer bar.Close()
	failures := 0
	for i, name := range slices.Sorted(maps.Keys(byFile)) {
		bar.Set(int64(i), "")
		file, err := c.downloadFile(ctx, name)
		if err != nil {
			if failure, failures = cmp.Or(ctx.Err(), failure, err), failures+1; failures == giveUpAfter || ctx.Err() != nil {
				break
			}
			continue
		}
		failures = 0
		for _, w := range byFile[name] {
			text, err := w.cut(file)
			if err == nil && !w.Is(text) {
				err = errors.New("it is not the text that was labelled")
			}
			if err != nil {
				failure = cmp.Or(failure, fmt.Errorf("%s, from %s: %w", w.ID, name, err))
				continue
			}
			texts = append(texts, labels.Text{Entry: w.Entry, Text: text})
		}
		bar.Set(int64(i+1), "")
	}
	return texts, failure
}

func (c client) downloadFile(ctx context.Context, name string) (file []byte, err error) {
	address := c.host.JoinPath((&url.URL{Path: name}).EscapedPath()) // An article's name may have a % or a ?.
	err = transfer.Retry(ctx, func() error {
		ctx, meter := transfer.Watch(ctx, c.patience, c.silence(), func(int64) {})
		defer meter.Stop()
		return get(ctx, address, func(body io.Reader) (err error) {
			file, err = io.ReadAll(io.LimitReader(io.TeeReader(body, meter), largestPoolFile))
			return err
		})
	})
	return file, err
}
