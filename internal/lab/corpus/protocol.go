package corpus

import (
	"fmt"
	"slices"

	"thence/internal/model/relation"
)

// ProtocolMulCo names the pairs that the MulCo paper tests on: those between
// events of TimeBank-Dense's nine test documents, less the vague ones. There
// are 272 in MATRES, which counts these documents as training data, and 789 in
// TimeBank-Dense.
const ProtocolMulCo = "mulco"

// LoadMulCo reads the pairs of ProtocolMulCo from matres or tbdense.
func LoadMulCo(dataDir, name string) (*Set, error) {
	set, read := newSet(name, Test, relation.SchemeDense), readTBDense
	switch name {
	case "tbdense":
	case "matres":
		set, read = newSet(name, Test, relation.SchemeStart), readMATRESOfTBDense
	default:
		return nil, fmt.Errorf("the protocol %s is for matres and tbdense, not %s", ProtocolMulCo, name)
	}
	set.Protocol = ProtocolMulCo
	if _, err := set.filled(dataDir, read); err != nil {
		return nil, err
	}
	for _, doc := range set.Documents {
		doc.Links = slices.DeleteFunc(doc.Links, func(l Link) bool { return l.Label == relation.Vague || !l.JoinsEvents() })
	}
	return set, nil
}

func readMATRESOfTBDense(set *Set, dataDir string) error {
	test := setOf(listed("tbdense-test"))
	return set.addPairs(dataDir, labelFile{"matres/timebank.txt", timeBankDir, matresColumns, true, func(id string) bool { return test[id] }})
}
