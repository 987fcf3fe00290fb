// Package ansi finds a terminal's codes in a text, such as the colours of a log.
package ansi

import (
	"regexp"
	"strings"
	"sync"
)

const escape = '\x1b'

// code matches the sequences of ECMA-48: colours, moves, titles and links.
var code = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|[(-/][0-~]|[78=>cM])`)
})

// Strip returns text without its codes.
func Strip(text string) string {
	if !strings.ContainsRune(text, escape) {
		return text
	}
	return code().ReplaceAllString(text, "")
}

// Blank puts a space for each byte of a code, so that spans stay as they were.
func Blank(text string) string {
	if !strings.ContainsRune(text, escape) {
		return text
	}
	return code().ReplaceAllStringFunc(text, func(found string) string { return strings.Repeat(" ", len(found)) })
}
