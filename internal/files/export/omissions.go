package export

import (
	"fmt"
	"slices"
	"strings"

	"thence/document"
)

// footnotes explain the view's marks, and say what it leaves out.
func (v view) footnotes() (notes []string) {
	if slices.ContainsFunc(v.rows, func(r row) bool { return r.Guessed }) {
		notes = append(notes, guessMark+" marks a line whose place in the order is a guess.")
	}
	return append(notes, v.omissions()...)
}

// omissions say what the view leaves out, a sentence for each cause. Lines of little worth come last.
func (v view) omissions() []string {
	notes := slices.Clone(v.unread)
	if v.offTopic > 0 {
		notes = append(notes, notShown(v.offTopic, fmt.Sprintf(" that %s not about %s", isOrAre(v.offTopic), Plain(strings.Join(v.about, " or ")))))
	}
	if v.outOfRange > 0 {
		notes = append(notes, notShown(v.outOfRange, " outside the chosen dates"))
	}
	if v.unchosen > 0 {
		notes = append(notes, notShown(v.unchosen, " that a search or a filter kept out"))
	}
	if v.unplaced > 0 {
		notes = append(notes, notShown(v.unplaced, " with no firm date, or of what did not happen,"))
	}
	switch notable, minor := v.leftOut[document.Notable], v.leftOut[document.Minor]; {
	case notable > 0 && minor > 0:
		notes = append(notes, fmt.Sprintf("%d notable and %d minor lines are not shown.", notable, minor))
	case notable > 0:
		notes = append(notes, fmt.Sprintf("%s %s not shown.", counted(notable, "notable line"), isOrAre(notable)))
	case minor > 0:
		notes = append(notes, fmt.Sprintf("%s %s not shown.", counted(minor, "minor line"), isOrAre(minor)))
	}
	return notes
}

func notShown(n int, which string) string {
	return fmt.Sprintf("%s%s %s not shown.", counted(n, "line"), which, isOrAre(n))
}

func isOrAre(n int) string {
	if n == 1 {
		return "is"
	}
	return "are"
}

// dated returns the view of what a calendar can hold.
func (v view) dated() view {
	all := len(v.rows)
	v.rows = slices.DeleteFunc(slices.Clone(v.rows), func(r row) bool { return !r.IsReal() || !r.When.IsBounded() })
	v.unplaced = all - len(v.rows)
	return v
}

// failures are the names of the inputs that gave no document.
type failures []string

func (f *failures) add(entry Entry) { *f = append(*f, Plain(entry.ID)) }

func (f failures) notes() []string {
	const most = 20
	if len(f) == 0 {
		return nil
	}
	names := slices.DeleteFunc(slices.Clone(f), func(name string) bool { return name == "" })
	list := strings.Join(names[:min(most, len(names))], ", ")
	if len(names) > most {
		list += ", …"
	}
	if list != "" {
		list = ": " + list
	}
	return []string{counted(len(f), "document") + " could not be read" + list + "."}
}
