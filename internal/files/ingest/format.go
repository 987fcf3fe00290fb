package ingest

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"thence/internal/files/ingest/ocr"
)

// Formats returns the names that Options.Format takes.
func Formats() []string {
	return []string{"text", "markdown", "html", "eml", "mbox", "slack", "docx", "pdf", "image", "timeml", "brat", "jsonl", "json", "csv", "xlsx"}
}

// extension returns the lower-case extension of path, looking past ".gz" and the
// number of a rotated log, as in "app.log.2.gz".
func extension(path string) string {
	path = strings.TrimSuffix(strings.ToLower(path), ".gz")
	if strings.HasSuffix(strings.TrimRight(path, "0123456789.-_"), ".log") {
		return ".log"
	}
	return strings.TrimSuffix(filepath.Ext(path), ".")
}

// formatByName returns the format that a file's name promises, or "".
func formatByName(path string) string {
	switch extension(path) {
	case ".txt", ".text", ".log":
		return "text"
	case ".md", ".markdown", ".mdown":
		return "markdown"
	case ".html", ".htm", ".xhtml":
		return "html"
	case ".eml", ".mht", ".mhtml":
		return "eml"
	case ".mbox", ".mbx":
		return "mbox"
	case ".xlsx", ".xlsm":
		return "xlsx"
	case ".docx", ".docm":
		return "docx"
	case ".pdf":
		return "pdf"
	case ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".gif", ".bmp", ".webp":
		return "image"
	case ".tml", ".timeml", ".xml":
		return "timeml"
	case ".ann":
		return "brat"
	case ".jsonl", ".ndjson":
		return "jsonl"
	case ".json":
		return "json"
	case ".csv", ".tsv", ".tab":
		return "csv"
	}
	return ""
}

// refusalByName says how to convert a kind of document that we cannot read.
func refusalByName(path string) error {
	switch ext := extension(path); ext {
	case ".doc", ".odt", ".rtf", ".pages", ".epub", ".ppt", ".pptx", ".odp":
		return fmt.Errorf("%s files cannot be read: save it as DOCX, PDF or plain text", ext)
	case ".xls", ".ods", ".numbers":
		return fmt.Errorf("%s files cannot be read: save the sheet as XLSX or CSV", ext)
	case ".msg", ".pst":
		return fmt.Errorf("%s files cannot be read: save the mail as .eml or .mbox", ext)
	}
	return nil
}

// IsCase reports whether a file is a case that the page has saved. It holds
// records with their pins, which make one chronology.
func IsCase(path string) bool { return extension(path) == ".thence" }

// IsDocumentName reports whether a file in a folder is worth opening.
func IsDocumentName(path string) bool {
	if formatByName(path) == "image" {
		return ocr.Available()
	}
	return extension(path) == "" || formatByName(path) != "" || refusalByName(path) != nil
}

const (
	gzipMagic = "\x1f\x8b\x08"
	zipMagic  = "PK\x03\x04"
	pdfMagic  = "%PDF-"
)

// refusalByContent names a kind of file that we know and cannot read.
func refusalByContent(head []byte) error {
	starts := func(s string) bool { return bytes.HasPrefix(head, []byte(s)) }
	switch {
	case starts("\xd0\xcf\x11\xe0"):
		return errors.New("this is a binary file, an old or password-protected Office document: save it as DOCX with no password")
	case starts(`{\rtf`):
		return errors.New("this is an RTF file: save it as DOCX or plain text")
	case starts("BZh9"), starts("\xfd7zXZ"), starts("\x28\xb5\x2f\xfd"), starts("7z\xbc\xaf"), starts("Rar!\x1a"),
		len(head) > 262 && string(head[257:262]) == "ustar":
		return errors.New("this is a binary file, an archive: unpack it first")
	}
	return nil
}

type signature struct {
	format  string
	pattern *regexp.Regexp
}

var signatures = sync.OnceValue(func() []signature {
	const prolog = `(?is)^\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)*`
	const header = `(?:[\w-]+:.*\n(?:[ \t].*\n)*)*`
	return []signature{
		{"jsonl", regexp.MustCompile(`^\s*(\[\s*)?\{\s*"[^"\n]*"\s*:`)},
		{"html", regexp.MustCompile(prolog + `<(!doctype\s+html|html|head|body)\b`)},
		{"timeml", regexp.MustCompile(prolog + `(<!doctype\s+|<)timeml\b`)},
		{"mbox", regexp.MustCompile(`^\s*From \S+ .*\d\d:\d\d.*\r?\n[\w-]+:`)},
		{"eml", regexp.MustCompile(`(?i)^` + header + `(mime-version:|message-id:|return-path:|from:.*@.*\n` + header + `date:)`)},
	}
})

// formatByContent recognises a file whose name says nothing.
func formatByContent(head []byte) string {
	head = bytes.TrimPrefix(head, []byte(byteOrderMark))
	for _, s := range signatures() {
		if s.pattern.Match(head) {
			return s.format
		}
	}
	return "text"
}
