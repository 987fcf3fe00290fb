package describe

import "cmp"

// synonyms pairs a word with the plainest one for the same kind of event.
const synonyms = ` blaze:fire inferno:fire blast:explode detonation:explode crash:collide quake:earthquake tremor:earthquake
 wedding:marry wed:marry murder:kill slaying:kill heist:rob burglary:burgle surgery:operate operation:operate sack:dismiss
 departure:leave ballot:vote downtime:outage deployment:deploy rollout:deploy breach:hack intrusion:hack `

// Kind returns what the verbs and nouns for one kind of event have in common:
// "exploded", "explosion" and "blast" have the same.
func Kind(lemma string) string {
	lemma = cmp.Or(pairedWith(derivedNouns, lemma), lemma)
	return stem(cmp.Or(pairedWith(synonyms, lemma), lemma))
}
