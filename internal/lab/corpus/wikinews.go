package corpus

import (
	"encoding/csv"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// WikinewsFiles returns the names of the corpus's files.
func WikinewsFiles() []string { return []string{"wikinews_2019.csv", "wikinews_2020.csv"} }

// readWikinews reads articles without labels, for a teacher. They have no page
// numbers, so an id is the end of the address.
func readWikinews(set *Set, dataDir string) error {
	for _, name := range WikinewsFiles() {
		file := filepath.Join(dataDir, "wikinews", name)
		text, err := readText(file)
		if err != nil {
			return err
		}
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		if len(rows) == 0 || !slices.Equal(rows[0], []string{"url", "date", "title", "text"}) {
			return fmt.Errorf("%s: the first line must be url,date,title,text", file)
		}
		for i, row := range rows[1:] {
			if _, err := time.Parse(time.DateOnly, row[1]); err != nil {
				return fmt.Errorf("%s: article %d: the date %q is not YYYY-MM-DD", file, i+1, row[1])
			}
			set.Documents = append(set.Documents, &Document{ID: "wikinews/" + path.Base(row[0]), Date: row[1], Text: row[3]})
		}
	}
	return nil
}
