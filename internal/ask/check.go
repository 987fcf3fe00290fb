package ask

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// The limits on the questions about one text.
const (
	MaxQuestions = 200
	MaxLength    = 500 // of one question, in characters
)

// Check says what is wrong with a list of questions, if anything.
func Check(questions []string) error {
	switch {
	case len(questions) == 0:
		return errors.New("there is no question")
	case len(questions) > MaxQuestions:
		return fmt.Errorf("%d questions are over the limit of %d for one text", len(questions), MaxQuestions)
	}
	for i, q := range questions {
		switch {
		case !utf8.ValidString(q):
			return fmt.Errorf("question %d is not valid UTF-8", i+1)
		case strings.TrimSpace(q) == "":
			return fmt.Errorf("question %d is empty", i+1)
		case utf8.RuneCountInString(q) > MaxLength:
			return fmt.Errorf("question %d is over the limit of %d characters", i+1, MaxLength)
		}
	}
	return nil
}
