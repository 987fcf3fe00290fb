package export

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"thence/document"
)

// The measures of the picture, in pixels. Its width suits a page of A4 or Letter.
const (
	svgWidth    = 760
	svgMargin   = 24
	svgRailGap  = 18 // between the rail and the text on each side
	svgLeading  = 19
	svgRowGap   = 13
	svgTextSize = 14
	svgNoteSize = 12
)

const (
	svgInk    = "#1f2933"
	svgMuted  = "#616e7c"
	svgRule   = "#cbd2d9"
	svgAccent = "#1d5fa8"
)

// A picture is a vertical timeline, drawn from the top down. Rows are evenly
// spaced, since real gaps run from seconds to decades.
type picture struct {
	rails, marks bytes.Buffer // marks lie over rails
	rail, y      int
}

func renderSVG(buf *bytes.Buffer, v view, _ Options, _ bool) error {
	p := picture{rail: svgMargin + svgRailGap, y: svgMargin + 18}
	for _, r := range v.rows {
		p.rail = max(p.rail, svgMargin+svgRailGap+min(svgWidth/3, textWidth(r.When.Label, svgTextSize)))
	}
	title := cmp.Or(v.title, "Timeline")
	for _, line := range wrap(title, svgWidth-2*svgMargin, func(s string) int { return textWidth(s, 20) }) {
		p.text(svgMargin, 18, svgInk, ` font-weight="bold"`, line)
		p.y += svgLeading
	}
	if v.date != "" {
		p.text(svgMargin, svgNoteSize, svgMuted, "", "Written "+Plain(v.date))
		p.y += svgLeading
	}
	p.y += svgRowGap
	if len(v.rows) == 0 {
		p.text(svgMargin, svgTextSize, svgMuted, "", "No events")
		p.y += svgLeading
	}
	for i, r := range v.rows {
		if !r.IsReal() && (i == 0 || v.rows[i-1].Status != r.Status) {
			p.section(heading(r.section()))
		}
		top := p.y
		p.row(r, v.merged, i > 0 && r.IsReal() && r.When.Label != "" && r.When.Label == v.rows[i-1].When.Label)
		if r.IsReal() && i+1 < len(v.rows) && v.rows[i+1].IsReal() {
			fmt.Fprintf(&p.rails, `<path d="M%d %dV%d" stroke="%s" stroke-width="2"/>`+"\n", p.rail, top-5, p.y-5, svgRule)
		}
	}
	for _, note := range v.footnotes() {
		p.paragraph(note, svgNoteSize, svgMuted)
	}
	height := p.y - svgRowGap + svgMargin/2
	fmt.Fprintf(buf, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="Helvetica, Arial, sans-serif">
<title>%[3]s</title>
<rect width="%[1]d" height="%[2]d" fill="#fff"/>
%[4]s%[5]s</svg>
`, svgWidth, height, escapeXML(title), &p.rails, &p.marks)
	return nil
}

func (p *picture) section(name string) {
	fmt.Fprintf(&p.rails, `<path d="M%d %dH%d" stroke="%s"/>`+"\n", svgMargin, p.y-svgRowGap, svgWidth-svgMargin, svgRule)
	p.y += svgRowGap
	p.text(p.rail+svgRailGap, svgNoteSize, svgMuted, ` font-weight="bold"`, name)
	p.y += svgLeading + svgRowGap/2
}

// row draws a date, a dot and a summary. A dot is hollow unless the event has
// begun, and a date that is only a bound is grey.
func (p *picture) row(r row, withSources, repeatsDate bool) {
	color, fill := svgAccent, "#fff"
	if !r.IsReal() {
		color = svgMuted
	} else if r.Status != document.Future {
		fill = svgAccent
	}
	fmt.Fprintf(&p.marks, `<circle cx="%d" cy="%d" r="5" fill="%s" stroke="%s" stroke-width="2"/>`+"\n", p.rail, p.y-5, fill, color)
	date, notes := r.columns()
	if r.When.IsBounded() && date != "" && !repeatsDate {
		p.text(p.rail-svgRailGap, svgTextSize-1, color, ` text-anchor="end" font-weight="bold"`, date)
	} else if date != "" && !repeatsDate && r.IsReal() {
		p.text(p.rail-svgRailGap, svgTextSize-1, svgMuted, ` text-anchor="end"`, date)
	}
	p.paragraph(r.Summary, svgTextSize, svgInk)
	if withSources {
		notes = append(notes, r.sources())
	}
	if len(notes) > 0 {
		p.paragraph(strings.Join(notes, " · "), svgNoteSize, svgMuted)
	}
	p.y += svgRowGap
}

func (p *picture) paragraph(s string, size int, color string) {
	x := p.rail + svgRailGap
	for _, line := range wrap(s, svgWidth-svgMargin-x, func(s string) int { return textWidth(s, size) }) {
		p.text(x, size, color, "", line)
		p.y += svgLeading
	}
}

func (p *picture) text(x, size int, color, attributes, s string) {
	fmt.Fprintf(&p.marks, `<text x="%d" y="%d" font-size="%d" fill="%s"%s>%s</text>`+"\n", x, p.y, size, color, attributes, escapeXML(s))
}

// textWidth errs on the wide side, since the reader's font is not known.
func textWidth(s string, size int) int {
	hundredths := 0 // of the font size
	for _, r := range s {
		switch {
		case strings.ContainsRune(" .,:;'-iljtfr", r):
			hundredths += 35
		case r >= 'A' && r <= 'Z' || r == 'm' || r == 'w':
			hundredths += 78
		default:
			hundredths += 60 * columns(string(r))
		}
	}
	return hundredths * size / 100
}
