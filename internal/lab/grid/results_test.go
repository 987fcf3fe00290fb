package grid

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheCommittedReportsComeFromTheCommittedCells(t *testing.T) {
	data := os.Getenv("THENCE_DATA")
	if data == "" {
		t.Skip("THENCE_DATA names no folder of corpora")
	}
	checkReports(t, data, "../../../results", "mulco/roberta", "mulco/faithful", "mulco/small", "mulco/distance")
	checkReports(t, data, "../../../results/tdn", "tdn/roberta", "tdn/small", "tdn/tbdense")
}

func checkReports(t *testing.T, data, committed string, grids ...string) {
	t.Helper()
	out := t.TempDir()
	must(t, os.CopyFS(filepath.Join(out, "cells"), os.DirFS(filepath.Join(committed, "cells"))))
	for _, name := range grids {
		g, err := Read("../../../recipes/"+name+".toml", nil)
		must(t, err)
		_, err = g.Run(t.Context(), Options{Data: data, Out: out, NoTrain: true})
		must(t, err)
		for _, c := range g.cells {
			if c.result == nil {
				t.Errorf("%s: cell %s has no result", name, c.name)
			}
		}
	}
	made, err := filepath.Glob(filepath.Join(out, "*.*"))
	must(t, err)
	for _, path := range made {
		if diff := cmp.Diff(linesOf(t, filepath.Join(committed, filepath.Base(path))), linesOf(t, path)); diff != "" {
			t.Errorf("%s (-committed +made):\n%s", filepath.Base(path), diff)
		}
	}
}

func linesOf(t *testing.T, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return strings.Split(string(data), "\n")
}
