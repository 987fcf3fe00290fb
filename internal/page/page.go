// Package page is the web page in which a timeline is read and corrected. The
// page is always one file: the app that "thence serve" gives, or a read-only
// copy of one View.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html"
	"regexp"
	"strings"
)

//go:embed assets/*.html assets/*.css assets/*.js examples
var files embed.FS

func file(name string) string {
	data, err := files.ReadFile(name)
	if err != nil {
		panic(err) // The names are constants.
	}
	// A browser reads CRLF as LF before it checks a hash.
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// A Page is a whole HTML file, with the Content-Security-Policy that it states.
type Page struct {
	HTML, Policy string
}

// App returns the page that talks to a server. It offers the given formats,
// which are a JSON list of the type Format in assets/types.d.ts.
func App(formats []byte) Page {
	data := `{"formats": ` + string(formats) + `, "examples": ` + examplesJSON() + `}`
	return assemble(parts{
		title: "Thence", data: data, body: file("assets/app.html"), styles: []string{"reader.css", "app.css"}, module: "app.js",
		noScript: "This page needs JavaScript.", policy: "; connect-src 'self'",
	})
}

// ReadOnly returns the page that shows a View, given as JSON. Where scripts do
// not run, as in a mail program's preview, it shows plain.
func ReadOnly(title string, view []byte, plain string) Page {
	return assemble(parts{title: title, data: string(view), styles: []string{"reader.css"}, module: "copy.js", noScript: plain})
}

type parts struct {
	title, data, body, module, noScript, policy string
	styles                                      []string
}

func assemble(p parts) Page {
	style, script := "", link(p.module, map[string]bool{})
	for _, name := range p.styles {
		style += file("assets/" + name)
	}
	policy := "default-src 'none'; script-src " + hash(script) + "; style-src " + hash(style) +
		"; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'" + p.policy
	// A Replacer does not look again at what it has put in.
	return Page{Policy: policy, HTML: strings.NewReplacer(
		"{{policy}}", policy, "{{style}}", style, "{{script}}", script, "{{body}}", p.body,
		"{{title}}", html.EscapeString(p.title), "{{noscript}}", html.EscapeString(p.noScript),
		"{{data}}", strings.ReplaceAll(p.data, "<", `\u003c`),
	).Replace(file("assets/page.html"))}
}

// link returns a module with all that it imports, as one module. So every
// import must be a plain list of names, and no two modules may share a name.
func link(module string, done map[string]bool) string {
	if done[module] {
		return ""
	}
	done[module] = true
	imports := regexp.MustCompile(`(?m)^import \{[\w, ]+\} from "\./(\w+\.js)";\n`)
	return imports.ReplaceAllStringFunc(file("assets/"+module), func(line string) string {
		return link(imports.FindStringSubmatch(line)[1], done)
	})
}

func hash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
