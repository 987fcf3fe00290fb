// Notices prints the licences of all that is compiled into Thence, for archives and wheels:
//
//	go run ./internal/lab/notices > THIRD_PARTY_NOTICES.txt
package main

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The module go-pdfium holds PDFium as WebAssembly, but none of its licences.
// These are as pypdfium2 5.16.1 collects them for builds without V8 and XFA.
//
//go:embed pdfium
var pdfium embed.FS

const preface = `Thence includes the software below, under these terms. The model card gives those of the model's sources.

This software is based in part on the work of the Independent JPEG Group, and in part
on the work of the FreeType Team (https://freetype.org).
`

var noticeName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|copyright|notice|patents)([-_][-\w]+)?(\.md|\.txt|\.rst)?$`)

func main() {
	if err := write(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func write(w io.Writer) error {
	files, err := moduleNotices()
	if err != nil {
		return err
	}
	text := preface
	section := func(title string, data []byte) {
		text += fmt.Sprintf("\n%s\n%s\n\n%s\n", strings.Repeat("=", 80), title, strings.Trim(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"))
	}
	for _, title := range slices.Sorted(maps.Keys(files)) {
		data, err := os.ReadFile(files[title])
		if err != nil {
			return err
		}
		section(title, data)
	}
	names, _ := fs.Glob(pdfium, "pdfium/*") // What is embedded can be read.
	for _, name := range names {
		data, _ := pdfium.ReadFile(name)
		section("PDFium: "+strings.TrimSuffix(filepath.Base(name), ".txt"), data)
	}
	_, err = io.WriteString(w, text)
	return err
}

// moduleNotices returns, by title, the files that lie beside or above any package that the program has on any system.
func moduleNotices() (map[string]string, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{else}}Go|{{.Root}}|{{.Root}}{{end}}`
	files := map[string]string{}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			list := exec.Command("go", "list", "-deps", "-tags", "cuda", "-f", format, "thence/cmd/thence")
			list.Env, list.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
			out, err := list.Output()
			if err != nil {
				return nil, err
			}
			for _, line := range slices.Compact(strings.Split(strings.TrimSpace(string(out)), "\n")) {
				if parts := strings.Split(line, "|"); len(parts) == 3 && !collect(files, parts[0], parts[1], parts[2]) {
					return nil, fmt.Errorf("%s has no licence file in %s", parts[0], parts[1])
				}
			}
		}
	}
	return files, nil
}

// collect adds the notices from a package's folder up to its module's, and reports whether there are any.
func collect(files map[string]string, module, root, dir string) (found bool) {
	for ; len(dir) >= len(root); dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir) // If none is found, the caller says so.
		for _, entry := range entries {
			if path := filepath.Join(dir, entry.Name()); !entry.IsDir() && noticeName.MatchString(entry.Name()) {
				files[module+": "+filepath.ToSlash(path[len(root)+1:])], found = path, true
			}
		}
	}
	// Some systems move Go's licence elsewhere. The modules of golang.org/x have the same one.
	return found || module == "Go"
}
