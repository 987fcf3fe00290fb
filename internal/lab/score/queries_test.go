package score

import (
	"strings"
	"testing"

	"thence/internal/files/timeml"
	"thence/internal/lab/corpus"
)

func TestAQueryIsAnsweredOnlyByWhatFollows(t *testing.T) {
	periods := []Period{{"june", 30, 59}, {"may", 0, 29}, {"may again", 0, 29}}
	links := []timeml.Link{{From: "fire", To: "may", Type: "IS_INCLUDED"}, {From: "june", To: "arrest", Type: "INCLUDES"}, {From: "fire", To: "alarm", Type: "BEFORE"}}
	right, wrong, unanswered := Counts{1, 1, 1}, Counts{0, 1, 1}, Counts{0, 0, 1}
	for query, want := range map[string]Counts{
		"fire,BEFORE,arrest,yes":         right,
		"fire,BEFORE,arrest,no":          wrong,
		"fire,AFTER,arrest,no":           right,
		"fire,INCLUDES,arrest,yes":       wrong,
		"fire,IS_INCLUDED,may again,yes": right,
		"alarm,BEFORE,arrest,yes":        unanswered,
		"alarm,BEFORE,missed,no":         unanswered,
	} {
		f := strings.Split(query, ",")
		q := corpus.Query{Link: timeml.Link{From: f[0], Type: f[1], To: f[2]}, Holds: f[3] == "yes"}
		if got := Queries([]corpus.Query{q}, periods, links); got != want {
			t.Errorf("%s: got %v, want %v", query, got, want)
		}
	}
}
