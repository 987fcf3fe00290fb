package corpus

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An annotation is a passage of TORQUE as either layout gives it. The official
// training file has one for each annotator who saw the passage.
type annotation struct {
	id, text  string
	events    []string // offsets such as "(41,45)"
	questions []torqueQuestion
}

type torqueMarks struct {
	Indices []string `json:"indices"`
}

type torqueEvents struct {
	PassageID string      `json:"passageID"`
	Answer    torqueMarks `json:"answer"`
}

type torqueQuestion struct {
	Question string       `json:"question"`
	WarmUp   bool         `json:"is_default_question"`
	Answer   *torqueMarks `json:"answer"`

	// Only the layout of dev and test has these,
	Cluster    scalar        `json:"cluster_id"`
	Individual []torqueMarks `json:"individual_answers"`
	// and only that of train has these.
	ID          string `json:"question_id"`
	DerivedFrom string `json:"derived_from"`
}

// parseTORQUE reads a list of assignments, as train is, or an object of
// passages, as dev and test are.
func parseTORQUE(text string) ([]annotation, error) {
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		return parseAssignments([]byte(text))
	}
	var passages members[struct {
		Passage   string                  `json:"passage"`
		Events    torqueEvents            `json:"events"`
		Questions members[torqueQuestion] `json:"question_answer_pairs"`
	}]
	if err := json.Unmarshal([]byte(text), &passages); err != nil {
		return nil, jsonError(err)
	}
	annotations := make([]annotation, len(passages))
	for i, p := range passages {
		annotations[i] = annotation{id: p.key, text: p.value.Passage, events: p.value.Events.Answer.Indices}
		for _, q := range p.value.Questions {
			q.value.Question = q.key
			annotations[i].questions = append(annotations[i].questions, q.value)
		}
	}
	return annotations, nil
}

// laterWording holds the warm-up questions of train as dev and test word them.
var laterWording = map[string]string{
	"What event has already happened?":           "What events have already finished?",
	"What event has already finished?":           "What events have already finished?",
	"What is happening now?":                     "What events have begun but has not finished?",
	"What event has begun but has not finished?": "What events have begun but has not finished?",
}

func parseAssignments(data []byte) ([]annotation, error) {
	var assignments []struct {
		Passages []struct {
			Passage   string           `json:"passage"`
			Events    []torqueEvents   `json:"events"`
			Questions []torqueQuestion `json:"question_answer_pairs"`
		} `json:"passages"`
	}
	if err := json.Unmarshal(data, &assignments); err != nil {
		return nil, jsonError(err)
	}
	var annotations []annotation
	for i, assignment := range assignments {
		for _, p := range assignment.Passages {
			if len(p.Events) == 0 {
				return nil, fmt.Errorf(`assignment %d has a passage with no "events", and so no id`, i+1)
			}
			for j, q := range p.Questions {
				p.Questions[j].Question = cmp.Or(laterWording[q.Question], q.Question)
				p.Questions[j].Cluster = clusterOf(p.Questions, j)
			}
			annotations = append(annotations, annotation{p.Events[0].PassageID, p.Passage, p.Events[0].Answer.Indices, p.Questions})
		}
	}
	return annotations, nil
}

// clusterOf puts the warm-up questions together, and any other with the one
// that it was derived from, however indirectly.
func clusterOf(questions []torqueQuestion, i int) scalar {
	for range questions { // Bounded, in case of a circle.
		q := questions[i]
		if q.WarmUp {
			return "warm-up"
		}
		if q.DerivedFrom == "" {
			break
		}
		if i = slices.IndexFunc(questions, func(other torqueQuestion) bool { return other.ID == q.DerivedFrom }); i < 0 {
			return scalar("from " + q.DerivedFrom) // The annotator deleted it.
		}
	}
	return scalar(strconv.Itoa(i))
}

// members is a JSON object with its order kept, which numbers the questions.
type members[T any] []member[T]

type member[T any] struct {
	key   string
	value T
}

func (m *members[T]) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if first, err := decoder.Token(); err != nil || first != json.Delim('{') {
		return errors.New("want a JSON object")
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		next := member[T]{key: fmt.Sprint(key)}
		if err := decoder.Decode(&next.value); err != nil {
			return fmt.Errorf("%s: %v", key, jsonError(err))
		}
		*m = append(*m, next)
	}
	return nil
}
