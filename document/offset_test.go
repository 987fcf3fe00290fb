package document

import (
	"encoding/json"
	"testing"
)

func TestOffsetsSayHowFarApartEventsAre(t *testing.T) {
	days := func(from string, n int64) Offset {
		return Offset{Label: "counted", Origin: "admission", From: from, Earliest: n, Latest: n, Unit: Day}
	}
	doc := Document{Events: []Event{
		{ID: "admitted"}, {ID: "fever", Offset: days("admitted", -4)}, {ID: "surgery", Offset: days("admitted", 2)},
		{ID: "bled", Offset: Offset{From: "surgery", Earliest: 7200, Latest: 7200, Unit: Second}},
		{ID: "a", Offset: days("", 2)}, {ID: "b", Offset: days("", 5)},
		{ID: "egg", Offset: days("hen", 1)}, {ID: "hen", Offset: days("egg", 1)},
	}}
	events := doc.EventsByID()
	for pair, want := range map[[2]string]Offset{
		{"admitted", "surgery"}: {Earliest: 2, Latest: 2, Unit: Day},
		{"surgery", "fever"}:    {Earliest: -6, Latest: -6, Unit: Day},
		{"surgery", "bled"}:     {Earliest: 7200, Latest: 7200, Unit: Second},
		{"fever", "bled"}:       {Earliest: 6, Latest: 7, Unit: Day},
		{"a", "b"}:              {Earliest: 3, Latest: 3, Unit: Day},
		{"a", "fever"}:          {},
		{"egg", "fever"}:        {},
	} {
		if got, ok := doc.Apart(events[pair[0]], events[pair[1]]); got != want || ok == want.IsZero() {
			t.Errorf("%v: got %+v, want %+v", pair, got, want)
		}
	}
}

func TestAnOffsetSurvivesJSON(t *testing.T) {
	e := Event{ID: "e1", Offset: Offset{Label: "day 3", Origin: "admission", Earliest: 2, Latest: 2, Unit: Day}}
	data, err := json.Marshal(Document{Events: []Event{e}, Lines: []Line{{When: e.When(""), Offset: e.Offset, Sources: []Source{{Event: e}}}}})
	if err != nil {
		t.Fatal(err)
	}
	var back Document
	if err := json.Unmarshal(data, &back); err != nil {
		t.Fatal(err)
	}
	if l := back.Lines[0]; back.Events[0].Offset != e.Offset || l.Offset != e.Offset || l.When.Label != "day 3" || !l.IsRelative() {
		t.Errorf("read back %+v", back)
	}
}
