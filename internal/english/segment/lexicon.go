package segment

import (
	"strings"
	"sync"
)

// A wordSet is a list of words in lower case, built when first used.
type wordSet func() map[string]bool

func newWordSet(words string) wordSet {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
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

// Abbreviations are listed without their full stop.
var (
	// leadIns come before what they qualify, and so never end a sentence.
	leadIns = newWordSet(`mr mrs messrs mme mlle prof gov govs sen sens lt lieut sgt capt cpl pvt pfc
		cmdr cdr brig maj supt insp msgr atty asst mt vs viz cf e.g i.e eg ie approx esp incl excl attn a.k.a`)
	// titles are lead-ins when capitalised, and plain words or units otherwise.
	titles = newWordSet(`ms dr drs gen col rep reps rev hon pres adm det fr ft st spec amb`)
	// abbreviations may or may not end a sentence.
	abbreviations = newWordSet(`jan feb apr jun jul aug sep sept oct nov dec tue tues thu thur thurs fri
		inc corp co cos ltd bros jr sr esq cie ret dept univ assn assoc govt intl natl ave blvd rd hwy ste
		etc al ibid ph.d ph.ds misc yrs hrs mins wks mos lb lbs oz sq tsp tbsp v
		ariz calif colo conn fla kan kans ky md mich minn mont neb nev okla tenn tex va vt wis wyo`)
	// namesakes are abbreviations only when capitalised.
	namesakes = newWordSet(`mon wed sat mar ala ark del ga ill ind la mass miss mo ore pa wash ont que`)
	// references are abbreviations only before a number or a month.
	references = newWordSet(`no nos art fig figs sec sect p pp vol vols para paras ch chap ext tel ref
		ex exh eq est c ca b d s ss op pg pt rm apt ver sun`)
	// letteredNouns are followed by a letter that is no initial: "Plan B."
	letteredNouns = newWordSet(`vitamin hepatitis influenza type group class grade phase stage plan option war
		exhibit appendix annex schedule section part series block building wing ward unit room gate terminal`)
)

var (
	// prefixes keep their hyphen: "e-mail" and "mid-July" are one word each.
	prefixes = newWordSet(`anti arch bi co counter cross de e eco ex extra hyper inter intra macro micro mid
		mini mis multi neo non over pan peri post pre pro pseudo psycho quasi re semi socio sub super
		trans tri ultra un uni vice`)
	// units are split from a number that they touch.
	units = newWordSet(`am pm a.m p.m k m b bn mn mm cm km mi ft yd kg g mg mcg lb lbs oz ml l cc mph kph
		hz khz mhz ghz kb mb gb tb kw mw x h hr hrs min mins sec ms yr yrs wk wks day mo mos yo`)
	// bareNegatives are contractions written without their apostrophe.
	bareNegatives = newWordSet(`dont doesnt didnt cant wont isnt arent wasnt werent hasnt havent hadnt
		couldnt wouldnt shouldnt aint`)
	clitics = newWordSet(`s m d ll re ve`)
)

var (
	months = newWordSet(`january february march april may june july august september october november december
		jan feb mar apr jun jul aug sep sept oct nov dec`)
	weekdays = newWordSet(`monday tuesday wednesday thursday friday saturday sunday
		mon tue tues wed thu thur thurs fri sat sun`)
	// zoneWords occur in the name of a time zone: "Eastern", "Hong Kong time".
	zoneWords = newWordSet(`eastern central mountain pacific local time`)
	// periods are numbered in a diary or a report: "Day 3".
	periods   = newWordSet(`day week month year`)
	logLevels = newWordSet(`trace debug info notice warn warning error fatal critical`)

	conjunctions = newWordSet(`and but or nor while whereas although because then`)
	prepositions = newWordSet(`about after around at before between by during for from in into of on onto
		since through till to toward towards until upon with within without`)
	// needsTime are words that hardly end an entry, and that a time often follows.
	needsTime = newWordSet(`at of from until till since between and to the`)
	// danglers, like prepositions and conjunctions, need a word after them.
	danglers = newWordSet(`a an the its their his our your my whose every that which who when where if as than
		is are was were be been has have had will would could should last next early late dated`)
	// openers, like prepositions and conjunctions, have a capital only at the start of a sentence.
	openers = newWordSet(`a an the this that these those there here he she it they we you his her its their our
		my your some many most all both each no not none neither several other others another such one
		however meanwhile later earlier afterwards also still yet so thus now today yesterday tomorrow
		when where what why how who if as though once despite according under among even only last
		please thanks is are was were do does did mr. mrs. ms. dr.`)
	speechVerbs = newWordSet(`said says asked asks replied shouted cried yelled exclaimed called wondered
		demanded whispered wrote added screamed`)
)

func isMonth(word string) bool { return months.has(strings.TrimSuffix(word, ".")) }

func isWeekday(word string) bool { return weekdays.has(strings.TrimSuffix(word, ".")) }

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
