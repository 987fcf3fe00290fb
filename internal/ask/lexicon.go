package ask

import "strings"

// A wordList is words with a space between each two.
type wordList string

func (l wordList) has(word string) bool {
	for w := range strings.FieldsSeq(string(l)) {
		if w == word {
			return true
		}
	}
	return false
}

const (
	auxiliaries wordList = "do be have will shall may might can could would should must"
	doubtful    wordList = "may might could would should perhaps maybe possibly probably likely possible potentially"
	negations   wordList = "not n't never cannot unable"
	adjacent    wordList = "right just immediately directly shortly soon straight next"
	starting    wordList = "start begin commence"
	ending      wordList = "end finish stop cease complete conclude over"
	lasting     wordList = "ongoing continue still underway currently happening occurring going"
	planning    wordList = "will shall future upcoming planned scheduled expected due"
	earliest    wordList = "first earliest earlier"
	latest      wordList = "last latest later recent recently"

	// occurring are the words that say only that something takes place.
	occurring wordList = "happen occur occure take place go come transpire event thing"
	// vehicles are the verbs that only carry a noun which names the event, as in
	// "underwent surgery" and "the storm struck".
	vehicles wordList = "happen occur take come strike struck hit begin start break erupt fire sound " +
		"undergo underwent suffer develop experience sustain have hold make give perform conduct carry"
	// vague are the words that do not tell one event from another.
	vague wordList = "do be have get make give able someone something somebody anything else other exactly actually really " +
		"already yet also ever then now part time text story article passage document"
	// roles are the nouns by which a question may call someone whom the text names.
	roles wordList = "man woman person people patient suspect victim defendant company author"
)
