package ingest

import (
	"testing"
)

func TestDOCX(t *testing.T) {
	run := func(text string) string { return "<w:r><w:t>" + text + "</w:t></w:r>" }
	cell := func(text string) string { return "<w:tc><w:p>" + run(text) + "</w:p></w:tc>" }
	doc := readOne(t, "a.docx", docx(t, "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>"+run("It fe")+run("ll ")+
		"<w:del>"+run("twice ")+"</w:del><w:ins>"+run("once")+"</w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"+
		"<w:r><w:instrText>PAGE</w:instrText></w:r>"+run(".")+"</w:p><mc:Fallback>"+run("again")+"</mc:Fallback>"+
		"<w:tbl><w:tr>"+cell("3 May")+cell("It rose.")+"</w:tr></w:tbl><w:p>"+run("End")+"</w:p>"))
	equal(t, doc.Text, "It fell once.\n\n3 May\tIt rose.\n\nEnd")
}

func wordRun(properties, text string) string {
	return "<w:r><w:rPr>" + properties + "</w:rPr><w:t>" + text + "</w:t></w:r>"
}

func wordParagraph(properties, text string) string {
	return "<w:p><w:pPr>" + properties + "</w:pPr>" + wordRun("", text) + "</w:p>"
}

func TestDOCXLayout(t *testing.T) {
	const styles = `<w:styles><w:style w:styleId="Mark"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
		<w:style w:styleId="Mine"><w:basedOn w:val="Mark"/></w:style><w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style></w:styles>`
	between := func(middle string) string {
		return "<w:p>" + wordRun("", "In 1132") + middle + wordRun("", " it fell.") + "</w:p>"
	}
	for name, c := range map[string]struct{ body, want, warnings string }{
		"superscript":  {between(wordRun(`<w:vertAlign w:val="superscript"/>`, "1")), "In 1132 it fell.", ""},
		"styled mark":  {between(wordRun(`<w:rStyle w:val="Mine"/>`, "1") + wordRun(`<w:position w:val="8"/>`, ",2")), "In 1132 it fell.", ""},
		"struck":       {between(wordRun(`<w:strike/>`, " or 1133") + wordRun(`<w:dstrike/>`, " or so")), "In 1132 it fell.", "struck_out"},
		"switched off": {between(wordRun(`<w:rStyle w:val="Loop"/><w:vanish w:val="off"/><w:strike w:val="0"/>`, " AD")), "In 1132 AD it fell.", ""},
		"old format":   {between(wordRun(`<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>`, " AD")), "In 1132 AD it fell.", ""},
		"prompt":       {between(`<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>` + wordRun("", "Click") + `</w:sdtContent></w:sdt>`), "In 1132 it fell.", ""},
		"text box":     {between(`<w:r><w:pict><w:txbxContent>` + wordParagraph("", "Box") + `</w:txbxContent></w:pict></w:r>`), "In 1132 it fell.\n\nBox", ""},
		"deleted mark": {wordParagraph("<w:rPr><w:del/></w:rPr>", "It fell on ") + wordParagraph("", "3 May."), "It fell on 3 May.", ""},
		"drop cap":     {wordParagraph(`<w:framePr w:dropCap="drop"/>`, "M") + wordParagraph("", "arch came."), "March came.", ""},
	} {
		t.Run(name, func(t *testing.T) {
			doc := readOne(t, "a.docx", docx(t, c.body, "word/styles.xml", styles))
			equal(t, []string{doc.Text, warningCodes(doc)}, []string{c.want, c.warnings})
		})
	}
}

func TestDOCXBlocks(t *testing.T) {
	row := func(properties, merge, date, event string) string {
		return "<w:tr><w:trPr>" + properties + "</w:trPr><w:tc><w:tcPr>" + merge + "</w:tcPr>" + date + "</w:tc><w:tc>" + wordParagraph("", event) + "</w:tc></w:tr>"
	}
	doc := readOne(t, "a.docx", docx(t, wordParagraph(`<w:pStyle w:val="berschrift2"/>`, "Log")+
		"<w:tbl>"+row("", `<w:vMerge w:val="restart"/>`, wordParagraph("", "6 April 2022"), "It fell.")+row("", "<w:vMerge/>", "<w:p/>", "It rose.")+
		row("<w:del/>", "", "", "No.")+"</w:tbl>"+wordParagraph(`<w:numPr><w:numId w:val="3"/></w:numPr>`, "One")+
		`<w:p><w:r><w:footnoteReference w:id="1"/></w:r><w:del><w:r><w:footnoteReference w:id="2"/></w:r></w:del></w:p>`,
		"word/styles.xml", `<w:styles><w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style></w:styles>`,
		"word/footnotes.xml", `<w:footnotes><w:footnote w:id="1">`+wordParagraph("", "Kept.")+`</w:footnote><w:footnote w:id="2">`+wordParagraph("", "No.")+`</w:footnote></w:footnotes>`))
	equal(t, blocksOf(doc), []string{"heading h2: Log", "row: 6 April 2022\tIt fell.", "row: 6 April 2022\tIt rose.", "item: One", "footnote: Kept."})
	equal(t, doc.Date, "")
}

func TestDOCXEmbeddedParts(t *testing.T) {
	for name, c := range map[string]struct{ content, want, warnings string }{
		"a.html": {"<p>It <b>fell</b>.", "It fell.\n\nEnd", ""},
		"a.dat":  {"<html><p>It fell.", "It fell.\n\nEnd", ""},
		"a.txt":  {"It fell.", "It fell.\n\nEnd", ""},
		"a.docx": {docx(t, wordParagraph("", "It fell.")), "It fell.\n\nEnd", ""},
		"a.rtf":  {`{\rtf1 It fell.}`, "End", "left_out"},
	} {
		doc := readOne(t, "a.docx", docx(t, `<w:altChunk r:id="c"/>`+wordParagraph("", "End"), "word/"+name, c.content,
			"word/_rels/document.xml.rels", `<Relationships><Relationship Id="c" Target="`+name+`"/></Relationships>`))
		equal(t, []string{doc.Text, warningCodes(doc)}, []string{c.want, c.warnings})
	}
}
