// Package relation names the ways in which two events or times can lie, and
// the schemes of labels that a model has heads for.
package relation

// A Label says how one event or time lies against another.
type Label string

// The labels.
const (
	Before       Label = "before"
	After        Label = "after"
	Includes     Label = "includes"
	IsIncluded   Label = "is_included"
	Simultaneous Label = "simultaneous"
	Vague        Label = "vague"
)

// Inverse returns the label of the same pair taken the other way round.
func (l Label) Inverse() Label {
	switch l {
	case Before:
		return After
	case After:
		return Before
	case Includes:
		return IsIncluded
	case IsIncluded:
		return Includes
	}
	return l
}

// A scheme is a set of labels and the guidelines by which they were given.
const (
	SchemeStart     = "start"     // the order of start points: MATRES, and corpora that entail it
	SchemeDense     = "dense"     // every nearby pair of intervals: TimeBank-Dense
	SchemeDiscourse = "discourse" // far pairs of intervals: TDDMan and TDDAuto
	SchemeTimeML    = "timeml"    // the pairs that stood out to the annotator: TLINKs
	SchemeOwn       = "own"       // a user's; only their corpus knows its labels
)

// Labels returns the labels of a scheme in a fixed order, or nil for an unknown scheme.
func Labels(scheme string) []Label {
	switch scheme {
	case SchemeStart:
		return []Label{Before, After, Simultaneous, Vague}
	case SchemeDense:
		return []Label{Before, After, Includes, IsIncluded, Simultaneous, Vague}
	case SchemeDiscourse, SchemeTimeML:
		return []Label{Before, After, Includes, IsIncluded, Simultaneous}
	}
	return nil
}

// What a label can mean on a timeline, said of a link's From against its To.
const (
	MeansBefore       = "before" // ends before the other starts
	MeansAfter        = "after"
	MeansIncludes     = "includes"
	MeansIsIncluded   = "is_included"
	MeansSimultaneous = "simultaneous"
	MeansStartsBefore = "starts_before"
	MeansStartsAfter  = "starts_after"
	MeansStartsWith   = "starts_with"
	MeansVague        = "vague" // nothing
)

// Meanings returns the meaning of each of Labels(scheme).
func Meanings(scheme string) []string {
	if scheme == SchemeStart {
		return []string{MeansStartsBefore, MeansStartsAfter, MeansStartsWith, MeansVague}
	}
	var meanings []string
	for _, label := range Labels(scheme) {
		meanings = append(meanings, string(label))
	}
	return meanings
}

// InverseMeaning returns the meaning of the same pair taken the other way round.
func InverseMeaning(meaning string) string {
	switch meaning {
	case MeansStartsBefore:
		return MeansStartsAfter
	case MeansStartsAfter:
		return MeansStartsBefore
	}
	return string(Label(meaning).Inverse())
}
