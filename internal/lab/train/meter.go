package train

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A meter keeps the recent mean loss of each task.
type meter map[string]struct{ sum, count float32 }

// memory is how much of the past each new batch leaves in the mean.
const memory = 0.98

func (m meter) add(task string, sum float32, count int) {
	recent := m[task]
	recent.sum, recent.count = memory*recent.sum+sum, memory*recent.count+float32(count)
	m[task] = recent
}

func (m meter) String() string {
	var parts []string
	for _, task := range slices.Sorted(maps.Keys(m)) {
		parts = append(parts, fmt.Sprintf("%s %.3f", task, m[task].sum/m[task].count))
	}
	return strings.Join(parts, " ")
}
