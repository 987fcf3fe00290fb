package corpus

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
)

// PartialNote goes beside every score of a model that learned from a Partial set.
const PartialNote = "trained on a partial copy of TORQUE, with the answers to only 47% of its training questions"

// AddUnanswered adds to TORQUE's documents the questions that its list of
// contrast groups has and they lack. Each joins its group, and has no Gold.
func AddUnanswered(dataDir string, documents []*Document) error {
	path := filepath.Join(dataDir, TORQUE, "question_clustering.json")
	text, err := readText(path)
	if err != nil {
		return fmt.Errorf("the questions without answers: %w (run '%s')", err, fetchCommand(TORQUE, dataDir))
	}
	var groups map[string]members[[]string]
	if err := json.Unmarshal([]byte(text), &groups); err != nil {
		return fmt.Errorf("%s: %w", path, jsonError(err))
	}
	for _, d := range documents {
		for i := range d.Passages {
			for _, group := range groups[d.Passages[i].ID] {
				d.Passages[i].complete(group.value)
			}
		}
	}
	return nil
}

// complete adds the missing questions of a group to the bundle that has others of it.
func (p *Passage) complete(group []string) {
	var missing Bundle
	home, count := -1, len(slices.Concat(p.Bundles...))
	for _, text := range group {
		text = cmp.Or(laterWording[text], text)
		has := func(b Bundle) bool { return slices.ContainsFunc(b, func(q Question) bool { return q.Text == text }) }
		if i := slices.IndexFunc(p.Bundles, has); i >= 0 {
			home = i
		} else if !has(missing) {
			missing = append(missing, Question{ID: fmt.Sprintf("%s_%d", p.ID, count+len(missing)), Text: text})
		}
	}
	if home >= 0 {
		p.Bundles[home] = append(p.Bundles[home], missing...)
	} else if missing != nil {
		p.Bundles = append(p.Bundles, missing)
	}
}
