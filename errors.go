package thence

import "strings"

// fieldNames turns the advice of the readers, which the command line shares, from
// flags into the fields of this package. It drops what no field can do.
var fieldNames = strings.NewReplacer(
	"--date-order", "DateOrder",
	"--encoding", "Encoding",
	"--input-format", "Format",
	"--text-column", "TextColumn",
	"--max-text-size", "MaxTextBytes",
	"--max-file-size", "MaxFileBytes",
	" (raise it with --max-nesting)", "",
	" (raise it with --max-events)", "",
)

type rewordedError struct{ cause error }

func (e rewordedError) Error() string { return fieldNames.Replace(e.cause.Error()) }
func (e rewordedError) Unwrap() error { return e.cause }

// inGoTerms returns err, with fields in place of any flags that it names.
func inGoTerms(err error) error {
	if err == nil || fieldNames.Replace(err.Error()) == err.Error() {
		return err
	}
	return rewordedError{err}
}
