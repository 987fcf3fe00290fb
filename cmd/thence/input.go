package main

import (
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"thence"
	"thence/internal/files/ingest"
	"thence/internal/files/ingest/charset"
	"thence/internal/read/timex"
)

// addInputFlags declares the flags that say how to read documents.
func addInputFlags(cmd *cobra.Command, opts *ingest.Options) {
	flags := cmd.Flags()
	flags.StringVar(&opts.Date, "date", "", "the `day` or moment at which the text was written, or \"today\"")
	flags.StringVar((*string)(&opts.DateOrder), "date-order", "", "the `order` of a date such as 01/02/2024: dmy or mdy")
	flags.StringVar(&opts.Format, "input-format", "", "the input's `format`, if its name does not tell: "+strings.Join(ingest.Formats(), ", "))
	flags.StringVar(&opts.Encoding, "encoding", "", "the `charset` of text files that are not Unicode, such as windows-1250")
	flags.StringVar(&opts.TextColumn, "text-column", "", "the `header` of a table's text column")
	flags.StringVar(&opts.DateColumn, "date-column", "", "the `header` of a table's column of dates of writing")
	flags.StringVar(&opts.IDColumn, "id-column", "", "the `header` of a table's id column")
	opts.Limits = ingest.DefaultLimits()
	addLimitFlags(cmd, &opts.Limits)
}

// addLimitFlags takes what limits holds as the defaults.
func addLimitFlags(cmd *cobra.Command, limits *ingest.Limits) {
	flags := cmd.Flags()
	flags.Var(&limits.Text, "max-text-size", "the largest text of one document")
	flags.Var(&limits.File, "max-file-size", "the largest file that is one document, once unpacked")
	flags.IntVar(&limits.Nesting, "max-nesting", limits.Nesting, "the deepest nesting of markup or e-mail parts")
	flags.IntVar(&limits.Events, "max-events", limits.Events, "the most events, times or relations given with one document")
}

// checkInputFlags validates the flags, and spells their values as ingest wants.
func checkInputFlags(opts *ingest.Options) error {
	opts.Format, opts.DateOrder = strings.ToLower(opts.Format), timex.DateOrder(strings.ToLower(string(opts.DateOrder)))
	if opts.Format == "tsv" {
		opts.Format = "csv"
	}
	if _, err := charset.Lookup(opts.Encoding); err != nil && opts.Encoding != "" {
		return wrongCall("--encoding: %w", err)
	}
	switch {
	case opts.Format != "" && !slices.Contains(ingest.Formats(), opts.Format):
		return wrongCall("--input-format: unknown format %q: choose from %s", opts.Format, strings.Join(ingest.Formats(), ", "))
	case !slices.Contains([]timex.DateOrder{timex.DetectOrder, timex.DayFirst, timex.MonthFirst}, opts.DateOrder):
		return wrongCall("--date-order must be dmy or mdy, not %q", opts.DateOrder)
	case opts.Limits.Nesting < 1 || opts.Limits.Events < 1:
		return wrongCall("--max-nesting and --max-events must be at least 1")
	case strings.EqualFold(opts.Date, "today"):
		opts.Date = time.Now().Format(time.DateOnly)
	case opts.Date != "":
		var err error
		if opts.Date, err = timex.ParseDate(opts.Date, opts.DateOrder); err != nil {
			return wrongCall("--date: %w", err)
		}
	}
	return nil
}

// newSources reads standard input if no file is named, unless it is a terminal.
func newSources(cmd *cobra.Command, paths []string) (*ingest.Sources, error) {
	if len(paths) == 0 {
		if isTerminal(cmd.InOrStdin()) {
			return nil, wrongCall("name a file or a folder, or - to type the text")
		}
		paths = []string{"-"}
	}
	if i := slices.Index(paths, "-"); i >= 0 && slices.Contains(paths[i+1:], "-") {
		return nil, wrongCall("standard input can be read only once")
	}
	if runtime.GOOS == "windows" {
		paths = expandWildcards(paths)
	}
	return &ingest.Sources{Paths: paths, Stdin: cmd.InOrStdin()}, nil
}

// readOptions are the flags' values, as the library takes them.
func readOptions(in ingest.Options) thence.ReadOptions {
	return thence.ReadOptions{
		Date: in.Date, DateOrder: thence.DateOrder(in.DateOrder), Format: in.Format, Encoding: in.Encoding, Explain: in.Explain,
		TextColumn: in.TextColumn, DateColumn: in.DateColumn, IDColumn: in.IDColumn,
		MaxTextBytes: int64(in.Limits.Text), MaxFileBytes: int64(in.Limits.File), MaxNesting: in.Limits.Nesting, MaxEvents: in.Limits.Events,
	}
}
