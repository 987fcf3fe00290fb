package lexicon

// Nouns by kind.
const (
	// SuddenEvents are soon over, unlike a war or a drought.
	SuddenEvents List = `accident crash collision derailment explosion blast bombing shooting attack raid airstrike earthquake quake
		landslide avalanche collapse stampede fire blaze storm tornado tsunami mudslide`
	Relatives List = `father mother parent brother sister sibling son daughter child wife husband uncle aunt cousin nephew niece
		grandfather grandmother grandson granddaughter friend partner`
	// Patients are what a report calls the one whom it is about.
	Patients List = `patient man woman boy girl infant baby`
	// LetteredNouns are followed by a letter that is no initial: "Plan B."
	LetteredNouns List = `vitamin hepatitis influenza type group class grade phase stage plan option war exhibit appendix annex schedule
		section part series block building wing ward unit room gate terminal`
	LogLevels List = `trace debug info notice warn warning error fatal critical`
	// NumberLabels introduce a number that names something.
	NumberLabels List = `no nos number num nr ref reference code pin room suite flat apartment apt unit box flight route highway bus
		port page pages pp line row section article rule clause chapter verse paragraph resolution version v ver build
		release firmware model serial part item lot batch invoice order ticket case issue bug form error status
		extension ext tel phone fax call dial account badge iso rfc pid windows office usd eur gbp rs score scored
		exhibit gate platform table figure locker plot bed sku bib zip postcode docket claim receipt reg id cell seat
		stand bay channel train job task pr commit revision rev`
	// Measures follow a number that is a quantity.
	Measures List = `% percent per kg g mg mcg lb lbs oz t ton tonne km m cm mm ft feet mi mile metre meter ml l cc iu kcal cal kw
		mw kwh w v hz khz mhz ghz rpm psi mph kph kb mb gb tb ms px sq square cubic hundred thousand million billion
		usd eur gbp yen euro dollar people men women children staff police personnel aircraft cattle sheep more other
		fewer strong`
	Streets List = `street st avenue ave road rd lane ln drive boulevard blvd way place terrace crescent parkway highway broadway`
)
