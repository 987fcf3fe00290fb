// Thence reads English text and says what happened, when, and in what order.
//
// Run "thence --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"thence/internal/files/export"
)

const (
	exitOK        = 0
	exitFailure   = 1
	exitWrongCall = 2
)

func main() {
	// A closed pipe then comes as an error from Write, and deferred work is done.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(run(interruptible(), newRootCommand()))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:     "thence",
		Short:   "Thence reads English text and says what happened, when, and in what order.",
		Example: "  thence timeline report.txt --date 2024-09-12",
		Version: version(),

		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newTimelineCommand(), newAskCommand(), newServeCommand(), newTrainCommand(), newCalibrateCommand(), newEvalCommand(), newGridCommand(), newDataCommand())

	root.AddCommand(newMCPCommand(), newWorkerCommand(), newVersionCommand())
	root.SetVersionTemplate(versionTemplate)
	addCompletion(root)
	return root
}

var errInterrupted = errors.New("interrupted")

// interruptible returns a context that Ctrl-C or SIGTERM ends. A second signal
// ends the process at once.
func interruptible() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		signal.Stop(signals)
		cancel(errInterrupted)
	}()
	return ctx
}

// A wrongCallError is a fault in the command line, not in the work.
type wrongCallError struct{ error }

// wrongCall is like fmt.Errorf, for an error that gives exit status 2.
func wrongCall(format string, args ...any) error {
	return wrongCallError{fmt.Errorf(format, args...)}
}

// errReported fails a command that has already said why.
var errReported = errors.New("already reported")

// run executes a command, prints its error if any, and returns the exit status.
func run(ctx context.Context, root *cobra.Command) int {
	started := false
	onStart(root, func() { started = true })
	cmd, err := root.ExecuteContextC(ctx)
	_, wrong := errors.AsType[wrongCallError](err)
	switch {
	case err == nil, isClosedPipe(runtime.GOOS, err): // The reader has all that it wants.
		return exitOK
	case wrong || !started: // Before a command starts, only the call can be at fault.
		report(root.ErrOrStderr(), "%v (see '%s --help')", err, cmd.CommandPath())
		return exitWrongCall
	case err == context.Canceled:
		report(root.ErrOrStderr(), "%v", context.Cause(ctx))
	case !errors.Is(err, errReported):
		report(root.ErrOrStderr(), "%v", err)
	}
	return exitFailure
}

// onStart makes every command under cmd call notify before it does its work.
func onStart(cmd *cobra.Command, notify func()) {
	if work := cmd.RunE; work != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			notify()
			return work(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		onStart(sub, notify)
	}
}

// report prints one line, with no control sequence from a file's name or text.
func report(stderr io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintln(stderr, "thence:", export.Plain(fmt.Sprintf(format, args...))) // There is nowhere else to say it.
}
