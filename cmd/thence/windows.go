package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode"
)

// isClosedPipe reports whether err says, on the given system, that the reader of an output has left.
func isClosedPipe(system string, err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // Windows' ERROR_BROKEN_PIPE and ERROR_NO_DATA
	return errors.Is(err, syscall.EPIPE) || system == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

// expandWildcards does for * and ? what Windows' shells leave to a program.
// A pattern that matches nothing stays, to be reported as a missing file.
func expandWildcards(paths []string) (expanded []string) {
	for _, path := range paths {
		var matches []string
		if volume := filepath.VolumeName(path); strings.ContainsAny(path[len(volume):], "*?") {
			matches, _ = filepath.Glob(volume + windowsPattern(path[len(volume):])) // The pattern is well formed.
			matches = slices.DeleteFunc(matches, func(match string) bool {
				name := filepath.Base(match) // As in a folder, hidden files and Word's locks are left out.
				return name[0] != filepath.Base(path)[0] && (name[0] == '.' || strings.HasPrefix(name, "~$"))
			})
		}
		if len(matches) == 0 {
			matches = []string{path}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// windowsPattern spells a path for Glob so that brackets are no class, and case is ignored.
func windowsPattern(path string) string {
	parts := strings.Split(filepath.ToSlash(path), "/")
	for i, part := range parts {
		if !strings.ContainsAny(part, "*?[") {
			continue
		}
		parts[i] = ""
		for _, r := range part {
			if r == '[' || unicode.IsLetter(r) {
				parts[i] += string([]rune{'[', unicode.ToLower(r), unicode.ToUpper(r), ']'})
			} else {
				parts[i] += string(r)
			}
		}
	}
	return filepath.FromSlash(strings.Join(parts, "/"))
}
