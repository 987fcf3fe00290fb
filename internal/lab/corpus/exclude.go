package corpus

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The lists of document ids are built in, so that neither a split nor the
// exclusion list depends on which corpora a user has. Tests hold them to the data.
//
//go:embed lists/*.txt
var lists embed.FS

// listed returns the ids in the named built-in lists.
func listed(names ...string) []string {
	var ids []string
	for _, name := range names {
		data, err := lists.ReadFile("lists/" + name + ".txt")
		if err != nil {
			panic(err) // names come from this package alone
		}
		ids = append(ids, parseList(string(data))...)
	}
	return ids
}

// parseList returns the lines of text that are neither blank nor comments.
func parseList(text string) []string {
	var ids []string
	for line := range strings.Lines(strings.TrimPrefix(text, byteOrderMark)) {
		if id := strings.TrimSpace(line); id != "" && id[0] != '#' {
			ids = append(ids, id)
		}
	}
	return ids
}

const byteOrderMark = "\ufeff"

// Excluded returns the test of whether a document must stay out of training,
// labelled or not, because some benchmark measures on its text. That holds for
//
//   - every dev and test split that Load reads, and so all of E3C,
//   - the test topics of ECB+,
//   - the documents behind the dev set of TORQUE,
//   - the two WikiWars articles that QA-TempEval also uses, and
//   - documents that repeat such text under another id.
//
// None of this needs the corpora to be present. If dataDir holds a file
// excluded.txt, the ids in it, one a line, are excluded as well.
func Excluded(dataDir string) (func(id string) bool, error) {
	own, err := os.ReadFile(filepath.Join(dataDir, "excluded.txt"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("exclusion list: %w", err)
	}
	narratives, err := Load(dataDir, "narratives", Dev)
	if err != nil {
		return nil, err
	}
	ids := setOf(append(parseList(string(own)), listed(
		"tbdense-dev", "tbdense-test", "matres-dev", "platinum", "torque-dev",
		"wikiwars-dev", "wikiwars-test", "qa-tempeval", "tdg-dev", "tdg-test", "meantime-dev", "copies")...))
	for _, doc := range narratives.Documents {
		ids[doc.ID] = true
	}
	prefixes := []string{treebankPrefix("ewt", Dev), treebankPrefix("ewt", Test), treebankPrefix("pud", Test), e3cPrefix}
	for _, topic := range storyLineDev {
		prefixes = append(prefixes, storyLinePrefix+topic+"_")
	}
	for _, topic := range ECBTopics(Test) {
		prefixes = append(prefixes, ecbPrefix+topic+"_", storyLinePrefix+topic+"_")
	}
	return func(id string) bool {
		return ids[id] || slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(id, p) })
	}, nil
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
