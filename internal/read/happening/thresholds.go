package happening

// These are the chances from which a verdict counts. All were chosen on dev.
const (
	sureMention = 0.3  // that it is a happening, and so has a line
	sureNotable = 0.15 // that it is key, from which its line is shown by default
	sureKey     = 0.5  // that it is key
	sureDated   = 0.05 // that it is a happening, if no other line has its date

	sureSame     = 0.4 // that it shares an earlier mention's line
	sureIdentity = 0.9 // that it is the very same event, which the solver then starts with it

	sureDate      = 0.5  // of the mention that a line tells
	sureOtherDate = 0.8  // of any other, about which the network is less often right
	sureBound     = 0.85 // A bound alone tells a reader less than a date does.
	doubtedTie    = 0.4  // below which the network overrules grammar's date

	sureName   = 0.65 // A wrong name is worse than a pronoun.
	sureSource = 0.5
)

// These weigh the network's scores, in units of log odds. They too were chosen on dev.
const (
	// generosity is added to each word: a line had better say too much than too little.
	generosity = 0.2
	// A leaning counts for this much beside MulCo's judgement, up to a limit.
	leaningWeight, strongestLeaning = 0.5, 4
)
