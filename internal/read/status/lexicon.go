package status

import "strings"

// A wordList is words separated by white space. As a constant, it costs
// nothing at start-up.
type wordList string

func (l wordList) has(word string) bool {
	for from := 0; word != ""; {
		i := strings.Index(string(l[from:]), word)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || l[start-1] <= ' ') && (end == len(l) || l[end] <= ' ') {
			return true
		}
		from = start + 1
	}
	return false
}

// Words that govern an event, by what they imply of it.
const (
	// "failed to sound", "denied taking", "a refusal to pay"
	negating wordList = `fail failure refuse refusal decline deny denial neglect omit unable inability unwilling
		avoid avert prevent cancel cancellation scrap abandon abort forgo skip pretend yet impossible`
	// "stopped him from leaving"
	blocking wordList = `stop keep bar ban block prohibit forbid refrain abstain dissuade deter save exempt`
	// "cancelled the match": these deny even an event that is spoken of as known.
	cancelling wordList = `avoid avert prevent cancel cancellation scrap foil thwart skip`
	// "plans to add", "is due to open"
	planning wordList = `plan intend intention schedule expect due set slate poise about agree agreement promise
		pledge vow commit prepare aim arrange book await forecast predict anticipate project undertake ready vote`
	// "postponed the vote"
	postponing wordList = `postpone reschedule adjourn defer`
	// "hopes to win", "the risk of flooding"
	supposing wordList = `want hope wish try attempt seek consider propose proposal threaten threat ask request urge
		recommend recommendation advise advice need offer fear worry doubt wonder imagine suppose assume speculate
		likely unlikely possible possibility chance risk danger prospect option opportunity effort bid demand
		encourage invite instruct require like prefer willing eager keen reluctant contemplate struggle apply
		suspect suspicion accuse accusation allegation rumour rumor unclear uncertain`
	// "told them to leave": these leave only an infinitive open.
	directing wordList = `tell order direct warn call appeal allow permit authorise authorize permission right power ability`
	// "charged with stealing"
	charging wordList = `charge indict`
)

// Verbs by kind.
const (
	reporting wordList = `say tell claim allege report state announce add write explain argue insist testify confirm
		admit acknowledge concede warn note estimate believe think assert maintain contend recall complain declare
		comment stress reveal disclose suggest indicate tweet reply respond inform conclude clarify remark`
	// Light and aspectual verbs say only that their noun takes place.
	light wordList = `be have take make do give get hold occur happen begin start end finish continue resume last
		undergo suffer conduct perform carry launch stage receive experience complete commence erupt break follow
		come go sustain develop open close`
	continuing wordList = `continue keep remain persist`
	stative    wordList = `be have live work own know serve remain stay run lead teach suffer hold belong operate`
	// These take place even when they come up with nothing.
	showing wordList = `show reveal indicate demonstrate report`
)

// Function words and modifiers.
const (
	negativeAdverbs   wordList = `not n't n’t never neither nor`
	negativePronouns  wordList = `nobody nothing none neither no-one noone`
	conditions        wordList = `if unless whether provided providing assuming supposing lest`
	temporalMarkers   wordList = `after before when while until till once upon since during following`
	doubtfulModals    wordList = `could might may would should can must ought`
	futureModals      wordList = `will shall 'll ’ll wo`
	futureAdjectives  wordList = `planned scheduled upcoming forthcoming next future expected impending imminent pending`
	doubtfulAdjective wordList = `possible potential proposed suspected hypothetical likely probable any`
	ongoingAdjectives wordList = `ongoing continuing current persistent`
)
