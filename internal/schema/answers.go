package schema

// Answers are what a document says to the questions that it was asked.
type Answers struct {
	Schema   int       `json:"schema"`
	ID       ID        `json:"id"`
	Answers  []Answer  `json:"answers"`
	Warnings []Warning `json:"warnings,omitempty"`
}

// MergedAnswers are what the merged chronology of some documents says.
type MergedAnswers struct {
	Schema    int      `json:"schema"`
	Documents []ID     `json:"documents"`
	Answers   []Answer `json:"answers"`
}

// An Answer is what a text says to one question.
type Answer struct {
	Question   string    `json:"question"`
	Kind       string    `json:"kind"`
	Answer     string    `json:"answer"`
	Confidence float64   `json:"confidence,omitempty"`
	Events     []Finding `json:"events"`
	Lines      []Line    `json:"lines,omitempty"`
	Omitted    int       `json:"omitted,omitempty"`
}

// A Finding is an event in an answer.
type Finding struct {
	Document      *int    `json:"document,omitempty"` // an index into the Documents of MergedAnswers
	ID            string  `json:"id"`
	Text          string  `json:"text"`
	Start         int     `json:"start"`
	End           int     `json:"end"`
	Confidence    float64 `json:"confidence"`
	Summary       string  `json:"summary"`
	Status        string  `json:"status,omitempty"`
	AttributedTo  string  `json:"attributed_to,omitempty"`
	Sentence      string  `json:"sentence"`
	SentenceStart int     `json:"sentence_start"`
	SentenceEnd   int     `json:"sentence_end"`
}
