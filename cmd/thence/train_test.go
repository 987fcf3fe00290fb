package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestTrainScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/train",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			// The tiny recipe finds its encoder at ../../model/encoder/testdata/bert.
			env.Cd = filepath.Join(env.WorkDir, "lab", "train")
			return errors.Join(
				os.CopyFS(env.Cd, os.DirFS("../../internal/lab/train/testdata")),
				os.CopyFS(filepath.Join(env.Cd, "own"), os.DirFS("../../examples/own-corpus")),
				os.CopyFS(filepath.Join(env.WorkDir, "model/encoder/testdata/bert"), os.DirFS("../../internal/model/encoder/testdata/bert")),
			)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": await},
	})
}

// await waits, for "await FILE", until the file exists.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
	}
	ts.Fatalf("%s did not appear", args[0])
}
