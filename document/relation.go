package document

// A Relation orders two events or times, named by their ids.
type Relation struct {
	From, To   string
	Type       RelationType
	Confidence float64 // from 0 to 1
	Basis      Basis
}

// A RelationType says how From lies in time against To.
type RelationType string

// The relation types. There are no inverses: "a after b" is "b before a".
const (
	Before       RelationType = "before"        // From ends before To starts
	StartsBefore RelationType = "starts_before" // From starts before To starts
	StartsWith   RelationType = "starts_with"   // they start together
	Includes     RelationType = "includes"      // To lies within From
	Simultaneous RelationType = "simultaneous"  // they start and end together
)

// A Basis says what a relation or a reason rests on.
type Basis string

// The bases of a relation.
const (
	ByModel Basis = "model"
	ByDates Basis = "dates"
	ByPin   Basis = "pin" // it came with the text, or from a Pin
)
