package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"thence/internal/files/timeml"
)

// A Query asks whether a link holds.
type Query struct {
	timeml.Link
	Holds bool
}

// QATempEvalFolders returns the folder of each of that corpus's domains.
func QATempEvalFolders() []string {
	return []string{"qa-tempeval-test-blogs/eval-questions", "qa-tempeval-test-news/eval-questions", "qa-tempeval-test-wikipedia/eval-questions"}
}

// readQATempEval reads the texts, in which only what is asked about is marked, and their questions.
func readQATempEval(set *Set, dataDir string) error {
	for _, folder := range QATempEvalFolders() {
		folder = filepath.Join("qa-tempeval", folder)
		paths, err := articlePaths(dataDir, nil, filepath.Join(folder, "question-events"))
		if err != nil {
			return err
		}
		articles := map[string]*article{}
		for _, path := range paths {
			a, err := readArticle(path)
			if err != nil {
				return err
			}
			a.HasEvents, a.HasTimes = false, false
			articles[filepath.Base(path)], set.Documents = a, append(set.Documents, a.Document)
		}
		path := filepath.Join(dataDir, folder, "question-set-old.txt")
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		for i, line := range strings.Split(string(data), "\n") {
			if line = strings.TrimSpace(line); line == "" {
				continue
			}
			if reason := addQuery(articles, strings.Split(line, "|")); reason != "" {
				set.skip(path, i+1, reason)
			}
		}
	}
	return nil
}

// addQuery takes a row such as "1|a.tml|IS e2 BEFORE e3|Was it?|yes", or says why it cannot.
func addQuery(articles map[string]*article, row []string) (reason string) {
	if len(row) != 5 || !slices.Contains([]string{"yes", "no"}, row[4]) {
		return "not five fields that end in yes or no"
	}
	a, words := articles[row[1]], strings.Fields(row[2])
	switch {
	case a == nil:
		return fmt.Sprintf("there is no text %q", row[1])
	case len(words) != 4 || words[0] != "IS" || foldTLINK(words[2]) == "":
		return fmt.Sprintf("%q is no query such as IS e2 BEFORE e3", row[2])
	case !a.nodes[words[1]] || !a.nodes[words[3]]:
		return fmt.Sprintf("the text of %s lacks %s or %s", a.ID, words[1], words[3])
	}
	a.Queries = append(a.Queries, Query{timeml.Link{From: words[1], To: words[3], Type: words[2]}, row[4] == "yes"})
	return ""
}
