package timex

import (
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no zones of their own.
)

// parseZone reads "UTC", "PST", "Eastern", "+02:00" or "Europe/Paris".
func parseZone(name string) (zone, bool) {
	if place, err := time.LoadLocation(name); err == nil && strings.Contains(name, "/") {
		return zone{known: true, place: place}, true
	}
	p := newParser(strings.ToUpper(name))
	p.habits.american = true
	z, ok := longest(p, (*parser).zoneName, func(p *parser) (zone, bool) { return p.utcOffset(1) })
	return z, ok && z.known && p.at == len(p.tokens)
}

// CheckZone says what is wrong with the name of a zone. The empty name is none.
func CheckZone(name string) error {
	if _, ok := parseZone(name); !ok && name != "" {
		return fmt.Errorf("%q is not a time zone, or is the name of several: write one such as UTC, +02:00 or Europe/Paris", name)
	}
	return nil
}

// InZone puts an ISO 8601 date-time in the named zone, unless it has one.
func InZone(iso, name string) string {
	z, named := parseZone(name)
	if b, ok := Bounds(iso); named && ok && b.Clock && !b.Zoned {
		return iso + z.on(writtenMoment(iso))
	}
	return iso
}

// declaredZone reads a statement at token i, such as "All times are in PST" or "Timeline (UTC)".
func (p *parser) declaredZone(i int) (zone, bool) {
	p.at = i
	if !p.accept("times|timestamps|time zone|timezone|timeline|time") {
		return zone{}, false
	}
	first, isHeading := p.at, p.opensLine(i) || p.follows(i, "(") || p.token(i-1).text == "|"
	p.skip("and|dates|below|here|in|this|report|document|timeline|of|events|are|is|all|given|shown|listed|reported|noted|approximate|the|:|(|,|*")
	between := " " + strings.ToLower(p.source(first-1, p.at)) + " "
	isStatement := p.follows(i, "all") || strings.Contains(between, " are ") || isHeading && p.at > first
	z, ok := p.zoneName()
	return z, ok && z.known && isStatement
}

// assumeZones gives each clock that names no zone the one that the text has last
// declared, or else the given one. It reports whether there is either.
func (r *resolver) assumeZones(found []expression, given string) bool {
	type declaration struct {
		at int
		zone
	}
	var all []declaration
	for i := range r.parser.tokens {
		if !strings.HasPrefix(r.parser.token(i).text, "time") {
			continue
		}
		if z, ok := r.parser.declaredZone(i); ok {
			all = append(all, declaration{i, z})
		}
	}
	if z, ok := parseZone(given); ok && all == nil {
		all = []declaration{{0, z}}
	}
	for _, e := range found {
		for len(all) > 1 && all[1].at < e.first {
			all = all[1:]
		}
		if pt := e.point; all != nil && pt != nil && pt.clock.grain != noUnit && !pt.clock.zone.known && !r.namesOtherZone(e) {
			pt.clock.zone = all[0].zone
		}
	}
	return all != nil
}

// namesOtherZone reports whether e is marked as a time of some place, whose offset is not known.
func (r *resolver) namesOtherZone(e expression) bool {
	for i := e.first; i < e.end; i++ {
		if list("local|ist|ast|cst|bst").has(r.parser.token(i).text) {
			return true
		}
	}
	return false
}
