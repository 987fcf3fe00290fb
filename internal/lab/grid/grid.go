// Package grid runs experiments: one recipe under several settings and seeds.
// Each finished cell is a small file, from which the tables are made, so a grid
// can be run in parts and on several machines.
package grid

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"thence/internal/lab/corpus"
	"thence/internal/lab/train"
)

// A Grid is a grid file, which docs/experiments.md describes.
type Grid struct {
	Recipe    string       `toml:"recipe"`
	Note      string       `toml:"note"`
	Set       []string     `toml:"set"`
	Seeds     []uint32     `toml:"seeds"`
	Split     string       `toml:"split"`
	Rows      []row        `toml:"row"`
	Compare   []comparison `toml:"compare"`
	Distances []cutoff     `toml:"distance"`
	Overlaps  []overlap    `toml:"overlap"`

	name  string
	cells []*cell
}

type row struct {
	Name  string           `toml:"name"`
	Set   []string         `toml:"set"`
	Vary  map[string][]any `toml:"vary"`
	Seeds []uint32         `toml:"seeds"`
	Keep  bool             `toml:"keep"`
}

// A variant is a row with one value for each key that it varies.
type variant struct {
	name     string
	settings []string
}

var plainName = regexp.MustCompile(`^[A-Za-z0-9][\w.=-]*$`)

// Read reads a grid file and checks the recipe of every cell. The settings
// apply to them all, last.
func Read(path string, settings []string) (*Grid, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	g := &Grid{Seeds: []uint32{1}, Split: corpus.Test, name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
	if line, err := train.Decode(bytes.TrimPrefix(data, []byte("\ufeff")), g); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, line, err)
	}
	if g.Recipe != "" && !filepath.IsAbs(g.Recipe) {
		g.Recipe = filepath.Join(filepath.Dir(path), g.Recipe)
	}
	if err := g.expand(settings); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return g, nil
}

func (g *Grid) expand(settings []string) error {
	switch {
	case g.Recipe == "" || len(g.Rows) == 0:
		return errors.New("a grid needs a recipe and at least one [[row]]")
	case g.Split != corpus.Dev && g.Split != corpus.Test && g.Split != corpus.HeldOut:
		return fmt.Errorf("split is %q, but must be dev or test, or heldout for torque", g.Split)
	}
	for _, r := range g.Rows {
		if r.Seeds == nil {
			r.Seeds = g.Seeds
		}
		if !plainName.MatchString(r.Name) || len(r.Seeds) == 0 || len(r.variants()) == 0 {
			return fmt.Errorf("row %q needs a seed, a value for each key that it varies, and a name of letters, digits and -_.=", r.Name)
		}
		for _, v := range r.variants() {
			for _, seed := range r.Seeds {
				if err := g.add(r, v, seed, settings); err != nil {
					return fmt.Errorf("row %s: %w", v.name, err)
				}
			}
		}
	}
	return cmp.Or(g.checkAnalyses(), g.checkQuestions())
}

func (g *Grid) add(r row, v variant, seed uint32, settings []string) error {
	c := &cell{row: r.Name, variant: v.name, name: fmt.Sprint(v.name, ".seed", seed), keep: r.Keep}
	if slices.ContainsFunc(g.cells, func(other *cell) bool { return strings.EqualFold(other.name, c.name) }) {
		return fmt.Errorf("there are two cells called %s", c.name)
	}
	for _, setting := range slices.Concat(g.Set, r.Set, settings) {
		if key, _, _ := strings.Cut(setting, "="); key == "seed" {
			return errors.New(`seeds are set by the grid's key "seeds"`)
		}
	}
	for _, setting := range settings {
		if key, _, _ := strings.Cut(setting, "="); r.Vary[key] != nil {
			return fmt.Errorf("it varies %s, which --set would undo", key)
		}
	}
	var err error
	c.recipe, err = train.ReadRecipe(g.Recipe, slices.Concat(g.Set, r.Set, v.settings, settings, []string{fmt.Sprint("seed=", seed)}))
	if err == nil && c.recipe.Selection.Corpus == "" {
		err = errors.New("the recipe must name the corpus to measure on in selection.corpus")
	}
	g.cells = append(g.cells, c)
	return err
}

var unfitForNames = regexp.MustCompile(`[^\w.-]+`)

// variants returns every choice of values, with the last key changing fastest.
func (r row) variants() []variant {
	variants := []variant{{name: r.Name}}
	for _, key := range slices.Sorted(maps.Keys(r.Vary)) {
		var longer []variant
		for _, v := range variants {
			for _, value := range r.Vary[key] {
				text, _ := json.Marshal(value) // What TOML decodes to always encodes, and reads the same.
				name := key[strings.LastIndex(key, ".")+1:] + "=" + strings.Trim(unfitForNames.ReplaceAllString(string(text), "_"), "_")
				longer = append(longer, variant{v.name + "." + name, append(slices.Clone(v.settings), key+"="+string(text))})
			}
		}
		variants = longer
	}
	return variants
}

// cellsOf returns the seeds of a variant.
func (g *Grid) cellsOf(variant string) []*cell {
	return slices.DeleteFunc(slices.Clone(g.cells), func(c *cell) bool { return c.variant != variant })
}

func (g *Grid) variants() (names []string) {
	for _, c := range g.cells {
		names = append(names, c.variant)
	}
	return slices.Compact(names)
}
