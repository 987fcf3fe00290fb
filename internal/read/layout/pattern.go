package layout

import (
	"regexp"
	"sync"
)

// pattern compiles an expression when it is first needed, which keeps the start quick.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
