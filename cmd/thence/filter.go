package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"thence/document"
	"thence/internal/read/timex"
	"thence/internal/solve/chronology"
)

// filterFlags narrow the chronology that is shown.
type filterFlags struct {
	about    []string
	from, to string
	all, key bool
}

func (f *filterFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.all, "all", false, "show the minor lines too; in TimeML, every relation")
	flags.BoolVar(&f.key, "key", false, "show only the key lines")
	flags.StringArrayVar(&f.about, "about", nil, "show only what concerns this `name` of a person or thing; may be repeated")
	flags.StringVar(&f.from, "from", "", "show nothing that is over before this `date`: a year, a month, a day or a moment")
	flags.StringVar(&f.to, "to", "", "show nothing that starts after this `date`")
}

func (f *filterFlags) check(order timex.DateOrder) (chronology.Filter, error) {
	least := document.Notable
	switch {
	case f.all && f.key:
		return chronology.Filter{}, wrongCall("give --all or --key, not both")
	case f.all:
		least = document.Minor
	case f.key:
		least = document.Key
	}
	filter, err := chronology.NewFilter(least, f.about, f.from, f.to, order)
	if err != nil {
		return filter, wrongCall("--%w", err) // It starts with the flag's name.
	}
	return filter, nil
}

// stamp spells the flags that are set, for --resume to compare.
func (f *filterFlags) stamp() string {
	if f.about == nil && f.from+f.to == "" {
		return ""
	}
	return fmt.Sprintf("%q --from %q --to %q", f.about, f.from, f.to)
}
