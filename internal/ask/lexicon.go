package ask

import "thence/internal/english/lexicon"

type wordList = lexicon.List

// These are classes of English grammar. What words mean is for the networks.
const (
	auxiliaries wordList = "do be have will shall may might can could would should must"
	negations   wordList = "not n't never cannot unable"
	// starting and ending are the aspectual verbs, which tell a phase of another event.
	starting wordList = "start begin commence"
	ending   wordList = "end finish stop cease complete conclude over"
	// occurring and vague are the stop words, which do not tell one event from another.
	occurring wordList = "happen occur occure take place go come transpire event thing"
	vague     wordList = "do be have get make give able someone something somebody anything else other exactly actually really " +
		"already yet also ever then now part time text story article passage document"
)
