package thence_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// mayImport gives, for each part of the project, the parts that it may import
// besides itself and the shared ones. docs/architecture.md draws it.
var mayImport = map[string][]string{
	"document":         nil,
	"schema":           nil,
	"calendar":         nil,
	"advice":           nil,
	"progress":         nil,
	"ansi":             nil,
	"files/atomicfile": nil,
	"nn":               nil,
	"english":          nil,
	"read":             {"english"},
	"read/happening":   {"english", "read", "nn", "model/chronicle"},
	"solve":            {"english", "read"},
	"solve/chronology": {"english", "read", "nn", "model"},
	"model":            {"english", "nn", "solve/calibration"},
	"ask":              {"english", "read", "solve", "model/form", "model/match"},
	"pipeline":         {"english", "read", "solve", "nn", "model", "ask"},
	"page":             {"solve"},
	"files":            {"english", "read"},
	"files/ingest":     {"english", "read", "files/timeml"},
	"files/export":     {"english", "read", "files/timeml", "solve", "model", "page"},
	"thence":           {"english", "read", "solve", "model", "ask", "pipeline", "files"},
	"serve":            {"english", "read", "solve", "ask", "files", "page", "thence"},
	"lab":              {"english", "read", "solve", "nn", "model", "ask", "pipeline", "files", "thence"},
}

var shared = []string{"document", "schema", "advice", "ansi", "calendar", "progress", "files/atomicfile"}

func TestImportsPointOneWay(t *testing.T) {
	err := filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		file = filepath.ToSlash(file)
		isChecked := !strings.Contains(file, "/") || isWithin(file, "document") || isWithin(file, "internal")
		if err != nil || entry.IsDir() || !isChecked || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		from := partOf(shortName(path.Join("thence", path.Dir(file))))
		if from == "" {
			t.Errorf("%s is in no part of the architecture", file)
		}
		allowed := slices.Concat(mayImport[from], shared, []string{from})
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if isWithin(imported, "thence") && !slices.ContainsFunc(allowed, func(part string) bool { return isWithin(shortName(imported), part) }) {
				t.Errorf("%s imports %s, which %s may not", file, imported, from)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func shortName(pkg string) string {
	return strings.TrimPrefix(strings.TrimPrefix(pkg, "thence/"), "internal/")
}

// partOf returns the narrowest part that holds a package.
func partOf(pkg string) (found string) {
	for part := range mayImport {
		if isWithin(pkg, part) && len(part) > len(found) {
			found = part
		}
	}
	return found
}

func isWithin(name, folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }
