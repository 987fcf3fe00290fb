package timex

import (
	"strings"
	"testing"
	"time"

	"thence/internal/calendar"
)

func TestBounds(t *testing.T) {
	for value, want := range map[string]string{
		"13":                        "1300-01-01 00:00:00 1400-01-01 00:00:00",
		"195":                       "1950-01-01 00:00:00 1960-01-01 00:00:00",
		"195X":                      "1950-01-01 00:00:00 1960-01-01 00:00:00",
		"2024":                      "2024-01-01 00:00:00 2025-01-01 00:00:00",
		"BC0480":                    "-0479-01-01 00:00:00 -0478-01-01 00:00:00",
		"2021-H2":                   "2021-07-01 00:00:00 2022-01-01 00:00:00",
		"2022-Q3":                   "2022-07-01 00:00:00 2022-10-01 00:00:00",
		"2024-WI":                   "2023-12-01 00:00:00 2024-03-01 00:00:00",
		"2024-02":                   "2024-02-01 00:00:00 2024-03-01 00:00:00",
		"2025-W01":                  "2024-12-30 00:00:00 2025-01-06 00:00:00",
		"2024-W19-WE":               "2024-05-11 00:00:00 2024-05-13 00:00:00",
		"2024-02-29":                "2024-02-29 00:00:00 2024-03-01 00:00:00",
		"2024-02-29TAF":             "2024-02-29 12:00:00 2024-02-29 18:00:00 clock",
		"2024-02-29T24:00":          "2024-03-01 00:00:00 2024-03-01 00:01:00 clock",
		"2023-11-14T16:42:09-08:00": "2023-11-14 16:42:09 2023-11-14 16:42:10 clock -08:00",
		"2023-11-14T16:42Z":         "2023-11-14 16:42:00 2023-11-14 16:43:00 clock Z",
	} {
		b, ok := Bounds(value)
		got := b.Start.Format(time.DateTime) + " " + b.End.Format(time.DateTime) + when(b.Clock, " clock", "") + when(b.Zoned, b.Start.Format(" Z07:00"), "")
		if !ok || got != want {
			t.Errorf("Bounds(%s) = %s, %v; want %s", value, got, ok, want)
		}
	}
	for _, value := range []string{"", "P3D", "PAST_REF", "XXXX-07", "2023-02-XX", "2023-02-29", "2023-13", "2023-W53", "2023-05T10:00", "2023-05-01T25:00", "2023-05-01T"} {
		if _, ok := Bounds(value); ok {
			t.Errorf("Bounds(%q) succeeded", value)
		}
	}
}

func TestParseDuration(t *testing.T) {
	from := calendar.Civil(2024, 1, 31)
	for _, c := range []struct {
		value, later string
		finest       Unit
	}{
		{"P1M", "2024-02-29 00:00:00", Month},
		{"P1Y6M", "2025-07-31 00:00:00", Month},
		{"P2W", "2024-02-14 00:00:00", Week},
		{"P1DT5M", "2024-02-01 00:05:00", Minute},
		{"PT1.5H", "2024-01-31 01:30:00", Minute},
		{"P1DE", "2034-01-31 00:00:00", Year},
	} {
		p, ok := ParseDuration(c.value)
		if got := p.AddTo(from, 1).Format(time.DateTime); !ok || got != c.later || p.Finest != c.finest {
			t.Errorf("%s: %s, unit %d, %v; want %s, unit %d", c.value, got, p.Finest, ok, c.later, c.finest)
		}
	}
	if p, _ := ParseDuration("P2M"); !p.AddTo(from, -1).Equal(calendar.Civil(2023, 11, 30)) {
		t.Errorf("two months before: %v", p.AddTo(from, -1))
	}
	for _, value := range []string{"", "P", "PT", "PXY", "PRESENT_REF", "P3", "2024", "P99999999999Y"} {
		if _, ok := ParseDuration(value); ok {
			t.Errorf("ParseDuration(%q) succeeded", value)
		}
	}
}

var spelledDates = map[string]string{
	"2024-09-12":                      "2024-09-12",
	"2024-09-12T08:15:00+02:00":       "2024-09-12T08:15:00+02:00",
	"2024-09-12 08:15":                "2024-09-12T08:15",
	" 12 September 2024 ":             "2024-09-12",
	"Sep 12, 2024":                    "2024-09-12",
	"thursday, 12th september 2024":   "2024-09-12",
	"Tue, 14 Nov 2023 16:42:09 -0800": "2023-11-14T16:42:09-08:00",
	"Tue, 14 Nov 2023 16:42:09 GMT":   "2023-11-14T16:42:09Z",
	"Tue, 14 Nov 2023 16:42:09 EST":   "2023-11-14T16:42:09-05:00",
	"2024/09/12":                      "2024-09-12",
	"20240912":                        "2024-09-12",
	"13/09/2024":                      "2024-09-13",
	"9/13/2024":                       "2024-09-13",
}

func TestParseDate(t *testing.T) {
	for s, want := range spelledDates {
		if got, err := ParseDate(s, DetectOrder); got != want || err != nil {
			t.Errorf("ParseDate(%q) = %q, %v; want %q", s, got, err, want)
		}
	}
	for s, want := range map[string]string{
		"01/02/2024":       "write 2024-02-01 or 2024-01-02",
		"2023-02-29":       "not in the calendar",
		"2024-13-01":       "not in the calendar",
		"31 April 2024":    "not in the calendar",
		"September 2024":   "needs a day",
		"12 September":     "four-digit year",
		"2024-09-12T25:00": "not a date",
		"12-Sep-24":        "give --date-order",
		"0000-01-01":       "not a date",
		"yesterday":        "not a date",
		"":                 "not a date",
	} {
		if _, err := ParseDate(s, DetectOrder); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), s) {
			t.Errorf("ParseDate(%q): error %v, want %q", s, err, want)
		}
	}
}

func TestWithoutMidnight(t *testing.T) {
	for _, clock := range []string{"", "T00:00", "T00:00:00.000", "T00:00:00Z", "T00:00:00-05:00"} {
		if got := WithoutMidnight("2024-09-12" + clock); got != "2024-09-12" {
			t.Errorf("%s leaves %s", clock, got)
		}
	}
	for _, iso := range []string{"2024-09-12T00:00:01", "2024-09-12T24:00"} {
		if got := WithoutMidnight(iso); got != iso {
			t.Errorf("%s becomes %s", iso, got)
		}
	}
}

func TestDateOrder(t *testing.T) {
	for _, c := range []struct {
		date  string
		order DateOrder
		want  string
	}{
		{"01/02/2024", DayFirst, "2024-02-01"},
		{"1/2/2024", MonthFirst, "2024-01-02"},
		{"1.2.2024 14:30", DayFirst, "2024-02-01T14:30"},
		{"1/2/24", DayFirst, "2024-02-01"},
		{"1.2.24", DayFirst, "2024-02-01"},
		{"01-02-69 9:05 PM", MonthFirst, "1969-01-02T21:05"},
		{"12-Sep-24", DayFirst, "2024-09-12"},
		{"13/02/2024", DetectOrder, "2024-02-13"},
		{"2024-02-01", MonthFirst, "2024-02-01"},
		{"1/2/24", DetectOrder, ""},
		{"13/02/2024", MonthFirst, ""},
	} {
		got, err := ParseDate(c.date, c.order)
		if got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("ParseDate(%q, %q) = %q, %v; want %q", c.date, c.order, got, err, c.want)
		}
	}
	if got, _ := Dateline("Date: 01/02/2024\n\nIt rained.", DayFirst); got != "2024-02-01" {
		t.Errorf("the dateline gives %q", got)
	}
}

func TestDateline(t *testing.T) {
	for text, want := range map[string]string{
		"From: Jo\nDate: Tue, 14 Nov 2023 16:42:09 -0800\n\nHello.":                                   "2023-11-14T16:42:09-08:00",
		"# Report\n\n**Date:** 12 September 2024\n\nIt rained.":                                       "2024-09-12",
		"Depot burns\nPublished September 12, 2024\nIt rained.":                                       "2024-09-12",
		"LONDON, Sept 12, 2024 (Reuters) - It rained.":                                                "2024-09-12",
		"NEW YORK, May 5, 2020 /PRNewswire/ -- It rained.":                                            "2020-05-05",
		"Depot burns\nThursday, September 12, 2024\n\nIt rained.":                                     "2024-09-12",
		"3 May 2023\nShe visited.\n\n24 May 2023\nShe left.":                                          "",
		"On 12 September 2024 it rained.":                                                             "",
		"Timeline for 10 February 2025\n\n09:14 It rained.":                                           "",
		"ANN WOLD (17 May 1911 - 25 July 1998) was a union leader.":                                   "",
		"LONDON (May 5, 2020) - It rained.":                                                           "2020-05-05",
		"# 5 March 2024\n\nThe pump failed.":                                                          "",
		"Date: 5 March 2024\n\nThe pump failed. On 9 April 2024 we replaced it.":                      "",
		"Date: 5 March 2024\n\nThe hearing was moved to 9 April 2024. On 10 April 2024 we will rest.": "2024-03-05",
		"---\ndate: 2019-02-25\n---\n\nThe vendor's reply on 3/15/2019:":                              "",
		"Date of birth: 12 September 1960":                                                            "",
		"Date: 01/02/2024":                                                                            "",
		"Date: 30 February 2024":                                                                      "",
		"It rained on the depot for most of the day.\n12 September 2024\n":                            "",
	} {
		if got, ok := Dateline(text, DetectOrder); got != want || ok != (want != "") {
			t.Errorf("Dateline(%q) = %q, %v; want %q", text, got, ok, want)
		}
	}
}

func FuzzParseDate(f *testing.F) {
	for s := range spelledDates {
		f.Add(s)
	}
	f.Add("P1Y6MT0.5S")
	f.Fuzz(func(t *testing.T, s string) {
		if p, ok := ParseDuration(s); ok && p.Finest == noUnit {
			t.Fatalf("%q has no unit", s)
		}
		if b, ok := Bounds(s); ok && !b.Start.Before(b.End) {
			t.Fatalf("%q is empty", s)
		}
		if iso, err := ParseDate(s, DetectOrder); err == nil && !isISO(iso) {
			t.Fatalf("ParseDate(%q) = %q", s, iso)
		}
	})
}
