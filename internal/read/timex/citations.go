package timex

import (
	"regexp"
	"slices"
	"sync"
)

// A citing is the words before and after a date that is part of a name or a
// reference, and says nothing of when anything in the text happened.
type citing struct{ before, after *regexp.Regexp }

const (
	gap     = `[\s\x{a0}]*`
	statute = `(Act|Acts|Code|Rules|Regulations|Ordinance|Statute|Law|Order|Amendments)`
	// reporter is a volume and a page: "512 F.3d 44", "38 C.F.R. § 3.304".
	reporter = `(\d` + gap + `(\(?[A-Z][A-Za-z'’]*\.?` + gap + `){0,3}[A-Z][a-z]{0,4}\.(` + gap + `\d(d|nd|rd|th))?\)?` + gap + `(at )?[\d_]|§|\bWL\b|\bLEXIS\b)`
	court    = `\b(Cir|App|Ct|Supp|Dist|Bankr|Sess|ed|[NSEWMC]\.?` + gap + `D|D)\.|\bWest\b`
	// citeBytes is how far from a date its citation is sought.
	citeBytes = 120
)

var (
	// citedYears apply to a year alone.
	citedYears = citings(
		statute+`\)?,?`+gap+`(of`+gap+`)?`, ``, // the Equality Act 2010
		`\b[Tt]he`+gap, gap+statute+`\b`, // the 1985 Act
		`(§|U\.`+gap+`S\.`+gap+`C\.(A\.)?|\b[Ss]ections?)`+gap, ``,
		`(\.`+gap+`\d(d|th)(`+gap+`(at|\d+,))?|\b[Ii]d\.,?`+gap+`at(`+gap+`\d+[,-])?|\bH\.`+gap+`R\.)`+gap, ``, // pages and bills
		`\[`, `\]`+gap+`\d*`+gap+`[A-Z][A-Z.]`, // [2004] EWCA Civ 1
		``, gap+`(WL|U\.S\. (Dist|App)\.|ME|IL|UKSC)`+gap+`(\d|LEXIS)`,
		`\b(ECHR|Reports|Decisions)`+gap, `([-‑–][IVX]+\b|[);,.]| \()`,
		`\bet al\.?,?`+gap+`\(?`, `[a-c]?[);,]`,
	)
	// citedDates apply to any date with a year.
	citedDates = citings(
		`\([^()]{0,40}(`+court+`)[^()]{0,20}`, gap+`\)`, // (1st Cir. 1988)
		reporter+`([\d\s\x{a0},.\-–_§&*]|\(\w{1,3}\)|\bnn?\.|\bat\b|\bet seq\.|\d[a-z]\b)*\([^()]{0,30}`, gap+`\)`,
		`(\bnos?\.`+gap+`\d+/\d\d( and \d+(/\d\d| others))?|§`+gap+`[\d\-–‑]+( and \d+)?( in fine)?|\(dec\.\)),`+gap+`((Commission )?(judgment|decision) of`+gap+`)?`, gap+`([;),]|and\b)`,
		`\bv\.[^;]{1,90}`, `\)?,?`+gap+`\(?(Series`+gap+`A|Reports\b|§)`,
		`\b(Case|Appeal|Document|Doc)\b[:# ]+[\d#][^\n]*\b(Filed|Entered|Docket):?`+gap, gap+`(\d\d:\d\d|Entry|Page|Pg|Desc|\n|$)`, // a court's stamp
		`(^|\n)X-[A-Za-z]+:[^\n]*`, ``, // a mail program's own header
		``, `\.(pdf|html?|docx?|xlsx?|csv|txt|md|log|pst|nsf|zip)\b`,
	)
)

// citings compiles pairs of patterns when they are first needed.
func citings(patterns ...string) func() []citing {
	return sync.OnceValue(func() (all []citing) {
		for pair := range slices.Chunk(patterns, 2) {
			all = append(all, citing{regexp.MustCompile(`(?:` + pair[0] + `)$`), regexp.MustCompile(`^(?:` + pair[1] + `)`)})
		}
		return all
	})
}

// isCited reports whether e belongs to a citation, a stamp or a statute's name.
func (p *parser) isCited(e expression) bool {
	if e.point == nil || e.point.era != Year {
		return false
	}
	at := p.span(e)
	before, after := p.text[max(0, at.Start-citeBytes):at.Start], p.text[at.End:min(len(p.text), at.End+citeBytes)]
	fits := func(c citing) bool { return c.after.MatchString(after) && c.before.MatchString(before) }
	return e.end == e.first+1 && slices.ContainsFunc(citedYears(), fits) || slices.ContainsFunc(citedDates(), fits)
}

// isFiscal reports whether e is in a fiscal year, which may start in any month.
func (p *parser) isFiscal(e expression) bool {
	if e.point.grain() <= Month {
		return false
	}
	for i := e.first; i < e.end; i++ {
		if p.match(i, "fiscal|fy|financial year|tax year") > i {
			return true
		}
	}
	return p.follows(e.first, "fiscal") || e.point.part != "" && p.match(e.end, "of fiscal|of its fiscal|of the fiscal") > e.end
}
