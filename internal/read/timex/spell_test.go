package timex

import "testing"

func TestSpell(t *testing.T) {
	for value, want := range map[string]string{
		"2020-01-26": "2020-01-26", "2020-01-26TMO": "2020-01-26 morning", "2020-01-26T09:14Z": "2020-01-26 09:14 UTC", "XXXX-XX-XXT09:14": "09:14",
		"2020-W05": "week of 2020-01-27", "2020-W05-WE": "weekend of 2020-02-01", "2020-SU": "summer 2020", "2020-Q3": "2020 Q3", "199": "1990s",
		"XXXX-07-04": "4 July", "XXXX-WXX-2": "Tuesday", "1943-07-XX": "1943-07", "XXXX-XX-XX": "no known date", "BC0480": "480 BC", "FY2021-Q1": "fiscal 2021 Q1",
		"P3D": "3 days", "P1Y6M": "1 year 6 months", "PT90M": "90 minutes", "PXW": "some weeks", "P2CE": "2 centuries", "PRESENT_REF": "the present",
	} {
		if got := Spell(value); got != want {
			t.Errorf("%s: got %q, want %q", value, got, want)
		}
	}
}
