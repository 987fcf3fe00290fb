package inflect

import (
	"strings"
	"sync"
)

// irregularVerbs gives each verb, its past tense and any other past forms.
const irregularVerbs = `
	arise:arose:arisen awake:awoke:awoken bear:bore:born:borne beat:beat:beaten become:became befall:befell:befallen
	begin:began:begun bend:bent bet:bet bid:bid bind:bound bite:bit:bitten bleed:bled blow:blew:blown break:broke:broken
	breed:bred bring:brought broadcast:broadcast build:built burn:burned:burnt burst:burst buy:bought cast:cast
	catch:caught choose:chose:chosen cling:clung come:came cost:cost creep:crept cut:cut deal:dealt dig:dug do:did:done
	draw:drew:drawn dream:dreamed:dreamt drink:drank:drunk drive:drove:driven eat:ate:eaten fall:fell:fallen feed:fed
	feel:felt fight:fought find:found flee:fled fling:flung fly:flew:flown forbid:forbade:forbidden forecast:forecast
	forget:forgot:forgotten forgive:forgave:forgiven freeze:froze:frozen get:got:gotten give:gave:given go:went:gone
	grind:ground grow:grew:grown hang:hung have:had hear:heard hide:hid:hidden hit:hit hold:held hurt:hurt keep:kept
	kneel:knelt know:knew:known lay:laid lead:led leap:leapt learn:learned:learnt leave:left lend:lent let:let
	lie:lied:lay:lain light:lit lose:lost make:made mean:meant meet:met mistake:mistook:mistaken pay:paid
	prove:proved:proven put:put quit:quit read:read rid:rid ride:rode:ridden ring:rang:rung rise:rose:risen run:ran
	say:said see:saw:seen seek:sought sell:sold send:sent set:set sew:sewed:sewn shake:shook:shaken shed:shed
	shine:shone shoot:shot show:showed:shown shrink:shrank:shrunk shut:shut sing:sang:sung sink:sank:sunk sit:sat
	slay:slew:slain sleep:slept slide:slid sow:sowed:sown speak:spoke:spoken speed:sped spend:spent spill:spilled:spilt
	spin:spun spit:spat split:split spread:spread spring:sprang:sprung stand:stood steal:stole:stolen stick:stuck
	sting:stung stride:strode strike:struck:stricken string:strung strive:strove:striven swear:swore:sworn sweep:swept
	swell:swelled:swollen swim:swam:swum swing:swung take:took:taken teach:taught tear:tore:torn tell:told think:thought
	throw:threw:thrown thrust:thrust wake:woke:woken wear:wore:worn weave:wove:woven weep:wept win:won wind:wound
	write:wrote:written`

// prefixes leave a verb's forms as they are: "undergo", "underwent".
var prefixes = [...]string{"", "re", "over", "under", "with", "out", "up", "mis", "un", "fore"}

// irregulars maps a past form to its verb.
var irregulars = sync.OnceValue(func() map[string]string {
	verbs := map[string]string{}
	for entry := range strings.FieldsSeq(irregularVerbs) {
		forms := strings.Split(entry, ":")
		for _, form := range forms[1:] {
			verbs[form] = forms[0]
		}
	}
	return verbs
})

// lookUp returns the entry for word, which may have a prefix, or "".
func lookUp(table map[string]string, word string) string {
	for _, prefix := range prefixes {
		if base, ok := strings.CutPrefix(word, prefix); ok && table[base] != "" && word != "relay" {
			return prefix + table[base]
		}
	}
	return ""
}
