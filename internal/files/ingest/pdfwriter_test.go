package ingest

import (
	"fmt"
	"strings"
)

// A pdfPage is the source of one page: what it draws, and more of its dictionary.
type pdfPage struct{ content, more string }

// pdfOf writes a PDF of letter-sized pages, with the fonts /R and /B, and /U in
// which "a" stands for an emoji. PDFium finds the objects without an index.
func pdfOf(pages ...pdfPage) string {
	const emoji = "begincmap 1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <61> <D83DDE92> endbfchar endcmap"
	stream := func(id int, data string) string {
		return fmt.Sprintf("%d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", id, len(data), data)
	}
	var kids, objects strings.Builder
	for i, page := range pages {
		id := 10 + 2*i
		fmt.Fprintf(&kids, "%d 0 R ", id)
		fmt.Fprintf(&objects, "%d 0 obj <</Type/Page/Parent 2 0 R/Contents %d 0 R %s>> endobj\n%s", id, id+1, page.more, stream(id+1, page.content))
	}
	font := func(name string) string {
		return "<</Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/BaseFont/" + name + ">>"
	}
	return fmt.Sprintf("%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[]>>>> endobj\n"+
		"2 0 obj <</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 612 792]/Resources<</Font<</R%s/B%s/U%s>>>>>> endobj\n%s%strailer <</Root 1 0 R>>\n%%%%EOF\n",
		&kids, len(pages), font("Helvetica"), font("Helvetica-Bold"), font("Helvetica/ToUnicode 3 0 R"), stream(3, emoji), &objects)
}

// printAt draws lines downwards, 12 points apart, in 10-point type unless a line
// starts with a font, as in "/B 14 Tf|Title".
func printAt(x, y int, lines ...string) string {
	var content strings.Builder
	for i, line := range lines {
		font, text, styled := strings.Cut(line, "|")
		if !styled {
			font, text = "/R 10 Tf", line
		}
		fmt.Fprintf(&content, "BT %s %d %d Td (%s) Tj ET\n", font, x, y-12*i, text)
	}
	return content.String()
}
