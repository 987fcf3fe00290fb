// Package fetch downloads corpora from their repositories on GitHub, at pinned
// commits, into the layout that packages corpus and labels read.
//
// It honours THENCE_DATA_MIRROR, an address to use in place of
// https://github.com, and the usual proxy variables.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"thence/internal/lab/labels"
)

// Names returns the corpora that can be fetched, sorted.
func Names() []string {
	names := []string{pool}
	for _, s := range sources() {
		names = append(names, s.name)
	}
	slices.Sort(names)
	return names
}

// Corpora makes sure that dir holds the named corpora and those that they need.
// The credit and licence of each go to out, and progress to log, which may be
// nil. One that fails does not stop the others, and the errors are joined.
func Corpora(ctx context.Context, dir string, names []string, out, log io.Writer) error {
	wanted, err := choose(sources(), slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == pool }))
	if err != nil {
		return err
	}
	host, err := url.Parse(cmp.Or(os.Getenv("THENCE_DATA_MIRROR"), "https://github.com"))
	if err != nil || host.Host == "" {
		return errors.New("THENCE_DATA_MIRROR is not an address such as https://github.com")
	}
	c := client{host, time.Minute, log}
	failures := c.fetch(ctx, dir, wanted, out)
	if !slices.Contains(names, pool) || ctx.Err() != nil {
		return failures
	}
	entries, err := labels.Entries()
	if err == nil {
		err = c.fetchPool(ctx, dir, entries, out)
	}
	if err != nil {
		return cmp.Or(ctx.Err(), errors.Join(failures, fmt.Errorf("corpus %s: %w", pool, err)))
	}
	return failures
}

// choose returns the named sources, each once and after the one that it needs.
func choose(all []source, names []string) ([]source, error) {
	var chosen []source
	for _, name := range names {
		i := slices.IndexFunc(all, named(name))
		if i < 0 {
			return nil, fmt.Errorf("no corpus %q to fetch: choose from %s", name, strings.Join(Names(), ", "))
		}
		for _, name := range []string{all[i].needs, name} {
			if name != "" && !slices.ContainsFunc(chosen, named(name)) {
				chosen = append(chosen, all[slices.IndexFunc(all, named(name))])
			}
		}
	}
	return chosen, nil
}

func named(name string) func(source) bool {
	return func(s source) bool { return s.name == name }
}

func (c client) fetch(ctx context.Context, dir string, wanted []source, out io.Writer) error {
	// A corpus is no less fetched because nobody reads about it.
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format+"\n", args...) }
	var errs []error
	note := func(s source, status string, err error) {
		if err != nil {
			errs = append(errs, fmt.Errorf("corpus %s: %w", s.name, err))
		} else {
			say("%s: %s %s (%s)", s.name, status, dir, megabytes(s.pin.bytes))
		}
	}
	for _, s := range wanted {
		say("%s\n  credit   %s\n  licence  %s\n  source   github.com/%s at %s\n", s.name, s.credit, s.licence, s.repo, s.commit)
	}
	var missing []source
	for _, s := range wanted {
		if present, err := s.present(dir); err == nil && present.pin() != s.pin {
			missing = append(missing, s)
		} else {
			note(s, "already in", err)
		}
	}
	if len(missing) == 0 {
		return errors.Join(errs...)
	}
	root, err := makeRoot(dir)
	if err != nil {
		return errors.Join(append(errs, err)...)
	}
	defer func() { _ = root.Close() }()
	for _, deliveries := range byDownload(missing) {
		err := c.download(ctx, deliveries)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for _, d := range deliveries {
			if err != nil {
				note(d.source, "", err)
			} else {
				note(d.source, "fetched into", d.store(root))
			}
		}
	}
	return errors.Join(errs...)
}

func makeRoot(dir string) (*os.Root, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return os.OpenRoot(dir)
}

// byDownload groups the sources that one download serves.
func byDownload(sources []source) [][]*delivery {
	var groups [][]*delivery
	for _, s := range sources {
		i := slices.IndexFunc(groups, func(g []*delivery) bool {
			return s.needsArchive() && g[0].needsArchive() && g[0].repo == s.repo && g[0].commit == s.commit
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], &delivery{source: s, files: files{}})
	}
	return groups
}

// store checks a delivery against its pin, and only then writes it.
func (d *delivery) store(root *os.Root) error {
	switch got := d.files.pin(); {
	case got.files != d.pin.files:
		return fmt.Errorf("the download holds %d of its files, not %d; nothing was written", got.files, d.pin.files)
	case got != d.pin:
		return fmt.Errorf("the download has the digest %s, not the pinned %s; nothing was written", got.digest, d.pin.digest)
	}
	present, err := d.present(root.Name())
	if err != nil {
		return err
	}
	return install(root, d.files, present)
}
