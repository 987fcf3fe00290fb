package lexicon

// Function words and modifiers.
const (
	NegativeAdverbs    List = `not n't n’t never neither nor`
	NegativePronouns   List = `nobody nothing none neither no-one noone`
	Conditions         List = `if unless whether provided providing assuming supposing lest`
	TemporalMarkers    List = `after before when while until till once upon since during following`
	DoubtfulModals     List = `could might may would should can must ought`
	FutureModals       List = `will shall 'll ’ll wo`
	FutureAdjectives   List = `planned scheduled upcoming forthcoming next future expected impending imminent pending`
	DoubtfulAdjectives List = `possible potential proposed suspected hypothetical likely probable any`
	OngoingAdjectives  List = `ongoing continuing current persistent`
	Negations          List = `not n't no never neither nor without`
	// Speakers are the pronouns for the writer and the reader.
	Speakers     List = `i we you`
	Conjunctions List = `and but or nor while whereas although because then`
	Prepositions List = `about after around at before between by during for from in into of on onto since through till to toward
		towards until upon with within without`
	// Danglers need a word after them.
	Danglers List = `a an the its their his our your my whose every that which who when where if as than is are was were be been
		has have had will would could should last next early late dated`
	// SentenceOpeners have a capital only at the start of a sentence.
	SentenceOpeners List = `a an the this that these those there here he she it they we you his her its their our my your some many most
		all both each no not none neither several other others another such one however meanwhile later earlier
		afterwards also still yet so thus now today yesterday tomorrow when where what why how who if as though once
		despite according under among even only last please thanks is are was were do does did mr. mrs. ms. dr.`
	Possessives   List = `his her their my your our its whose`
	FunctionWords List = `the a an and or but of in on at to by for from with without as when while after before until till through
		since during that which who where because so if though although than then he she it they we i you his her its
		their our my this these there is are was were has have had will would could should can did does do not also
		only alone onwards onward between under over into near against about around following however both all some no
		last next early late mid`
)
