package lexicon

// Signs, parts of words, and abbreviations without their full stop.
const (
	Dashes List = `- -- – —`
	// LeadIns come before what they qualify, and so never end a sentence.
	LeadIns List = `mr mrs messrs mme mlle prof gov govs sen sens lt lieut sgt capt cpl pvt pfc cmdr cdr brig maj supt insp msgr
		atty asst mt vs viz cf e.g i.e eg ie approx esp incl excl attn a.k.a`
	// ShortTitles are LeadIns when capitalised, and plain words or units otherwise.
	ShortTitles List = `ms dr drs gen col rep reps rev hon pres adm det fr ft st spec amb`
	// Abbreviations may or may not end a sentence.
	Abbreviations List = `jan feb apr jun jul aug sep sept oct nov dec tue tues thu thur thurs fri inc corp co cos ltd bros jr sr esq
		cie ret dept univ assn assoc govt intl natl ave blvd rd hwy ste etc al ibid ph.d ph.ds misc yrs hrs mins wks
		mos lb lbs oz sq tsp tbsp v ariz calif colo conn fla kan kans ky md mich minn mont neb nev okla tenn tex va vt
		wis wyo`
	// CapitalisedAbbreviations are abbreviations only when capitalised.
	CapitalisedAbbreviations List = `mon wed sat mar ala ark del ga ill ind la mass miss mo ore pa wash ont que`
	// References are abbreviations only before a number or a month.
	References List = `no nos art fig figs sec sect p pp vol vols para paras ch chap ext tel ref ex exh eq est c ca b d s ss op pg pt
		rm apt ver sun`
	// Prefixes keep their hyphen: "e-mail" and "mid-July" are one word each.
	Prefixes List = `anti arch bi co counter cross de e eco ex extra hyper inter intra macro micro mid mini mis multi neo non over
		pan peri post pre pro pseudo psycho quasi re semi socio sub super trans tri ultra un uni vice`
	// UnitSymbols are split from a number that they touch.
	UnitSymbols List = `am pm a.m p.m k m b bn mn mm cm km mi ft yd kg g mg mcg lb lbs oz ml l cc mph kph hz khz mhz ghz kb mb gb tb
		kw mw x h hr hrs min mins sec ms yr yrs wk wks day mo mos yo`
	// BareNegatives are contractions written without their apostrophe.
	BareNegatives List = `dont doesnt didnt cant wont isnt arent wasnt werent hasnt havent hadnt couldnt wouldnt shouldnt aint`
	Clitics       List = `s m d ll re ve`
	NumberSigns   List = `$ £ € ¥ ₹ # §`
)
