package points

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const size = 5

// satisfiable tries every way to put the points on a line.
func satisfiable(arcs []Arc) bool {
	var at [size]int
	for {
		if !slices.ContainsFunc(arcs, func(a Arc) bool { return at[a.From] > at[a.To] || a.Strict && at[a.From] == at[a.To] }) {
			return true
		}
		i := slices.IndexFunc(at[:], func(place int) bool { return place < size-1 })
		if i < 0 {
			return false
		}
		at[i]++
		clear(at[:i])
	}
}

func TestAgainstBruteForce(t *testing.T) {
	point := rapid.IntRange(0, size-1)
	anArc := rapid.Custom(func(t *rapid.T) Arc {
		return Arc{point.Draw(t, "from"), point.Draw(t, "to"), rapid.Bool().Draw(t, "strict")}
	})
	rapid.Check(t, func(t *rapid.T) {
		kept := []Arc{{0, 1, true}}
		g := New(size)
		g.Add(kept...)
		claims := rapid.SliceOfN(rapid.SliceOfN(anArc, 1, 2), 4, 12).Draw(t, "claims")
		refused := g.Admit(claims)
		for i, claim := range claims {
			if _, out := refused[i]; out == satisfiable(slices.Concat(kept, claim)) {
				t.Fatalf("claim %d: refused is %v", i, out)
			} else if !out {
				kept = append(kept, claim...)
			}
		}
		a := anArc.Draw(t, "question")
		if got := g.Implies([]Arc{a}); got == satisfiable(append(kept, Arc{a.To, a.From, !a.Strict})) {
			t.Fatalf("Implies(%v) is %v", a, got)
		}
		class, _ := g.Classes()
		for _, a := range kept {
			if class[a.From] > class[a.To] || a.Strict && class[a.From] == class[a.To] {
				t.Fatalf("the classes %v go against %v", class, a)
			}
		}
	})
}

func TestRefusalsNameWhatStandsAgainst(t *testing.T) {
	g := New(4)
	g.Add(Arc{0, 1, true})
	got := g.Admit([][]Arc{{{1, 2, false}}, {{0, 3, true}}, {{2, 0, false}}, {{1, 0, false}}})
	if diff := cmp.Diff(map[int]Refusal{2: {true, []int{0}}, 3: {Proved: true}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLongCycleLosesOneClaim(t *testing.T) {
	const n = 100_000
	claims := make([][]Arc, n)
	for i := range claims {
		claims[i] = []Arc{{i, (i + 1) % n, true}}
	}
	if refused := New(n).Admit(claims); len(refused) != 1 {
		t.Errorf("%d claims were refused", len(refused))
	}
}
