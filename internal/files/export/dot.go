package export

import (
	"bytes"
	"fmt"
	"strings"

	"thence/document"
	"thence/internal/solve/chronology"
)

// renderDOT draws the relations. An event without a line of its own stays as a
// small node, since the order of others may run through it.
func renderDOT(buf *bytes.Buffer, entry Entry, opts Options) []string {
	doc := entry.Doc
	buf.WriteString(`digraph timeline {
  node [shape=box, style=rounded, fontname="Helvetica", fontsize=11];
  edge [fontname="Helvetica", fontsize=9, color=gray40];
`)
	rows := map[string]row{}
	for _, r := range newView(doc, Options{Filter: chronology.Filter{Least: opts.Filter.Least}}).rows {
		rows[r.places[0].Event.ID] = r
	}
	related := map[string]bool{}
	for _, r := range doc.Relations {
		related[r.From], related[r.To] = true, true
	}
	for _, e := range doc.Events {
		if r, ok := rows[e.ID]; ok {
			writeDOTRow(buf, e.ID, r)
		} else if related[e.ID] {
			fmt.Fprintf(buf, "  %s [label=%s, shape=plaintext, fontcolor=gray40, fontsize=9];\n", dotString(e.ID), dotString(e.Text))
		}
	}
	times := append([]document.Time{{ID: document.CreationTimeID, Text: "written", Value: doc.Date}}, doc.Times...)
	for _, t := range times {
		if related[t.ID] {
			fmt.Fprintf(buf, "  %s [label=%s, shape=ellipse, style=filled, fillcolor=aliceblue];\n", dotString(t.ID), dotString(t.Text, t.Value))
		}
	}
	for _, r := range doc.Relations {
		style := "solid"
		if r.Type != document.Before && r.Type != document.StartsBefore {
			style = "dashed"
		}
		label := strings.ReplaceAll(string(r.Type), "_", " ")
		fmt.Fprintf(buf, "  %s -> %s [label=%s, style=%s];\n", dotString(r.From), dotString(r.To), dotString(label), style)
	}
	buf.WriteString("}\n")
	return nil
}

func writeDOTRow(buf *bytes.Buffer, id string, r row) {
	const summaryColumns = 32
	lines := append([]string{r.When.Label}, wrap(r.Summary, summaryColumns, columns)...)
	notes, style := r.notes(), ""
	if !r.IsReal() {
		notes, style = append([]string{r.section()}, notes...), `, style="rounded,dashed"`
	}
	if len(notes) > 0 {
		lines = append(lines, "("+strings.Join(notes, ", ")+")")
	}
	fmt.Fprintf(buf, "  %s [label=%s%s];\n", dotString(id), dotString(lines...), style)
}

// dotString quotes the lines that are not empty as one label.
func dotString(lines ...string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	var kept []string
	for _, line := range lines {
		if line != "" {
			kept = append(kept, escape.Replace(Plain(line)))
		}
	}
	return `"` + strings.Join(kept, `\n`) + `"`
}
