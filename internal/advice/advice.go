// Package advice rewords errors that name a flag of the command line for Go programs.
package advice

import "strings"

// fieldNames gives the field of package thence for each flag.
var fieldNames = strings.NewReplacer(
	"--date-order", "DateOrder",
	"--encoding", "Encoding",
	"--input-format", "Format",
	"--text-column", "TextColumn",
	"--max-text-size", "MaxTextBytes",
	"--max-file-size", "MaxFileBytes",
	"--max-nesting", "MaxNesting",
	"--max-events", "MaxEvents",
)

type rewordedError struct{ cause error }

func (e rewordedError) Error() string { return fieldNames.Replace(e.cause.Error()) }
func (e rewordedError) Unwrap() error { return e.cause }

// InFields returns err, with fields in place of any flags that it names.
func InFields(err error) error {
	if err == nil || fieldNames.Replace(err.Error()) == err.Error() {
		return err
	}
	return rewordedError{err}
}

// InFlags undoes InFields.
func InFlags(err error) error {
	if reworded, ok := err.(rewordedError); ok {
		return reworded.cause
	}
	return err
}
