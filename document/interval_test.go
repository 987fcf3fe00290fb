package document

import "testing"

func TestNarrowedComparesInstantsAndDays(t *testing.T) {
	for _, c := range [][6]string{
		{"2024-03-01", "2024-03-31", "2024-03-05", "", "2024-03-05", "2024-03-31"},
		{"", "2024-03-05", "", "2024-03-05T14:00:00", "", "2024-03-05T14:00:00"},
		{"2024-03-05T10:00:00+02:00", "", "2024-03-05T09:00:00Z", "", "2024-03-05T09:00:00Z", ""},
	} {
		var e Event
		e.SetStarts(ParseWindow(c[0], c[1]).Narrowed(ParseWindow(c[2], c[3])))
		if e.Earliest != c[4] || e.Latest != c[5] {
			t.Errorf("%q: got %q to %q", c, e.Earliest, e.Latest)
		}
	}
}
