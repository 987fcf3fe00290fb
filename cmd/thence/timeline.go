package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"thence"
	"thence/internal/advice"
	"thence/internal/files/export"
	"thence/internal/files/ingest"
	"thence/internal/model/builtin"
	"thence/internal/serve/batch"
)

type timelineFlags struct {
	input    ingest.Options
	output   outputFlags
	filter   filterFlags
	analysis analysisFlags
	pins     string
	jobs     int
	quiet    bool
	ask      *askFlags // set if the command is ask
}

func newTimelineCommand() *cobra.Command {
	var t timelineFlags
	cmd := &cobra.Command{
		Use:   "timeline [FILE|DIR|-]...",
		Short: "Say what happened, when, and in what order",
		Long: `Say what happened, when, and in what order.

Reads plain text, Markdown, HTML, e-mail, DOCX, PDF, TimeML, brat, CSV, TSV and
JSONL, gzipped or not, from files, folders or standard input.

Dates such as "last Wednesday" need the day on which the text was written. It is
the first of: a record's own date, --date, the file's metadata, a dateline.`,
		Example: `  thence timeline report.txt --date 2024-09-12
  thence timeline case-file/ --merge --out chronology.csv
  thence timeline case-file/ --merge --about Kowalska --from 2023-02 --explain
  thence timeline news.jsonl.gz --out timelines.jsonl --resume`,
		RunE: t.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	t.output.add(cmd)
	t.filter.add(cmd)
	flags.BoolVar(&t.input.Explain, "explain", false, "say why each event is where it is")
	flags.StringVar(&t.pins, "pins", "", "a JSON `file` of corrections to obey, such as [{\"event\": {\"quote\": \"fire\"}, \"date\": \"2024-07\"}]")
	t.addBatchFlags(cmd)
	return cmd
}

// addBatchFlags declares the flags that ask has too.
func (t *timelineFlags) addBatchFlags(cmd *cobra.Command) {
	cmd.Flags().IntVarP(&t.jobs, "jobs", "j", 0, "how many documents to work on at once (default: one for each core)")
	cmd.Flags().BoolVar(&t.quiet, "quiet", false, "show no progress and no warnings")
	addInputFlags(cmd, &t.input)
	t.analysis.add(cmd)
}

func (t *timelineFlags) run(cmd *cobra.Command, paths []string) error {
	if t.jobs < 0 || t.jobs > 4096 {
		return wrongCall("--jobs must be from 1 to 4096, or 0 for one for each core")
	}
	if err := checkInputFlags(&t.input); err != nil {
		return err
	}
	if err := t.analysis.check(); err != nil {
		return err
	}
	format, err := t.output.check()
	if err != nil {
		return err
	}
	if len(paths) == 1 && ingest.IsCase(paths[0]) && format.Merges && !t.output.toFolder() && t.ask == nil {
		t.output.merge = true
	}
	t.input.Explain = t.input.Explain || format.Explains
	view, narrows, err := t.filter.check(t.input.DateOrder)
	if err != nil {
		return err
	}
	pins, err := t.readPins()
	if err != nil {
		return err
	}
	sources, err := newSources(cmd, paths)
	if err != nil {
		return err
	}
	guard := batch.NewGuard(sources)
	if stdout, ok := cmd.OutOrStdout().(*os.File); ok && t.output.toStdout() {
		if sources.Output, err = stdout.Stat(); err == nil && guard.IsInput(sources.Output) {
			return errors.New("standard output is redirected to one of the inputs")
		}
	}
	status := newStatus(cmd.ErrOrStderr(), sources, t.quiet)
	status.scrolls = t.output.toStdout() && !t.output.merge && isTerminal(cmd.OutOrStdout())
	if err := status.survey(); err != nil {
		return err
	}
	if narrows && format.Whole && !t.output.merge {
		status.warn("format %s holds every event, so --key, --about, --from and --to change nothing", format.Name)
	}
	model, err := thence.Load(t.analysis.model)
	if err != nil {
		return err
	}
	job, many, err := t.newJob(cmd.Context(), model, sources, pins, format)
	if err != nil {
		return err
	}
	job.Watch = status.watch
	settings, err := t.settings(pins)
	if err != nil {
		return err
	}
	options := thence.WriteOptions{View: view, Merge: t.output.merge, Model: model, Many: many, Omitted: status.note}
	err = t.output.run(cmd.Context(), batch.Output{
		Format:   format,
		Options:  t.ask.options(cmd.Context(), options),
		Guard:    guard,
		Settings: settings,
		Resume:   t.output.resume,
		Observe:  status.observe,
	}, job, cmd.OutOrStdout())
	if err == nil && !t.output.resume {
		for _, name := range pins.Unused() {
			status.warn("%s: no document called %q was read, so its pins were not used", t.pins, name)
		}
	}
	return status.finish(err)
}

// newJob also reports whether the output is to be laid out for many documents.
func (t *timelineFlags) newJob(ctx context.Context, model *thence.Model, sources *ingest.Sources, pins *thence.PinFile, format export.Format) (job batch.Job, many bool, err error) {
	opts := readOptions(t.input)
	opts.Pins, opts.Questions, opts.Stdin, opts.Except = pins, t.ask != nil && !t.output.merge, sources.Stdin, sources.Output
	inputs, err := thence.Find(ctx, opts, sources.Paths...)
	if err != nil {
		return job, false, cmp.Or(context.Cause(ctx), wrongCall("%w", advice.InFlags(err)))
	}
	if job = (batch.Job{Inputs: inputs, Analyse: t.analysis.analyser(model), Workers: t.jobs}); t.ask != nil {
		job = t.ask.newBatch(model, inputs)
	}
	// JSONL looks the same either way, and its reader may be waiting for each line.
	if t.output.toFolder() || format.Name == "jsonl" {
		return job, true, nil
	}
	if job.Inputs, many, err = ingest.LookAhead(ctx, job.Inputs); err != nil {
		return job, false, err
	}
	if many && !format.Many && !t.output.merge {
		orMerge := ""
		if format.Merges {
			orMerge = ", or --merge"
		}
		return job, false, wrongCall("format %s holds one document a file: give a folder, as in --out results/%s", format.Name, orMerge)
	}
	return job, many || format.Many && slices.ContainsFunc(sources.Paths, isFolder), nil
}

// settings spells all that a result depends on, so that --resume cannot mix
// results made in different ways.
func (t *timelineFlags) settings(pins *thence.PinFile) (string, error) {
	in := t.input
	model, err := builtin.Stamp(t.analysis.model)
	settings := []string{"version " + version(), "model " + model, fmt.Sprintf("limits %v %d", in.Limits, t.analysis.sentenceWords)}
	for _, flag := range [][2]string{
		{"--date", in.Date}, {"--date-order", string(in.DateOrder)}, {"--style", t.analysis.style}, {"--input-format", in.Format},
		{"--text-column", in.TextColumn}, {"--date-column", in.DateColumn}, {"--id-column", in.IDColumn}, {"--pins", pins.Digest()},
		{"--about", t.filter.stamp()}, {"--question", t.ask.stamp()}, {"--zone", t.analysis.zone}, {"--encoding", in.Encoding},
	} {
		if flag[1] != "" {
			settings = append(settings, flag[0]+" "+flag[1])
		}
	}
	if in.Explain {
		settings = append(settings, "--explain")
	}
	return strings.Join(settings, ", "), err
}
