package page

import "encoding/json"

// An example is an invented text that the start screen offers.
type example struct {
	Title    string `json:"title"`
	About    string `json:"about"`
	Date     string `json:"date"`
	Question string `json:"question"`
	Text     string `json:"text"`
}

func examplesJSON() string {
	data, _ := json.Marshal([]example{ // Strings always marshal.
		{"News report", "A bridge reopens, told newest first", "2024-06-20", "What happened right after the council approved the loan?", file("examples/news.txt")},
		{"Incident log", "An outage, minute by minute", "2024-03-06", "What happened after the team rolled back the release?", file("examples/incident.txt")},
		{"Biography", "A life across nine decades", "2009-02-16", "When did she publish her atlas?", file("examples/biography.txt")},
		{"Clinical note", "A hospital stay and its follow-up", "2023-10-27", "Did her cough start before she was admitted?", file("examples/clinical.txt")},
	})
	return string(data)
}
