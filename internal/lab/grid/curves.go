package grid

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/template"

	"thence/internal/lab/train"
)

// The curves are small multiples: a panel for each row, a line for each seed.
const (
	panelsAcross            = 4
	panelWidth, panelHeight = 250, 170
	plotWidth, plotHeight   = 195, 110
)

type panel struct {
	X, Y      int
	Title     string
	Low, High float64
	Steps     int
	Lines     []string
}

// Rows have plain names, so nothing needs escaping.
var curves = template.Must(template.New("").Parse(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{.Width}} {{.Height}}" width="{{.Width}}" font-family="sans-serif" font-size="10" fill="#333">
<title>{{.Split}} score against training steps, with a line for each seed</title>
<rect width="100%" height="100%" fill="#fff"/>
{{- range .Panels}}
<g transform="translate({{.X}} {{.Y}})">
<text y="-8" font-weight="bold">{{.Title}}</text>
<rect width="{{$.Right}}" height="{{$.Bottom}}" fill="none" stroke="#bbb"/>
<g text-anchor="end"><text x="-4" y="7">{{.High}}</text><text x="-4" y="{{$.Bottom}}">{{.Low}}</text><text x="{{$.Right}}" y="{{$.Bottom}}" dy="13">{{.Steps}} steps</text></g>
<text y="{{$.Bottom}}" dy="13">0</text>
{{- range .Lines}}
<polyline points="{{.}}" fill="none" stroke="#1f5fa8" stroke-width="1.5" stroke-linecap="round" opacity="0.8"/>
{{- end}}
</g>
{{- end}}
</svg>
`))

func (g *Grid) writeCurves(w io.Writer) error {
	var panels []panel
	for _, variant := range g.variants() {
		if p, ok := g.panel(variant); ok {
			p.X, p.Y = len(panels)%panelsAcross*panelWidth+35, len(panels)/panelsAcross*panelHeight+30
			panels = append(panels, p)
		}
	}
	split := "Dev"
	if g.cells[0].asksQuestions() {
		split = "Held-out"
	}
	return curves.Execute(w, map[string]any{
		"Split": split, "Panels": panels, "Right": plotWidth, "Bottom": plotHeight,
		"Width": panelsAcross * panelWidth, "Height": max(1, (len(panels)+panelsAcross-1)/panelsAcross) * panelHeight,
	})
}

// panel draws a variant on a scale that all rows of its corpus share.
func (g *Grid) panel(variant string) (p panel, ok bool) {
	cells := g.cellsOf(variant)
	p = panel{Title: variant, Low: 100}
	for _, c := range g.cells {
		for _, check := range c.curve() {
			if c.recipe.Selection.Corpus == cells[0].recipe.Selection.Corpus {
				p.Low, p.High = min(p.Low, 5*math.Floor(check.Score/5)), max(p.High, 5*math.Floor(check.Score/5)+5)
			}
			if c.variant == variant {
				p.Steps = max(p.Steps, check.Step)
			}
		}
	}
	for _, c := range cells {
		var points []string
		for _, check := range c.curve() {
			points = append(points, fmt.Sprintf("%d,%.1f", plotWidth*check.Step/max(1, p.Steps), plotHeight*(p.High-check.Score)/(p.High-p.Low)))
		}
		if len(points) > 0 {
			p.Lines = append(p.Lines, points[0]+" "+strings.Join(points, " ")) // One point alone would not be drawn.
		}
	}
	return p, len(p.Lines) > 0
}

// curve returns the checks of the phase that trained the cell's model.
func (c *cell) curve() []train.Check {
	if c.result == nil || len(c.result.Curve) == 0 {
		return nil
	}
	last := c.result.Curve[len(c.result.Curve)-1].Phase
	return slices.DeleteFunc(slices.Clone(c.result.Curve), func(check train.Check) bool { return check.Phase != last })
}
