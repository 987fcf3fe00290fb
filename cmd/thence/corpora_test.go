package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestCorporaScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/corpora",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			mirror := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(env.WorkDir, "mirror"))))
			env.Defer(mirror.Close)
			env.Setenv("THENCE_DATA_MIRROR", mirror.URL)
			return os.CopyFS(filepath.Join(env.WorkDir, "copy"), os.DirFS("../../internal/model/builtin/files"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}
