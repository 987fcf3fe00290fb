package lexicon

// The words in and around proper names.
const (
	Courtesies List = "mr mrs ms miss"
	Titles          = Courtesies + " sir lord dame lady mx dr prof professor rev pc dc sgt judge justice president senator"
	LegalForms List = "ltd limited inc plc corp corporation llc llp co gmbh ag"
	// NameSuffixes may follow a name after a comma.
	NameSuffixes List = "jr sr ii iii inc ltd llc llp esq md phd"

	// InNamesOfThings are the words that show a name to be no person's.
	InNamesOfThings List = `new north south east west united national royal general city county state states street road river bank
		hospital clinic school college university court council department ministry office company group airlines airport police utc
		el las los san santa sierra fort mount lake port valley island gulf pacific`
	// AlsoNames are the common words and months that are people's names too.
	AlsoNames List = "will may mark bill rose march april june sue rob pat grant hope brown white black green young long page price"
	// Openers are no names, though they often have a capital.
	Openers List = `a an the this that these those there he she his her it its i we our you your they their my in on at by for from to of with
		after before during since until when while as although because if but and or so then later earlier however no not nobody
		both all some one two three four five six seven eight nine ten twelve twenty several last next police once what who`
)

// Pronouns.
const (
	OfTheWriter   List = "i me my"
	WithTheWriter      = OfTheWriter + " we us our"
	OfOnePerson   List = "he him his she her hers"
	OfAMan        List = "he him his mr"
	OfAWoman      List = "she her hers mrs ms miss"
)
