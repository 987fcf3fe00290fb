package form

import (
	"slices"
	"strings"
)

// A Reading is what a question asks.
type Reading struct {
	Kind  Kind
	Phase Phase
	Mood  Mood
	Rank  Rank
	Roles []Role // of each word
}

// A Kind is what sort of answer a question wants.
type Kind int

// The kinds.
const (
	Nothing Kind = iota // about time
	List                // What happened before X?
	When                // When did X happen?
	Whether             // Did X happen (before Y)?
	Which               // Which came first, X or Y?
	Gap                 // How long after X did Y happen?
	Ago                 // How long ago was X?
	Wait                // What was the time to X?
	Length              // How long did X last?
)

// A Phase is the part of an event that a question is about.
type Phase int

// The phases.
const (
	Whole Phase = iota
	Start
	Finish
	Course // it was going on
)

// A Mood says whether a question is about what is so, or is to come, or may be.
type Mood int

// The moods.
const (
	Past     Mood = iota // What happened?
	Any                  // What follows?
	Ahead                // What will happen?
	Possible             // What might happen?
	Supposed             // What might have happened?
	Denied               // What did not happen?
	Pending              // What has not yet happened?
)

// A Rank says whether only the first or the last of some events is wanted.
type Rank int

// The ranks.
const (
	All Rank = iota
	First
	Last
)

// A Role is the part that a word plays in a question.
type Role int

// The roles. Those from Before on are of a link, which puts an Object in time.
const (
	Frame   Role = iota // "when did", "what happened"
	Subject             // names what is asked about; in a Gap, what is counted from
	Object              // names the other happening, or a date
	Party               // whom a List is about
	Topic               // "which rulings"
	Before
	After
	During
	Until // before, or within
	Since // after, or within
	Next  // the "right" of "right after"
)

// IsLink reports whether r is the role of a word such as "before".
func (r Role) IsLink() bool { return r >= Before }

var (
	roleNames  = []string{"frame", "subject", "object", "party", "topic", "before", "after", "during", "until", "since", "next"}
	traitNames = [...][]string{
		{"nothing", "list", "when", "whether", "which", "gap", "ago", "wait", "length"},
		{"whole", "start", "finish", "course"},
		{"past", "any", "ahead", "possible", "supposed", "denied", "pending"},
		{"all", "first", "last"},
	}
)

func (r *Reading) traits() [len(traitNames)]*int {
	return [...]*int{(*int)(&r.Kind), (*int)(&r.Phase), (*int)(&r.Mood), (*int)(&r.Rank)}
}

// RoleNamed returns the role whose name in lower case is given.
func RoleNamed(name string) (Role, bool) {
	i := slices.Index(roleNames, name)
	return Role(i), i >= 0
}

// Set gives r the kind, phase, mood or rank whose name in lower case is given, if there is one.
func (r *Reading) Set(name string) bool {
	for i, names := range traitNames {
		if value := slices.Index(names, name); value >= 0 {
			*r.traits()[i] = value
			return true
		}
	}
	return false
}

// IsWord reports whether the network reads a token. Stops and quotation marks tell it nothing.
func IsWord(token string) bool { return strings.Trim(token, `?!."“”`) != "" }
