package ingest

import (
	"encoding/json"
	"errors"
)

// Questions returns a record's own questions. They are parsed only here, so that
// a record whose "questions" mean something else still has a timeline.
func (d Document) Questions() ([]string, error) {
	var questions []string
	if present(d.questions) && json.Unmarshal(d.questions, &questions) != nil {
		return nil, errors.New(`"questions" must be a list of strings, such as ["What happened first?"]`)
	}
	return questions, nil
}
