package export

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

func renderMarkdown(buf *bytes.Buffer, v view, opts Options, isFirst bool) error {
	if !isFirst {
		buf.WriteByte('\n')
	}
	if opts.Many && !v.merged {
		fmt.Fprintf(buf, "## %s\n\n", escapeMarkdown(v.title))
	}
	if len(v.rows) == 0 && len(v.omissions()) == 0 {
		buf.WriteString("No events.\n")
	}
	header := []string{"When", "What", "Notes"}
	if v.merged {
		header = append(header, "Source")
	}
	plainColumns := len(header)
	explained := slices.ContainsFunc(v.rows, func(r row) bool { return r.reasons() != nil })
	if explained {
		header = append(header, "Why")
	}
	for i, r := range v.rows {
		if i == 0 || r.section() != v.rows[i-1].section() {
			if i > 0 {
				buf.WriteByte('\n')
			}
			if !r.IsReal() {
				fmt.Fprintf(buf, "### %s\n\n", heading(r.section()))
			}
			fmt.Fprintf(buf, "| %s |\n%s|\n", strings.Join(header, " | "), strings.Repeat("|---", len(header)))
		}
		date, notes := r.columns()
		cells := []string{date, r.Summary, strings.Join(notes, ", "), r.sources()}
		if cells = mapped(cells[:plainColumns], escapeMarkdown); explained {
			cells = append(cells, strings.Join(mapped(r.reasons(), escapeMarkdown), "<br>"))
		}
		fmt.Fprintf(buf, "| %s |\n", strings.Join(cells, " | "))
	}
	if notes := v.footnotes(); notes != nil {
		fmt.Fprintf(buf, "\n%s\n", escapeMarkdown(strings.Join(notes, " ")))
	}
	return nil
}

func heading(section string) string { return strings.ToUpper(section[:1]) + section[1:] }

// escapeMarkdown keeps s from being read as markup, HTML, mathematics or a link.
func escapeMarkdown(s string) string {
	var b strings.Builder
	for i, r := range s {
		isLink := r == ':' && strings.HasPrefix(s[i:], "://") || r == '.' && strings.HasSuffix(s[:i], "www")
		switch {
		case r == '<':
			b.WriteString("&lt;") // some renderers take no backslash before it
		case isLink || strings.ContainsRune("\\`*_[]>|&~#$@{}^", r):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
