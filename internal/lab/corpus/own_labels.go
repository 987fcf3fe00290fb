package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"thence/internal/files/timeml"
	"thence/internal/model/relation"
)

// allMeanings is in the order that labels take when no file orders them.
var allMeanings = []string{
	relation.MeansBefore, relation.MeansAfter, relation.MeansIncludes, relation.MeansIsIncluded, relation.MeansSimultaneous,
	relation.MeansStartsBefore, relation.MeansStartsAfter, relation.MeansStartsWith, relation.MeansVague,
}

// An ownLabel is one [[label]] of labels.toml.
type ownLabel struct {
	Name       string `toml:"name"`
	Means      string `toml:"means"`
	NoRelation bool   `toml:"no_relation"`
}

// ownLabels are the labels of a user's corpus. Their case does not matter.
type ownLabels struct {
	list   []ownLabel
	path   string // of labels.toml
	listed bool   // that file exists
}

func (o ownLabels) index(name string) int {
	return slices.IndexFunc(o.list, func(l ownLabel) bool { return strings.EqualFold(l.Name, name) })
}

// ownLabelsOf returns the labels in dir's labels.toml, or else those of train.
func ownLabelsOf(dir string, train []ownDocument) (ownLabels, error) {
	o := ownLabels{path: filepath.Join(dir, "labels.toml")}
	text, err := readText(o.path)
	if err == nil {
		o.listed = true
		return o, o.parse(text)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return o, err
	}
	o.list, _ = o.missing(train)
	o.guessMeanings()
	slices.SortFunc(o.list, func(a, b ownLabel) int {
		return cmp.Or(slices.Index(allMeanings, a.Means)-slices.Index(allMeanings, b.Means), cmp.Compare(a.Name, b.Name))
	})
	if i := slices.IndexFunc(o.list, func(l ownLabel) bool { return l.Means == relation.MeansVague }); i >= 0 {
		o.list[i].NoRelation = true
	}
	if len(o.list) > 0 && o.list[0].Means == "" { // The unknown ones sort first.
		return o, fmt.Errorf("the label %q has no known meaning. %s", o.list[0].Name, o.advice(o.list))
	}
	return o, nil
}

// missing returns the labels of docs that o lacks, and where the first is used.
func (o ownLabels) missing(docs []ownDocument) (labels []ownLabel, place string) {
	known := len(o.list)
	o.list = slices.Clone(o.list)
	for _, doc := range docs {
		for _, l := range doc.links {
			if l.label != "" && o.index(l.label) < 0 {
				o.list = append(o.list, ownLabel{Name: l.label})
				place = cmp.Or(place, fmt.Sprintf("%s:%d", doc.file, l.line))
			}
		}
	}
	return o.list[known:], place
}

// cover refuses a label that o lacks. To skip its pairs would flatter a score.
func (o ownLabels) cover(docs []ownDocument) error {
	missing, place := o.missing(docs)
	if len(missing) == 0 {
		return nil
	}
	known, source := len(o.list), "labels.toml"
	o.list = slices.Concat(o.list, missing)
	o.guessMeanings()
	toAdd := o.list[known:]
	if !o.listed {
		toAdd, source = o.list, "the train split"
	}
	return fmt.Errorf("%s: the label %q is not in %s. %s", place, missing[0].Name, source, o.advice(toAdd))
}

// advice shows the lines that labels.toml lacks.
func (o ownLabels) advice(labels []ownLabel) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Add these lines to %s", o.path)
	if slices.ContainsFunc(labels, func(l ownLabel) bool { return l.Means == "" }) {
		fmt.Fprintf(&text, ", with one of %s for each ?", strings.Join(allMeanings, ", "))
	}
	for _, l := range labels {
		fmt.Fprintf(&text, "\n\n[[label]]\nname = %q\nmeans = %q", l.Name, cmp.Or(l.Means, "?"))
		if l.NoRelation {
			text.WriteString("\nno_relation = true")
		}
	}
	return text.String()
}

func (o *ownLabels) parse(text string) error {
	var file struct {
		Label []ownLabel `toml:"label"`
	}
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&file)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("%s:%d: unknown key %s: each [[label]] has name, means and no_relation", o.path, line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		return fmt.Errorf("%s:%d: %s", o.path, line, strings.TrimPrefix(malformed.Error(), "toml: "))
	}
	if o.list = file.Label; err == nil {
		err = o.settle()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", o.path, err)
	}
	return nil
}

// settle gives each listed label its meaning in our spelling, and checks the list.
func (o ownLabels) settle() error {
	for i, l := range o.list {
		means := fold(l.Means)
		if means == "nothing" || means == "" && l.NoRelation {
			means = relation.MeansVague
		}
		o.list[i].Name, o.list[i].Means = strings.TrimSpace(l.Name), means
	}
	o.guessMeanings()
	noRelation := slices.IndexFunc(o.list, func(l ownLabel) bool { return l.NoRelation })
	for i, l := range o.list {
		switch {
		case l.Name == "" || breaksRow(l.Name):
			return fmt.Errorf("label %d needs a name, with no tab or line break", i+1)
		case o.index(l.Name) != i:
			return fmt.Errorf("the label %q is listed twice (case does not count)", l.Name)
		case !slices.Contains(allMeanings, l.Means):
			return fmt.Errorf("label %q: means is %q, but must be one of %s", l.Name, l.Means, strings.Join(allMeanings, ", "))
		case l.NoRelation && i != noRelation:
			return fmt.Errorf("both %q and %q are no_relation, which only one label may be", o.list[noRelation].Name, l.Name)
		}
	}
	return nil
}

// guessMeanings gives the labels that have no meaning that of their spelling.
func (o ownLabels) guessMeanings() {
	// BEFORE speaks of start points in MATRES, which its EQUAL gives away.
	starts := o.index("equal") >= 0 && !slices.ContainsFunc(o.list, func(l ownLabel) bool {
		return !slices.Contains([]string{"before", "after", "equal", "vague"}, fold(l.Name))
	})
	for i, l := range o.list {
		meaning := knownMeaning(l.Name)
		if starts && (meaning == relation.MeansBefore || meaning == relation.MeansAfter) {
			meaning = "starts_" + meaning
		}
		o.list[i].Means = cmp.Or(l.Means, meaning)
	}
}

// knownMeaning returns what a well-known spelling means, or "".
func knownMeaning(name string) string {
	name = fold(name)
	switch name {
	case "equal":
		return relation.MeansStartsWith
	case "none", "unknown":
		return relation.MeansVague
	}
	if slices.Contains(allMeanings, name) {
		return name
	}
	for label, spelling := range denseSpellings {
		if name == spelling {
			return string(label)
		}
	}
	// A relType means here what it means in a file given to timeline.
	link := timeml.Link{From: "from", To: "to", Type: name}
	stated, _ := link.Relation()
	if stated.From != link.From {
		return relation.InverseMeaning(string(stated.Type))
	}
	return string(stated.Type)
}

func fold(name string) string {
	return strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(name)))
}

func (o ownLabels) describe(set *Set) {
	for _, l := range o.list {
		set.Labels, set.Meanings = append(set.Labels, relation.Label(l.Name)), append(set.Meanings, l.Means)
		if l.NoRelation {
			set.Vague = relation.Label(l.Name)
		}
	}
}
