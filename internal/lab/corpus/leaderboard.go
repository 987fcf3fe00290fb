package corpus

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"thence/document"
)

// LeaderboardTokens are the tokens of the passage of each question, by its ID.
//
// TORQUE's leaderboard takes a bit for each token as an old release of NLTK cut
// it, with a trained sentence splitter. Only the authors' own lists are sure to
// have the right lengths.
type LeaderboardTokens map[string]struct {
	Context []string `json:"context"`
}

// ReadLeaderboardTokens reads one of the files data/individual_*_end2end_final*.json
// of github.com/rujunhan/TORQUE.
func ReadLeaderboardTokens(path string) (LeaderboardTokens, error) {
	text, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("the leaderboard's tokens: %w (they are in the data folder of github.com/rujunhan/TORQUE)", err)
	}
	var tokens LeaderboardTokens
	if err := json.Unmarshal([]byte(text), &tokens); err != nil {
		return nil, fmt.Errorf("%s: %w", path, jsonError(err))
	}
	return tokens, nil
}

// WriteLeaderboard writes a JSON object that gives each question of s a list
// with 1 for each token that a predicted span overlaps, and 0 for the others.
func (s *Set) WriteLeaderboard(w io.Writer, tokens LeaderboardTokens, predicted Predictions) error {
	bits := map[string][]int{}
	for _, doc := range s.Documents {
		for _, p := range doc.Passages {
			for _, q := range slices.Concat(p.Bundles...) {
				spans, err := locateTokens(p.Text, tokens[q.ID].Context)
				if err != nil {
					return fmt.Errorf("question %s: %w; are the tokens those of the %s split?", q.ID, err, s.Split)
				}
				bits[q.ID] = make([]int, len(spans))
				for i, token := range spans {
					if slices.ContainsFunc(predicted[q.ID], token.Overlaps) {
						bits[q.ID][i] = 1
					}
				}
			}
		}
	}
	if len(bits) == 0 {
		return fmt.Errorf("corpus %s has no questions to answer", s.Name)
	}
	return json.NewEncoder(w).Encode(bits)
}

// locateTokens finds tokens in text, all of which they must cover.
func locateTokens(text string, tokens []string) ([]document.Span, error) {
	// The authors put @ for a double quote, and NLTK may turn '' into ``.
	alike := strings.NewReplacer(`"`, "@", "`", "'")
	rest := strings.TrimLeftFunc(alike.Replace(text), unicode.IsSpace)
	spans := make([]document.Span, len(tokens))
	for i, token := range tokens {
		after, ok := strings.CutPrefix(rest, alike.Replace(token))
		if !ok {
			return nil, fmt.Errorf("the token %q is not at %.30q", token, rest)
		}
		spans[i] = document.Span{Start: len(text) - len(rest), End: len(text) - len(after)}
		rest = strings.TrimLeftFunc(after, unicode.IsSpace)
	}
	if rest != "" {
		return nil, fmt.Errorf("no tokens are given for %.30q", rest)
	}
	return spans, nil
}
