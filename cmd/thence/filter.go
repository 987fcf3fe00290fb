package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"thence"
	"thence/document"
	"thence/internal/advice"
	"thence/internal/read/timex"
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

// check also reports whether the view leaves out more than the minor lines.
func (f *filterFlags) check(order timex.DateOrder) (view thence.View, narrows bool, err error) {
	view = thence.View{About: f.about, From: f.from, To: f.to, DateOrder: thence.DateOrder(order)}
	switch {
	case f.all && f.key:
		return view, false, wrongCall("give --all or --key, not both")
	case f.all:
		view.Worth = document.Minor
	case f.key:
		view.Worth = document.Key
	}
	if _, err := thence.Lines(view, new(document.Document)); err != nil {
		return view, false, wrongCall("--%w", advice.InFlags(err)) // It starts with the flag's name.
	}
	return view, f.key || f.about != nil || f.from+f.to != "", nil
}

// stamp spells the flags that are set, for --resume to compare.
func (f *filterFlags) stamp() string {
	if f.about == nil && f.from+f.to == "" {
		return ""
	}
	return fmt.Sprintf("%q --from %q --to %q", f.about, f.from, f.to)
}
