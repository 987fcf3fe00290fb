package chronology

import (
	"cmp"
	"math"
	"slices"

	"thence/internal/model/same"
)

// shortlist pairs each line with the few earlier ones that share most of its
// rare words. The cost of a line does not grow with their number.
func shortlist(accounts []*same.Account, isAllowed func(earlier, later int) bool) (couples []couple) {
	const (
		most       = 24 // for each line
		headWeight = 0.3
		recent     = 96 // lines that are looked at for each word
	)
	withWord, weights := map[uint32][]int{}, make([]float64, len(accounts))
	for i, account := range accounts {
		if account == nil {
			continue
		}
		var found []int
		for _, root := range account.Roots {
			all := withWord[root]
			weight := 1 / math.Sqrt(float64(len(all)+1))
			if root == account.Head() {
				weight += headWeight
			}
			for _, k := range all[max(0, len(all)-recent):] {
				if weights[k] == 0 {
					found = append(found, k)
				}
				weights[k] += weight
			}
			withWord[root] = append(all, i)
		}
		slices.SortFunc(found, func(a, b int) int { return cmp.Or(cmp.Compare(weights[b], weights[a]), b-a) })
		taken := 0
		for _, k := range found {
			if weights[k] = 0; taken < most && isAllowed(k, i) {
				couples, taken = append(couples, couple{k, i}), taken+1
			}
		}
	}
	return couples
}
