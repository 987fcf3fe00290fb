package ingest

import (
	"strings"
	"sync"
	"unicode"
)

// Function words. The foreign ones, of the commonest languages in the Latin
// alphabet, leave out any that is also a usual word or abbreviation in English.
const (
	englishWords = "the of and to that was were with for his her he she they it from by at has had have been " +
		"this which not but after before when who said are be would will their we you"
	foreignWords = "le les des une est dans pour qui que sur avec été ont sont pas aux du au elle il et la de " +
		"der das und ist nicht ein eine einen mit von den dem sich auf für wurde wurden nach bei im zu " +
		"el los las una por con para fue del se su como más pero en un " +
		"gli della che è sono nel alla dei di uma não foi em dos na ao " +
		"het een van niet zijn werd voor op naar och att det som är på av og til ikke blev " +
		"się nie jest że przez oraz w z že je byl și în cu că bir ve bu için ile " +
		"ja oli että hän az és egy hogy yang dan dengan untuk pada của và là được"
)

var wordLanguage = sync.OnceValue(func() map[string]bool {
	isEnglish := map[string]bool{}
	for word := range strings.FieldsSeq(foreignWords) {
		isEnglish[word] = false
	}
	for word := range strings.FieldsSeq(englishWords) {
		isEnglish[word] = true
	}
	return isEnglish
})

// languageSample is how many bytes suffice to tell.
const languageSample = 20_000

// seemsEnglish asks for evidence of another language, not of English, because
// notes, logs and tables have few function words.
func seemsEnglish(text string) bool {
	text = text[:min(len(text), languageSample)]
	var latin, accented, otherScript int
	for _, r := range text {
		switch {
		case !unicode.IsLetter(r):
		case r <= unicode.MaxASCII:
			latin++
		case unicode.Is(unicode.Latin, r):
			accented++
		default:
			otherScript++
		}
	}
	var english, foreign int
	fields := strings.Fields(text)
	for i, word := range fields {
		word = strings.TrimFunc(word, isNotLetter)
		if wordLanguage()[strings.ToLower(word)] {
			english++
		} else if _, known := wordLanguage()[word]; known && !withinName(fields, i) {
			foreign++
		}
	}
	words := len(fields)
	switch {
	case 2*otherScript > latin+accented:
		return false
	case foreign >= 2 && foreign > 3*english && 12*foreign > words:
		return false
	}
	return words < 8 || 30*english > words || 30*accented < latin
}

// withinName reports whether word i is a particle, as in "Charles de Gaulle".
func withinName(words []string, i int) bool {
	capital := func(j int) bool { return j >= 0 && j < len(words) && words[j][0] >= 'A' && words[j][0] <= 'Z' }
	return strings.Contains(" de du la el van von der ", " "+words[i]+" ") && (capital(i-1) || capital(i+1))
}
