package train

import (
	"cmp"
	"io"
	"math/rand/v2"
	"slices"

	"thence/internal/lab/corpus"
)

// An excerpt is some units of a text, which need not be neighbours, and the
// links among them.
type excerpt struct {
	*text
	chosen []int
	among  []corpus.Link
	tokens int
}

func (x *text) excerpt(chosen []int) excerpt {
	e := excerpt{text: x, chosen: chosen}
	has := make([]bool, len(x.units))
	for _, u := range chosen {
		has[u], e.tokens = true, e.tokens+x.units[u].Tokens()
	}
	for _, link := range x.links {
		if has[link.units[0]] && has[link.units[1]] {
			e.among = append(e.among, link.Link)
		}
	}
	return e
}

func (x *text) whole() excerpt {
	all := make([]int, len(x.units))
	for u := range all {
		all[u] = u
	}
	return x.excerpt(all)
}

// divide makes one epoch of a text: excerpts of about the given size that have
// every unit. An excerpt grows along a random link, to an unused unit if there
// is one, so it is a stretch of the text where links are short and a scattering
// where they are long. Near links get more turns than far ones, and in a long
// text some may get none.
func (x *text) divide(size int, rng *rand.Rand) (excerpts []excerpt) {
	used := make([]bool, len(x.units))
	for _, first := range rng.Perm(len(x.units)) {
		if used[first] {
			continue
		}
		used[first] = true
		e := x.excerpt([]int{first})
		for {
			var fresh, all []int
			for _, link := range x.links {
				for end, u := range link.units {
					if !slices.Contains(e.chosen, u) && slices.Contains(e.chosen, link.units[1-end]) {
						if all = append(all, u); !used[u] {
							fresh = append(fresh, u)
						}
					}
				}
			}
			// No unit goes alone if it has a partner, or their links might never be seen.
			if len(fresh) == 0 && len(e.chosen) == 1 {
				fresh = all
			}
			if len(fresh) == 0 {
				break
			}
			next := fresh[rng.IntN(len(fresh))]
			if len(e.chosen) > 1 && e.tokens+x.units[next].Tokens()/2 > size {
				break
			}
			used[next], e = true, x.excerpt(append(e.chosen, next))
		}
		excerpts = append(excerpts, e)
	}
	return excerpts
}

// epochsOf returns the excerpts of so many epochs, each in an order of its own.
func epochsOf(texts []*text, epochs float64, size int, rng *rand.Rand) (all []excerpt) {
	for ; epochs > 0; epochs-- {
		var epoch []excerpt
		for _, x := range texts {
			epoch = append(epoch, x.divide(size, rng)...)
		}
		rng.Shuffle(len(epoch), func(a, b int) { epoch[a], epoch[b] = epoch[b], epoch[a] })
		all = append(all, epoch[:int(min(epochs, 1)*float64(len(epoch)))]...)
	}
	return all
}

// sayCoverage says how many links no excerpt has.
func sayCoverage(log io.Writer, texts []*text, excerpts []excerpt) {
	type place struct {
		*text
		units [2]int
	}
	met, links, missed := map[place]bool{}, 0, 0
	for _, e := range excerpts {
		for _, a := range e.chosen {
			for _, b := range e.chosen {
				met[place{e.text, [2]int{a, b}}] = true
			}
		}
	}
	for _, x := range texts {
		for _, link := range x.links {
			if links++; !met[place{x, link.units}] {
				missed++
			}
		}
	}
	if missed > 0 {
		say(log, "%d of %d labelled pairs fall in no step: more epochs or a higher training.passage_tokens would meet more", missed, links)
	}
}

// A turn is something to learn from, and its place in the run from 0 to 1.
type turn[T any] struct {
	item   T
	tokens int
	at     float64
}

// intoSteps mixes turns by their places, and cuts them into steps of about the given size.
func intoSteps[T any](turns []turn[T], size int) (steps [][]T) {
	slices.SortStableFunc(turns, func(a, b turn[T]) int { return cmp.Compare(a.at, b.at) })
	tokens := 0
	for _, t := range turns {
		if len(steps) == 0 || tokens+t.tokens/2 > size {
			steps, tokens = append(steps, nil), 0
		}
		steps[len(steps)-1] = append(steps[len(steps)-1], t.item)
		tokens += t.tokens
	}
	return steps
}
