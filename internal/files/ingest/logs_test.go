package ingest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// stamps spells each document as its id and date, then the kind and speaker of its blocks.
func stamps(t *testing.T, all []outcome) (got []string) {
	for _, o := range all {
		must(t, o.err)
		line := o.ID + " " + o.Date
		for _, b := range o.Blocks {
			line += fmt.Sprintf(" %s[%s]", b.Kind, b.Speaker)
		}
		got = append(got, strings.TrimSpace(line+" "+warningCodes(o.Document)))
	}
	return got
}

func TestRowsOfALog(t *testing.T) {
	for table, want := range map[string]string{
		"Date,Time,Description\n2024-02-05,8:30:00 AM,It rang.":               "2024-02-05T08:30:00 entry[]",
		"Date;Time (CET);Who;Event\n05.02.2024 ;0830;Ann;It rang yesterday.":  "2024-02-05T08:30+01:00 entry[Ann]",
		"date,time,text\n45327,0.354166667,It rang.":                          "2024-02-05T08:30 entry[]",
		"time,message\n2024-02-05T08:30:00Z,disk full":                        "2024-02-05T08:30:00Z entry[]",
		"timestamp,message\n1699980129119860,The admin logged in.":            "2023-11-14T16:42:09Z entry[]",
		"timestamp,message\n1699980129119860,The admin logged in yesterday.":  "2023-11-14T16:42:09Z",
		"date,author,text\n45327,Ann,It rang.":                                "2024-02-05 paragraph[Ann]",
		"date,time,text\n2024-02-05,soon,It rang.":                            "2024-02-05",
		"date,time,text\n2024-02-05,08:30," + strings.Repeat("It rang. ", 50): "2024-02-05T08:30",
	} {
		opts := defaults()
		opts.DateOrder = "dmy"
		equal(t, stamps(t, readAll(t, opts, "a.csv", table)), []string{"a.csv:2 " + want})
	}
}

func workbook(t *testing.T, from1904 bool, sheets map[string][][]any) string {
	book := excelize.NewFile()
	must(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
	for _, name := range []string{"Log", "Totals"} {
		_, err := book.NewSheet(name)
		must(t, err)
		for i, row := range sheets[name] {
			must(t, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
	}
	data, err := book.WriteToBuffer()
	must(t, err)
	return data.String()
}

func TestWorkbooks(t *testing.T) {
	log := func(day int) [][]any {
		return [][]any{{"Notes"}, {}, {"Date", "Time", "Notes", "By"}, {day, 8.5 / 24, "It rang.", "Ann"}, {}, {"2024-02-06", nil, "It fell."}}
	}
	totals := [][]any{{"Sum", 3}}
	want := []string{"a.xlsx:4 2024-02-05T08:30 entry[Ann]", "a.xlsx:6 2024-02-06"}
	equal(t, stamps(t, readAll(t, defaults(), "a.xlsx", workbook(t, false, map[string][][]any{"Log": log(45327)}))), want)
	equal(t, stamps(t, readAll(t, defaults(), "a.xlsx", workbook(t, true, map[string][][]any{"Log": log(45327 - 1462)}))), want)
	both := workbook(t, false, map[string][][]any{"Log": log(45327), "Totals": totals})
	equal(t, stamps(t, readAll(t, defaults(), "a", both))[1:], []string{"a#Log:6 2024-02-06", "a#Totals  sheet_unread"})

	wantError(t, readAll(t, defaults(), "a.xlsx", workbook(t, false, map[string][][]any{"Totals": totals})), `no column is headed "text"`)
	wantError(t, readAll(t, defaults(), "a.xlsx", both[:900]), "a.xlsx: not a valid XLSX file")
	small := defaults()
	small.Limits.File = Size(len(both))
	wantError(t, readAll(t, small, "a.xlsx", both), "--max-file-size")
}

func TestSlackExport(t *testing.T) {
	writeFiles(t, "s/users.json", `[{"id": "U1"}]`, "s/channels.json", `[{"id": "C1"}]`, "s/app.log.1", "up", "s/ops/2024-03-05.json", `[
		{"type": "message", "subtype": "channel_join", "user": "U2", "text": "<@U2> has joined", "ts": "1709649500.000100"},
		{"type": "message", "user": "U1", "text": "<@U2> see <https://example.org|this> &amp; that", "ts": "1709649600.000200", "user_profile": {"real_name": "Raj\u00a0Mott"}},
		{"type": "message", "user": "U2", "text": "green", "ts": "1709649660.000200", "user_profile": {"real_name": "Dana Voss"}}]`)
	all := readSources(t, &Sources{Paths: []string{"s"}}, defaults())
	equal(t, len(all), 2)
	equal(t, all[0].Text, "up")
	equal(t, blocksOf(all[1].Document), []string{
		"furniture: [2024-03-05 14:38:20 UTC] Dana Voss: Dana Voss has joined",
		"entry: [2024-03-05 14:40:00 UTC] Raj Mott: Dana Voss see this & that", "entry: [2024-03-05 14:41:00 UTC] Dana Voss: green",
	})
}
