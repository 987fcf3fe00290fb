package lexicon

// The words of questions. These are classes of grammar: what words mean is for the networks.
const (
	Auxiliaries List = `do be have will shall may might can could would should must`
	// Denying words say that the event which a question names did not happen.
	Denying List = `not n't never cannot unable`
	// Failing words say so before an infinitive: "failed to appear".
	Failing List = `fail failure neglect omit`
	// Starting and Ending are the aspectual verbs, which tell a phase of another event.
	Starting List = `start begin commence`
	Ending   List = `end finish stop cease complete conclude over`
	// Occurring and Vague words do not tell one event from another.
	Occurring List = `happen occur occure take place go come transpire event thing`
	Vague     List = `do be have get make give able someone something somebody anything else other exactly actually really
		already yet also ever then now part time text story article passage document`
	// Accompanying words put one event at the time of another.
	Accompanying List = `during while whilst amid as throughout at in when`
	// Ordinals are in their order.
	Ordinals List = `first second third fourth fifth`
)
