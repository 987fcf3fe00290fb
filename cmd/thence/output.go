package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"thence"
	"thence/internal/files/atomicfile"
	"thence/internal/files/export"
	"thence/internal/serve/batch"
)

// outputFlags say where results go and how they are written.
type outputFlags struct {
	format, path  string
	merge, resume bool
}

func (o *outputFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVarP(&o.format, "format", "f", "", "the output's `format`: "+strings.Join(export.Formats(), ", ")+" (default: by the extension of --out, else text)")
	flags.StringVarP(&o.path, "out", "o", "", "write to this `path`; a folder, or a path that ends in /, gets a file for each document")
	flags.BoolVar(&o.merge, "merge", false, "give one chronology across all documents")
	flags.BoolVar(&o.resume, "resume", false, "go on with a run to --out that was stopped")
}

func (o *outputFlags) toStdout() bool {
	return o.path == "" || o.path == "-" || o.path == "/dev/stdout"
}

func (o *outputFlags) toFolder() bool {
	return !o.toStdout() && (os.IsPathSeparator(o.path[len(o.path)-1]) || isFolder(o.path))
}

// check validates the flags and returns the format that they ask for.
func (o *outputFlags) check() (export.Format, error) {
	switch {
	case o.resume && o.toStdout():
		return export.Format{}, wrongCall("--resume needs --out")
	case o.merge && o.toFolder():
		return export.Format{}, wrongCall("--merge gives one chronology, so --out must be a file, not a folder")
	case !o.toStdout() && !o.toFolder() && !isFolder(filepath.Dir(o.path)):
		return export.Format{}, fmt.Errorf("%s: there is no folder %s", o.path, filepath.Dir(o.path))
	}
	format, err := o.chooseFormat()
	if err == nil {
		_, err = thence.NewWriter(io.Discard, thence.WriteOptions{Format: format.Name, Merge: o.merge})
	}
	if err != nil {
		return export.Format{}, wrongCall("%w", err)
	}
	return format, nil
}

func (o *outputFlags) chooseFormat() (export.Format, error) {
	ext := filepath.Ext(o.path)
	if o.format == "" && (ext == "" || o.toFolder()) {
		return export.Lookup(export.Formats()[0])
	}
	if o.format != "" {
		ext = "." + o.format // so that md serves for markdown
	}
	if format, err := export.Lookup(ext[1:]); err == nil {
		return format, nil
	}
	for _, name := range export.Formats() {
		if format, _ := export.Lookup(name); strings.EqualFold(format.Ext, ext) {
			return format, nil
		}
	}
	if o.format != "" {
		return export.Lookup(o.format)
	}
	return export.Format{}, fmt.Errorf("no format has the extension %s: give --format, one of %s", ext, strings.Join(export.Formats(), ", "))
}

// run sends the job's results to where the flags say.
func (o *outputFlags) run(ctx context.Context, out batch.Output, job batch.Job, stdout io.Writer) error {
	info, err := os.Stat(o.path)
	switch {
	case o.toStdout() && out.Format.Binary && isTerminal(stdout):
		return wrongCall("format %s is not for a terminal: give a file, as in --out case%s", out.Format.Name, out.Format.Ext)
	case o.toStdout():
		out.Options.Width = terminalWidth(stdout)
		return out.ToWriter(ctx, job, stdout)
	case o.toFolder():
		return out.ToFolder(ctx, job, o.path)
	case err == nil && !info.Mode().IsRegular():
		// A pipe or a device has no place beside it for a journal.
		return atomicfile.Write(o.path, func(w io.Writer) error { return out.ToWriter(ctx, job, w) })
	}
	return out.ToFile(ctx, job, o.path)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
