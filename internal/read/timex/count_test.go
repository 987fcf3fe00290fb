package timex

import (
	"fmt"
	"strings"
	"testing"

	"thence/document"
)

func TestCountsAreReadWithoutACalendar(t *testing.T) {
	kinds := []string{Numbered: "day", Away: "away", Step: "step", Ago: "ago", History: "history", Age: "age"}
	for text, want := range map[string]string{
		"on hospital day #3":               "day 3 days admission",
		"at POD10":                         "day 10 days surgery",
		"on postoperative day (POD) three": "day 3 days surgery",
		"on the fifth day of illness":      "day 5 days …",
		"3-4 weeks prior to admission":     "away 3 to 4 weeks back …",
		"about 3 days post-vaccination":    "away about 3 days …",
		"two and a half years later":       "step 2.5 years",
		"She had left two days before.":    "step 2 days back",
		"the next day 2 men left":          "step 1 day",
		"a 4-day history of fever":         "history 4 days back",
		"at the age of 7 months":           "age 7 months birth",
		"when she was twelve":              "age 12 years birth",

		"on days 3 and 5": "", "from day 3 to 5": "", "twice a day 5 mg": "", "a pod 3 metres long": "", "several days later": "",
		"aged 18 to 65": "", "two days later than planned": "", "when he was 3 miles away": "", "the day before yesterday": "",
	} {
		var got []string
		for _, c := range FindCounts(text, document.Span{End: len(text)}) {
			got = append(got, fmt.Sprint(kinds[c.Kind], " ", c.Distance, " ", map[bool]string{true: "back "}[c.Back], c.Origin, map[bool]string{true: "…"}[c.Open]))
		}
		if got := strings.TrimSpace(strings.Join(got, "; ")); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
