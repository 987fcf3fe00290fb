package lexicon

// Verbs and their nouns, by what they say of an event.
const (
	// Negating words deny what they govern: "failed to sound", "a refusal to pay".
	Negating List = `fail failure refuse refusal decline deny denial neglect omit unable inability unwilling avoid avert prevent
		cancel cancellation scrap abandon abort forgo skip pretend yet impossible`
	// Blocking words keep it from happening: "stopped him from leaving".
	Blocking List = `stop keep bar ban block prohibit forbid refrain abstain dissuade deter save exempt`
	// Cancelling words deny even an event that is spoken of as known: "cancelled the match".
	Cancelling List = `avoid avert prevent cancel cancellation scrap foil thwart skip`
	// Planning words put it in the future: "plans to add", "is due to open".
	Planning List = `plan intend intention schedule expect due set slate poise about agree agreement promise pledge vow commit
		prepare aim arrange book await forecast predict anticipate project undertake ready vote`
	// Postponing words do so too: "postponed the vote".
	Postponing List = `postpone reschedule adjourn defer`
	// Supposing words leave it open: "hopes to win", "the risk of flooding".
	Supposing List = `want hope wish try attempt seek consider propose proposal threaten threat ask request urge recommend
		recommendation advise advice need offer fear worry doubt wonder imagine suppose assume speculate likely
		unlikely possible possibility chance risk danger prospect option opportunity effort bid demand encourage
		invite instruct require like prefer willing eager keen reluctant contemplate struggle apply suspect suspicion
		accuse accusation allegation rumour rumor unclear uncertain`
	// Directing words leave only an infinitive open: "told them to leave".
	Directing List = `tell order direct warn call appeal allow permit authorise authorize permission right power ability`
	// Charging words allege it: "charged with stealing".
	Charging  List = `charge indict`
	Reporting List = `say tell claim allege report state announce add write explain argue insist testify confirm admit acknowledge
		concede warn note estimate believe think assert maintain contend recall complain declare comment stress reveal
		disclose suggest indicate tweet reply respond inform conclude clarify remark`
	// Light verbs say only that their noun takes place.
	Light List = `be have take make do give get hold occur happen begin start end finish continue resume last undergo suffer
		conduct perform carry launch stage receive experience complete commence erupt break follow come go sustain
		develop open close`
	Continuing List = `continue keep remain persist`
	Stative    List = `be have live work own know serve remain stay run lead teach suffer hold belong operate`
	// Showing verbs take place even when they come up with nothing.
	Showing      List = `show reveal indicate demonstrate report`
	Scheduling   List = `schedule set plan slate book list fix arrange call`
	Rescheduling List = `postpone reschedule delay defer adjourn push`
	// Changing words take "from May" for a baseline.
	Changing List = `rise fall increase decrease decline drop grow climb jump slip gain change improve double surge plunge recover
		move up down unchanged`
	Lasting List = `be live work serve own hold lead run teach know remain operate rule govern manage chair head suffer have stay
		reside`
	// Staying verbs last as long as their complement: "stayed paused".
	Staying List = `stay remain keep continue`
	// Allotting verbs take "for a year" for what is given, and not for how long they took.
	Allotting List = Scheduling + " " + `jail imprison sentence extend renew ask apply pay prescribe elect appoint sign agree order account provide
		allow`
	// HappeningOnce are the verbs for which two dates are likelier a slip than two events.
	HappeningOnce List = `die bear dismiss resign retire bury graduate marry admit discharge arrest collide`
	SpeechVerbs   List = `said says asked asks replied shouted cried yelled exclaimed called wondered demanded whispered wrote added
		screamed`
	IrregularPasts List = `was were had did said told began came went took made gave got left met ran rose fell won lost sold bought paid
		held sent saw found broke struck spoke wrote became built fled flew drove shot sank led brought caught fought
		kept knew threw withdrew stood spent woke felt grew drew blew ate slept stole swore chose heard underwent born
		seen taken given sat`
)
