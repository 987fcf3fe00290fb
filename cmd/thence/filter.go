package main

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"thence/internal/read/timex"
	"thence/internal/solve/chronology"
)

// filterFlags narrow the chronology that is shown.
type filterFlags struct {
	about    []string
	from, to string
}

func (f *filterFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.about, "about", nil, "show only what concerns this `name` of a person or thing; may be repeated")
	flags.StringVar(&f.from, "from", "", "show nothing that is over before this `date`: a year, a month, a day or a moment")
	flags.StringVar(&f.to, "to", "", "show nothing that starts after this `date`")
}

func (f *filterFlags) check(order timex.DateOrder) (filter chronology.Filter, err error) {
	for _, name := range f.about {
		if !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
			return filter, wrongCall("--about needs a name, not %q", name)
		}
	}
	filter.About = f.about
	if filter.From, err = parseLimit("--from", f.from, order); err != nil {
		return filter, err
	}
	if filter.To, err = parseLimit("--to", f.to, order); err != nil {
		return filter, err
	}
	if filter.IsEmpty() {
		return filter, wrongCall("--from %s is later than --to %s", f.from, f.to)
	}
	return filter, nil
}

func parseLimit(flag, value string, order timex.DateOrder) (timex.Interval, error) {
	if value == "" {
		return timex.Interval{}, nil
	}
	iso := strings.Replace(value, " ", "T", 1)
	if limit, ok := timex.Bounds(iso); ok && regexp.MustCompile(`^\d{4}`).MatchString(iso) {
		return limit, nil
	}
	iso, err := timex.ParseDate(value, order)
	if err != nil {
		return timex.Interval{}, wrongCall("%s must be a date such as 2024, 2024-07, 2024-07-31 or 2024-07-31T09:15: %w", flag, err)
	}
	limit, _ := timex.Bounds(iso)
	return limit, nil
}

// stamp spells the flags that are set, for --resume to compare.
func (f *filterFlags) stamp() string {
	if f.about == nil && f.from+f.to == "" {
		return ""
	}
	return fmt.Sprintf("%q --from %q --to %q", f.about, f.from, f.to)
}
