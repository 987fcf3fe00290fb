package segment

import (
	"strings"
	"sync"

	"thence/internal/english/lexicon"
)

// A wordSet indexes a list when it is first used, since every word of a text is looked up.
type wordSet func() map[string]bool

func newWordSet(words lexicon.List) wordSet {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, word := range words.Words() {
			set[word] = true
		}
		return set
	})
}

// has reports whether the set holds word, in any case.
func (s wordSet) has(word string) bool {
	const longest = 16
	return len(word) <= longest && s()[strings.ToLower(word)]
}

var (
	leadIns       = newWordSet(lexicon.LeadIns)
	titles        = newWordSet(lexicon.ShortTitles)
	abbreviations = newWordSet(lexicon.Abbreviations)
	namesakes     = newWordSet(lexicon.CapitalisedAbbreviations)
	references    = newWordSet(lexicon.References)
	letteredNouns = newWordSet(lexicon.LetteredNouns)
	prefixes      = newWordSet(lexicon.Prefixes)
	units         = newWordSet(lexicon.UnitSymbols)
	bareNegatives = newWordSet(lexicon.BareNegatives)
	clitics       = newWordSet(lexicon.Clitics)
	zoneWords     = newWordSet(lexicon.InZoneNames)
	periods       = newWordSet(lexicon.NumberedPeriods)
	logLevels     = newWordSet(lexicon.LogLevels)
	conjunctions  = newWordSet(lexicon.Conjunctions)
	prepositions  = newWordSet(lexicon.Prepositions)
	needsTime     = newWordSet(lexicon.NeedingTimes)
	danglers      = newWordSet(lexicon.Danglers)
	openers       = newWordSet(lexicon.SentenceOpeners)
	speechVerbs   = newWordSet(lexicon.SpeechVerbs)
)

func isMonth(word string) bool {
	return lexicon.Months[strings.ToLower(strings.TrimSuffix(word, "."))] > 0
}

func isWeekday(word string) bool {
	return lexicon.Weekdays[strings.ToLower(strings.TrimSuffix(word, "."))] > 0
}

// isOpener reports whether word is a common word with a capital that only the
// start of a sentence explains.
func isOpener(word string) bool {
	return (isCapitalized(word) || word == "A") && (openers.has(word) || prepositions.has(word) || conjunctions.has(word))
}

// isLeadIn reports whether word is an abbreviation that cannot end a sentence.
func isLeadIn(word string) bool {
	stem, dotted := strings.CutSuffix(word, ".")
	return dotted && (leadIns.has(stem) || titles.has(stem) && startsUpper(stem) || stem == "v")
}
