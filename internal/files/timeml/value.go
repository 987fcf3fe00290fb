package timeml

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"thence/document"
)

// validValue matches the values that TempEval-3's schema allows.
var validValue = sync.OnceValue(func() *regexp.Regexp {
	const (
		year   = `[\dX]{1,4}`
		two    = `[\dX]{1,2}`
		part   = `MO|MI|AF|EV|NI|DT`
		amount = `(\d+(\.\d+)?|X{1,2})`
	)
	units := func(names string) (pattern string) {
		for _, unit := range names {
			pattern += "(" + amount + string(unit) + ")?"
		}
		return pattern
	}
	return regexp.MustCompile("^(" + strings.Join([]string{
		`(BC|-)?` + year + `(-` + two + `){0,2}`,
		`(` + year + `-` + two + `-` + two + `)?T([\dX]{2}(:[\dX]{2}){0,2}Z?|` + part + `)`,
		year + `-W` + two + `(-WE|-[1-7X](T(\d\d(:\d\d){0,2}Z?|` + part + `))?)?`,
		year + `-(SP|SU|WI|FA|H[12X]|[QT][1-4X])`,
		`(PAST|PRESENT|FUTURE)_REF`,
		`P(` + units("MCYTQMD") + `(T` + units("HMS") + `(NI)?)?|` + amount + `[WLE]|XX)`,
	}, "|") + ")$")
})

// Value spells the value of t as the schema allows, and reports whether that
// says as much. The schema has no offsets, so a time with one is given in UTC.
func Value(t document.Time) (value string, exact bool) {
	value = inUTC(t.Value)
	isValid := func() bool { return validValue().MatchString(value) && (value[0] != 'P' || len(value) > 2) }
	if isValid() {
		return value, true
	}
	if t.Type == document.Duration || strings.HasPrefix(value, "P") {
		return "PXX", false
	}
	for cut := strings.LastIndexAny(value, ".+-T"); cut > 0; cut = strings.LastIndexAny(value, ".+-T") {
		if value = value[:cut]; isValid() {
			return value, false
		}
	}
	return "XXXX-XX-XX", false
}

func inUTC(value string) string {
	for _, layout := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02T15"} {
		for _, zone := range []string{"Z07:00", "Z0700", "Z07"} {
			if t, err := time.Parse(layout+zone, value); err == nil && !strings.HasSuffix(value, "Z") {
				if t.UTC().Minute() != 0 && !strings.Contains(layout, "04") {
					layout += ":04"
				}
				return t.UTC().Format(layout) + "Z"
			}
		}
	}
	return value
}
