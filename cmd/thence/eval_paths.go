package main

import (
	"os"
	"path/filepath"

	"thence/internal/model"
)

const builtInName = "built-in"

// modelFolder returns "" for the built-in model's name, unless something on disk has it.
func modelFolder(name string) string {
	if _, err := os.Stat(name); err != nil && name == builtInName {
		return ""
	}
	return name
}

func holdsModel(path string) bool {
	_, manifestErr := os.Stat(filepath.Join(path, model.ManifestFile))
	_, weightsErr := os.Stat(filepath.Join(path, model.WeightsFile))
	return manifestErr == nil || weightsErr == nil
}

// holdsMarks reports whether path has events and times, rather than labels of given pairs.
func holdsMarks(path string) bool { return filepath.Ext(path) == ".jsonl" || isFolder(path) }
