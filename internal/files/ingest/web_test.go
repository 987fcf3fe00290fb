package ingest

import (
	"strings"
	"testing"
)

func TestHTML(t *testing.T) {
	for source, want := range map[string]string{
		`<title>Site</title><script>go()</script><nav>Home</nav><h1>Fire</h1><p>It <b>fe</b>ll&nbsp;on
		 Monday.<sup><a href="#n">1</a></sup><p hidden>No.<p>A<br>B<br><br>C<footer>© 2020</footer>`: "Fire\n\nIt fell on Monday.\n\nA\nB\n\nC",
		`<div>Sign in</div><article><p>It fell.</p><aside>Read more</aside></article>`:    "It fell.",
		`<article><p>It fell.</p></article><article><p>It rose.</p></article>`:            "It fell.\n\nIt rose.",
		`<table><tr><td><p>3 May</p><td>It fell.<tr><td>4 May<td>It rose.</table>`:        "3 May\tIt fell.\n\n4 May\tIt rose.",
		`<table><tr><td><h1>Fire</h1><p>It fell.</p></table>`:                             "Fire\n\nIt fell.",
		"<pre>09:00 down\n09:10 up</pre>":                                                 "09:00 down\n09:10 up",
		`<meta charset="iso-8859-2"><p>` + "\xa3\xf3d\xbc fell.":                          "Łódź fell.",
		`<meta charset="windows-1252"><p>Łódź fell.<img src="a.txt"><iframe src="a.txt">`: "Łódź fell.",
	} {
		equal(t, readOne(t, "a.html", source).Text, want)
	}
}

func TestArticleAmongUnmarkedMenus(t *testing.T) {
	story := strings.TrimSpace(strings.Repeat("Police arrested a manager, who had bought petrol, over the fire at the depot. ", 8))
	menu := "<div>" + strings.Repeat(`<a href="/s">Sport and weather</a> `, 8) + "</div>"
	equal(t, readOne(t, "a.html", menu+"<div><div><p>"+story+"</p></div></div>"+menu).Text, story)
}

func TestHTMLDates(t *testing.T) {
	for source, want := range map[string]string{
		`<meta name="date" content="2020-01-01"><meta property="article:published_time" content="2024-09-12">`:                       "2024-09-12",
		`<script type="application/ld+json">{"@graph": [{"datePublished": "2024-09-12"}]}</script>`:                                  "2024-09-12",
		`<article><header><time datetime="2024-09-12">Thursday</time></header></article>`:                                            "2024-09-12",
		`<article><p class=byline>Updated <time datetime=2023-11-02>2 Nov</time> | Published <time datetime=2021-04-08>8 Apr</time>`: "2021-04-08",
		`<article><header><span><b>Last modified:</b> <time datetime=2023-11-02></time></span><time datetime=2021-04-08></time>`:     "2021-04-08",
		`<article><header><time class="published updated" datetime=2021-04-08></time>`:                                               "2021-04-08",
		`<article><p>It fell <time datetime="1999-01-01">long ago</time>.</article>`:                                                 "",
	} {
		equal(t, readOne(t, "a.html", source).Date, want)
	}
}

func TestMarkdown(t *testing.T) {
	doc := readOne(t, "a.md", "---\ntitle: Fire\ndate: '2024-09-12'\n---\n# Fire\n\nIt **fell** on\n[Monday](a.txt). ~~No.~~\n\n"+
		"- One\n- Two\n\n```go\nrun()\n```\n\n```\n09:00 down\n```\n\n| When | What |\n|---|---|\n| 3 May | It rose. |\n")
	equal(t, doc.Text, "Fire\n\nIt fell on\nMonday.\n\nOne\n\nTwo\n\n09:00 down\n\nWhen\tWhat\n\n3 May\tIt rose.")
	equal(t, doc.Date, "2024-09-12")
}

func TestAWordProcessorsFooterIsLeftOut(t *testing.T) {
	equal(t, readOne(t, "a.html", `<p>It fell.</p><div title="footer"><p>Page 1</p></div>`).Text, "It fell.")
}

func TestHTMLLayout(t *testing.T) {
	for source, want := range map[string]string{
		`Founded in 1132<sup>1</sup>, burned in 1540<sup>2,</sup><sup>4–6</sup> and sold in 1600².<sup>[note 3]</sup>`: "Founded in 1132, burned in 1540 and sold in 1600.",
		`On the 4<sup>th</sup> it was 3 × 10<sup>9</sup>/L in 40 m<sup>2</sup>, on May 10<sup>2</sup> too.`:            "On the 4th it was 3 × 10⁹/L in 40 m², on May 10 too.",
		`<style>.c1{vertical-align: super}</style><p>In 1132<span class="c0 c1">7</span> it rose.`:                     "In 1132 it rose.",
		`<p><span style="float:left;font-size:300%">M</span>arch came.`:                                                "March came.",
		`<html xmlns="x"><head><script src="a.js"/><title/></head><body><p>It fell.</p></body></html>`:                 "It fell.",
		`<p hidden="until-found">It fell.<p hidden="">No.`:                                                             "It fell.",
		`<!-- <meta charset="koi8-r"> --><meta charset=iso-8859-2><p>` + "\xa3\xf3d\xbc fell.":                         "Łódź fell.",
		"<pre>\x1b[31mIt fell.\x1b[0m</pre>":                                                                           "It fell.",
		`<table><tr><td>1<td rowspan=2>6 April<td>A<tr><td>2<td>B<tr><td>3<td>7 April<td>C</table>`:                    "1\t6 April\tA\n\n2\t6 April\tB\n\n3\t7 April\tC",
		`<table><tr><td>6 April<td rowspan=2>The crane fell.<tr><td>7 April</table>`:                                   "6 April\tThe crane fell.\n\n7 April",
		`<table><tr><td>6 April<td><p>It fell.<p>It rose.</table>`:                                                     "6 April\tIt fell.\tIt rose.",
	} {
		doc := readOne(t, "a.html", source)
		equal(t, []string{doc.Text, warningCodes(doc)}, []string{want, ""})
	}
}

func TestStruckOutHTML(t *testing.T) {
	for _, struck := range []string{
		"<s>3 March</s>", "<strike>3 March</strike>", `<span style="text-decoration: line-through">3 March</span>`,
		`<style>p{margin:0} span.old, .x {text-decoration-line:line-through}</style><span class=old>3 March</span>`,
	} {
		doc := readOne(t, "a.html", "<p>He left on "+struck+" 17 May.")
		equal(t, []string{doc.Text, warningCodes(doc)}, []string{"He left on 17 May.", "struck_out"})
	}
}

func TestNoSectionIsDroppedForItsName(t *testing.T) {
	menu := "<ul>" + strings.Repeat(`<li><a href="/s">Sport</a>`, 6) + "</ul>"
	body := `<p>The inquiry opened in May.</p><section class="social-care"><p>A carer came on Monday.</section>` +
		`<div class="related-events"><p>The ward closed in June.</div><div id="remarks">He died.</div>` + menu
	const want = "The inquiry opened in May.\n\nA carer came on Monday.\n\nThe ward closed in June.\n\nHe died."
	equal(t, readOne(t, "a.html", body).Text, want)
	doc := readOne(t, "a.html", "<main>"+body+"</main><p>Readers sent in their views.")
	equal(t, []string{doc.Text, warningCodes(doc)}, []string{want, "left_out"})
	equal(t, readOne(t, "a.html", "<article><p>The inquiry opened in May.</article><aside>It closed in late June.</aside>").Text,
		"The inquiry opened in May.\n\nIt closed in late June.")
}

func TestHTMLBlocks(t *testing.T) {
	doc := readOne(t, "a.html", `<h2>Log</h2><p class=byline>By Ann<ul><li><p>One</ul>Then.<table><tr><th>Date<th>Event`+
		`<tr><td rowspan=2>6 April 2022<td>It fell.<tr><td>It rose.</table><div class=footnotes><ol><li>See <a href="#r">↩</a></ol></div>`)
	equal(t, blocksOf(doc), []string{
		"heading h2: Log", "furniture: By Ann", "item: One", "paragraph: Then.", "row: Date\tEvent",
		"row: 6 April 2022\tIt fell.", "row: 6 April 2022\tIt rose.", "footnote: See",
	})
	equal(t, doc.Date, "")
}

func TestMarkdownBlocksKnowTheirLines(t *testing.T) {
	doc := readOne(t, "a.md", "---\r\ntitle: x\r\n---\r\n## Log\n\nIn 1132[^a] it  \nfell.\n\n- One\n  - Two\n\n```\na\n\nb\n```\n\n|A|B|\n|-|-|\n|1|2|\n\n[^a]: A note.\n")
	equal(t, blocksOf(doc), []string{
		"heading h2 l4: Log", "paragraph l6: In 1132 it\nfell.", "item l9: One", "item l10: Two", "paragraph l13: a", "paragraph l15: b",
		"row l18: A\tB", "row l20: 1\t2", "footnote l22: A note.",
	})
}

func TestALongTableIsRefusedBeforeItsTreeIsBuilt(t *testing.T) {
	limits := DefaultLimits()
	limits.Text = 10 * kilobyte
	for _, row := range []string{"<tr><td>It fell.", "<tr><td>"} {
		page := []byte("<table>" + strings.Repeat(row, 300_000))
		allocations := testing.AllocsPerRun(1, func() {
			_, err := parse(t.Context(), "html", page, limits)
			equal(t, err.Error(), limits.textError().Error())
		})
		if allocations > 300_000 { // Its tree would take two for each row.
			t.Errorf("%s: %.0f allocations", row, allocations)
		}
	}
}
