package corpus

import (
	"fmt"
	"testing"
)

func TestECBHasTheChainsOfItsCheckedSentences(t *testing.T) {
	const article = `<Document><token t_id="1" sentence="0">http</token>
<token t_id="2" sentence="1">Mill</token><token t_id="3" sentence="1">burns</token><token t_id="4" sentence="1">down</token>
<token t_id="5" sentence="2">Crowds</token><token t_id="6" sentence="2">watch</token>
<Markables><ACTION_OCCURRENCE m_id="1"><token_anchor t_id="3"/><token_anchor t_id="4"/></ACTION_OCCURRENCE>
<ACTION_PERCEPTION m_id="2"><token_anchor t_id="6"/></ACTION_PERCEPTION><ACTION_OCCURRENCE m_id="3"/></Markables>
<Relations><CROSS_DOC_COREF note="ACT1"><source m_id="1"/><target m_id="3"/></CROSS_DOC_COREF></Relations></Document>`
	dir := writeFiles(t, map[string]string{"ECBplus_coreference_sentences.csv": "Topic,File,Sentence Number\r\n7,1ecbplus,1\r\n", "ECB+/7/7_1ecbplus.xml": article})
	reports, err := readECB(dir, []string{"7"})
	if want := "[{ecbplus/7_1ecbplus 7 7ecbplus Mill burns down\n\nCrowds watch [{{5 15} ACT1}]}]"; err != nil || fmt.Sprint(reports) != want {
		t.Errorf("got %q, error %v", fmt.Sprint(reports), err)
	}
}
