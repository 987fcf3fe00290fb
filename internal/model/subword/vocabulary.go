package subword

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// The two big tables are read here, without reflection or a copy of each
// string, because they are read at every start. encoding/json has already
// checked their syntax.

// vocabulary maps a piece to its id.
type vocabulary map[string]int32

// pieceTable is a model's "vocab": ids by piece, or for Unigram a list of
// pieces with their scores.
type pieceTable struct {
	ids    vocabulary
	scores []float64
}

func (t *pieceTable) UnmarshalJSON(data []byte) error {
	*t = pieceTable{}
	switch data[0] {
	case '{':
		return t.readIDs(string(data))
	case '[':
		return t.readScores(string(data))
	}
	return nil // Another model's table: Parse names the model.
}

func (t *pieceTable) readScores(rest string) error {
	t.ids = make(vocabulary, strings.Count(rest, "]"))
	for {
		piece, after, ok := cutString(rest)
		if !ok {
			return nil
		}
		number, after, _ := strings.Cut(after, "]")
		score, err := strconv.ParseFloat(strings.Trim(number, ", \t\r\n"), 64)
		if err != nil {
			return fmt.Errorf("the piece %q has no valid score", piece)
		}
		t.ids[piece], t.scores, rest = int32(len(t.scores)), append(t.scores, score), after
	}
}

func (t *pieceTable) readIDs(rest string) error {
	t.ids = make(vocabulary, strings.Count(rest, ":"))
	for {
		piece, after, ok := cutString(rest)
		if !ok {
			return nil
		}
		end := strings.IndexAny(after, ",}")
		number := strings.TrimSpace(after[strings.IndexByte(after, ':')+1 : end])
		id, err := strconv.ParseUint(number, 10, 30)
		if err != nil {
			return fmt.Errorf("the piece %q has no valid id", piece)
		}
		t.ids[piece], rest = int32(id), after[end:]
	}
}

// mergeList holds the pairs that BPE joins, in order of preference. Older
// files spell a pair "a b", newer ones ["a", "b"].
type mergeList [][2]string

func (m *mergeList) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return errors.New("its merges are not a list")
	}
	rest := strings.TrimSpace(string(data[1:]))
	nested := rest[0] == '['
	*m = make(mergeList, 0, strings.Count(rest, ","))
	for {
		left, after, ok := cutString(rest)
		if !ok {
			return nil
		}
		var right string
		if nested {
			right, after, ok = cutString(after)
		} else {
			left, right, ok = strings.Cut(left, " ")
		}
		if !ok {
			return fmt.Errorf("the merge %q is not a pair", left)
		}
		*m, rest = append(*m, [2]string{left, right}), after
	}
}

// cutString returns the next string in valid JSON, and what follows it.
func cutString(s string) (value, rest string, ok bool) {
	start := strings.IndexByte(s, '"')
	if start < 0 {
		return "", "", false
	}
	end, escaped := start+1, false
	for ; s[end] != '"'; end++ {
		if s[end] == '\\' {
			end++
			escaped = true
		}
	}
	if escaped {
		return unescape(s[start : end+1]), s[end+1:], true
	}
	return s[start+1 : end], s[end+1:], true
}

func unescape(literal string) (value string) {
	_ = json.Unmarshal([]byte(literal), &value) // A valid literal cannot fail.
	return value
}
