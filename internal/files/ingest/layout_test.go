package ingest

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
)

func TestLayoutSamples(t *testing.T) {
	for name, want := range map[string]string{
		"docx-dropcap.docx": "March 2020 brought floods to the valley.",
		"docx-merged.docx": "Date\tEvent\n\n6 April 2022\tThe crane collapsed.\n\n6 April 2022\tInspectors closed the site.\n\n6 April 2022\tThe " +
			"foreman called the insurer.\n\n20 May 2022\tWork resumed.",
		"docx-strike.docx":      "The board dismissed the treasurer on 17 May 2021.",
		"docx-superscript.docx": "The abbey was founded in 1132 and burned down in 1540.",
		"html-rowspan.html": "Date\tEvent\n\n6 April 2022\tThe crane collapsed.\n\n6 April 2022\tInspectors closed the site.\n\n6 April 2022\tThe " +
			"foreman called the insurer.\n\n20 May 2022\tWork resumed.",
		"html-strike.html":      "The board dismissed the treasurer on 17 May 2021. The clerk left on 9 June 2021.",
		"html-superscript.html": "The abbey was founded in 1132 and burned down on 4 June 1540 during a riot.",
		"html-updated.html": "Ferry runs aground\n\nUpdated 2 November 2023 | Published 8 April 2021\n\nA ferry ran aground off Skerra " +
			"yesterday. Tugs freed it after six hours.",
		"pdf-columns-rowwise.pdf": "The council approved the new footbridge on 4 March 2018 after a long debate. Builders began work on the " +
			"piers in the following spring and finished the deck on 19 November 2019.\n\nA barge struck the northern " +
			"pier on 2 February 2021 and engineers closed the crossing. The mayor reopened the bridge to walkers and " +
			"cyclists on 30 June 2022.",
		"pdf-footnote-body.pdf": "The tribunal heard the appeal over three days and reserved its decision. The clerk sent the parties a " +
			"draft. The company, which had by then lost its main customer, dismissed Mr Quill on 5 October 2020 and " +
			"closed the depot.\n\nThe rules were amended in 1998.",
		"pdf-footnote-mark.pdf": "The Harlow mill opened in 1987 and employed forty people. It flooded on 6 May 1994 and was rebuilt. The " +
			"owners sold it in 2003. The buyer demolished it in March 2011.",
		"pdf-form.pdf": "Workplace incident report\n\nDescribe what happened:\n\nA pallet fell on Ines Corvo on 12 April 2023.\n\nReturn " +
			"this form to the safety office.",
		"pdf-line-numbers.pdf": "Plaintiff Odile Varga signed a lease for the bakery premises on March 14, 2019. The landlord inspected " +
			"the ovens and the flue in June 2020 and reported no defect. A fire broke out in the flue on October 9, " +
			"2021, and destroyed the kitchen. The insurer denied the claim in January 2022. Plaintiff closed the " +
			"business and filed this action on August 30, 2022.",
		"pdf-table-colwise.pdf": "Notice date\tAction\n\n22 June 2015\tBrindle Foods closed its cannery.\n\n9 July 2015\tHask Motors dismissed " +
			"forty fitters.\n\n3 August 2015\tOlm Textiles sold its mill.",
		"pdf-upside-down.pdf": "The water board drained the upper reservoir on 14 May 2018 and found a crack in the outlet tower. " +
			"Contractors sealed the crack in August 2018 and tested the valves. The board refilled the reservoir on 2 " +
			"February 2019 after an inspection.",
	} {
		t.Run(name, func(t *testing.T) {
			doc := readOne(t, name, sample(t, "layout/"+name))
			equal(t, doc.Text, want)
			checkDocument(t, doc)
		})
	}
}

func TestPDFLayout(t *testing.T) {
	const full = "The officers arrested a manager on Wednesday over the fire that destroyed a depot in"
	head := func(page string) string {
		return printAt(72, 770, "Case 1:20-cv-01111 Document 5 Filed 12/22/20 Page "+page+" of 2") + printAt(72, 750, "Incident report") +
			printAt(72, 55, "COMPLAINT - "+page) + printAt(72, 40, "Confidential.") + printAt(500, 40, "ACME00012"+page) + printAt(300, 25, "- "+page+" -")
	}
	for name, c := range map[string]struct {
		pages []pdfPage
		want  []string
	}{
		"heads, stamps and feet": {
			[]pdfPage{{content: head("1") + printAt(72, 100, full)}, {content: head("2") + printAt(72, 700, "July 2020.")}},
			[]string{"furniture p1: Incident report", "paragraph p1: " + full + " July 2020."},
		},
		"headings, bullets and hyphens": {
			[]pdfPage{{content: printAt(72, 740, "/B 16 Tf|Report") + printAt(72, 710, "/B 10 Tf|March 2020", "Police arrested a well-", "known warehouse man-", "ager.", "\\225 One", "\\225 Two")}},
			[]string{"heading h1 p1: Report", "heading h2 p1: March 2020", "paragraph p1: Police arrested a well-known warehouse manager.", "item p1: One", "item p1: Two"},
		},
		"wrapped and merged cells": {
			[]pdfPage{{content: printAt(72, 700, "Date") + printAt(160, 700, "Event") + printAt(72, 680, "22 September", "2015") +
				printAt(160, 680, "Brindle Foods closed its cannery in", "Leeds.") + printAt(160, 648, "Hask left.") +
				printAt(72, 628, "9 July 2016") + printAt(160, 628, "Olm sold its mill.") + printAt(72, 600, "The end.")}},
			[]string{
				"row p1: Date\tEvent", "row p1: 22 September 2015\tBrindle Foods closed its cannery in Leeds.",
				"row p1: 22 September 2015\tHask left.", "row p1: 9 July 2016\tOlm sold its mill.", "paragraph p1: The end.",
			},
		},
		"days under a header are no line numbers": {
			[]pdfPage{{content: printAt(72, 700, "Day", "1", "2", "3") + printAt(160, 700, "Course", "He fell.", "He rose.", "He left.")}},
			[]string{"row p1: Day\tCourse", "row p1: 1\tHe fell.", "row p1: 2\tHe rose.", "row p1: 3\tHe left."},
		},
		"line numbers on the right": {
			[]pdfPage{{content: printAt(72, 700, full, "March", "") + printAt(72, 664, "It rose.") + printAt(560, 700, "7", "8", "9", "10")}},
			[]string{"paragraph p1 l7: " + full + " March", "paragraph p1 l10: It rose."},
		},
		"columns that are not level, under a title": {
			[]pdfPage{{content: printAt(72, 730, full+" Leeds.") + printAt(320, 694, "pier on 2 February 2021 and the", "engineers closed the crossing.") +
				printAt(72, 700, "The council approved the new", "footbridge on 4 March 2018 after", "a barge had struck the northern")}},
			[]string{
				"paragraph p1: " + full + " Leeds.",
				"paragraph p1: The council approved the new footbridge on 4 March 2018 after a barge had struck the northern pier on 2 February 2021 and the engineers closed the crossing.",
			},
		},
		"a note in the size of the text": {
			[]pdfPage{
				{content: "BT /R 10 Tf 72 112 Td (It opened in 1987) Tj 4 Ts /R 6 Tf (2) Tj 0 Ts /R 10 Tf ( on the 4) Tj 4 Ts /R 6 Tf (th) Tj 0 Ts /R 10 Tf ( of) Tj ET\n" +
					printAt(72, 100, "May. "+full) + "BT 72 70 Td 4 Ts /R 6 Tf (2) Tj 0 Ts /R 10 Tf ( March 1998 saw a change.) Tj ET"},
				{content: printAt(72, 700, "July 2020.")},
			},
			[]string{"paragraph p1: It opened in 1987 on the 4th of May. " + full + " July 2020.", "footnote p1: March 1998 saw a change."},
		},
		"a sideways page, with a stamp and a watermark": {
			[]pdfPage{{
				content: "q 0 1 -1 0 792 0 cm " + printAt(72, 700, full, "July 2020.") + "Q " + printAt(200, 700, "Received 5 May") +
					"q .7 .7 -.7 .7 100 100 cm " + printAt(0, 0, "/B 60 Tf|DRAFT") + "Q",
				more: "/Rotate 90",
			}},
			[]string{"paragraph p1: " + full + " July 2020.", "furniture p1: Received 5 May"},
		},
		"a day that starts a line is no item": {
			[]pdfPage{{content: printAt(72, 700, full+" Leeds on July", "27. He left.") + printAt(72, 40, "COMPLAINT - 1")}},
			[]string{"paragraph p1: " + full + " Leeds on July 27. He left."},
		},
		"struck-out words, beside an underline and a rule": {
			[]pdfPage{{
				content: printAt(72, 700, "He left on 3 March17 May 2021.", "She came on 4 June.", "It fell in 2019 2020.") +
					"0.5 w 117.6 703 m 153.7 703 l S 72 686.5 m 164 686.5 l S 20 691 570 0.5 re f",
				more: "/Annots[<</Subtype/StrikeOut/Rect[107 673 131 685]/QuadPoints[107 685 131 685 107 673 131 673]>>]",
			}},
			[]string{"paragraph p1: He left on 17 May 2021. She came on 4 June.", "paragraph p1: It fell in 2020."},
		},
		"a drop cap": {
			[]pdfPage{{content: printAt(72, 688, "/R 30 Tf|M") + printAt(98, 700, "arch 2020 brought floods to", "the valley.")}},
			[]string{"paragraph p1: March 2020 brought floods to the valley."},
		},
		"fields, free text and surrogates": {
			[]pdfPage{{
				content: printAt(72, 700, "It fell on") + printAt(120, 700, "______________") + printAt(72, 650, "/U 10 Tf|a"),
				more: "/Annots[<</Subtype/FreeText/Rect[300 680 500 720]/Contents(The clerk rang on 4 May.)>>" +
					"<</Subtype/FreeText/Rect[120 696 200 712]/Contents(3 May 2020.)>><</Subtype/FreeText/F 2/Rect[0 0 9 9]/Contents(No.)>>]",
			}},
			[]string{"paragraph p1: It fell on 3 May 2020.", "paragraph p1: 🚒", "footnote p1: The clerk rang on 4 May."},
		},
	} {
		t.Run(name, func(t *testing.T) { equal(t, blocksOf(readOne(t, "a.pdf", pdfOf(c.pages...))), c.want) })
	}
}

func TestPagesStartAtTheirFirstWords(t *testing.T) {
	doc := readOne(t, "a.pdf", pdfOf(pdfPage{content: printAt(72, 100, "It fell on")}, pdfPage{}, pdfPage{content: printAt(72, 700, "3 May.")}))
	equal(t, []any{doc.Text, doc.Pages, warningCodes(doc)}, []any{"It fell on 3 May.", []int{0, 11, 11}, ""})
}

func TestPDFWorkStopsWhenItIsCancelled(t *testing.T) {
	heavy := pdfOf(pdfPage{content: strings.Repeat("0 0 m 9 9 l S\n", 1_000_000) + printAt(72, 700, "It fell.")})
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := parse(ctx, "pdf", []byte(heavy), DefaultLimits()); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	equal(t, readOne(t, "a.pdf", pdfOf(pdfPage{content: printAt(72, 700, "It fell.")})).Text, "It fell.")
}

func TestARecordKeepsItsLayout(t *testing.T) {
	doc := readOne(t, "a.jsonl", `{"text": "Café\n\nIt fell.", "source": {"pages": [0, 6]},`+
		`"blocks": [{"kind": "heading", "start": 0, "end": 4, "level": 1, "page": 1}, {"kind": "row", "start": 6, "end": 14, "page": 2}]}`)
	equal(t, []any{blocksOf(doc), doc.Pages}, []any{[]string{"heading h1 p1: Café", "row p2: It fell."}, []int{0, 7}})
	equal(t, readOne(t, "a.jsonl", `{"text": "It fell.", "blocks": [{"type": "rich_text"}], "source": "chat"}`).Blocks, nil)
}

func TestAHeadingIsNotTheDateOfWriting(t *testing.T) {
	equal(t, readOne(t, "a.md", "# 5 March 2024\n\nThe pump failed.").Date, "")
	equal(t, readOne(t, "a.md", "# Pump\n\n5 March 2024\n\nThe pump failed.").Date, "2024-03-05")
}
