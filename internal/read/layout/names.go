package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/internal/english/lexicon"
)

var (
	address = pattern(`[\w.+'-]+@[\w-]+(?:\.[\w-]+)+`)
	remark  = pattern(`\s*\([^)]*\)`)
	// lastNameFirst is one person, though the surname has two words: "St. Clair, Carol".
	lastNameFirst = pattern(`^[\pL.'-]+ [\pL.'-]+, [\pL-]+(?: \pL\.?)?$`)
	// listed is one member of a list of addresses, in which quotes and brackets may hold commas.
	listed = pattern(`(?:"[^"]*"|<[^>]*>|\([^)]*\)|[^,])+`)
)

// nameOf returns the name in an address as a person says it, or else the bare
// address: `"Vane, Tom" <tv@example.org>` is Tom Vane.
func nameOf(field string) string {
	if _, behalf, ok := strings.Cut(field, " On Behalf Of "); ok {
		field = behalf
	}
	name := field
	if i := strings.IndexAny(name, "<["); i >= 0 {
		name = name[:i]
	}
	name = address().ReplaceAllString(remark().ReplaceAllString(name, ""), "")
	if i := strings.IndexAny(name, "/@"); i >= 0 { // Notes adds the unit: Tom Vane/Legal@Corvane.
		name = name[:i]
	}
	name = strings.Trim(strings.Join(strings.Fields(name), " "), `"'*\, `)
	if last, first, ok := strings.Cut(name, ", "); ok && !strings.Contains(first, ",") && len(strings.Fields(last)) <= 2 && !isSuffix(first) {
		name = first + " " + last
	}
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		name = ""
	}
	return cmp.Or(name, strings.Trim(address().FindString(field), "'"))
}

func isSuffix(word string) bool {
	return lexicon.NameSuffixes.Has(strings.ToLower(strings.ReplaceAll(word, ".", "")))
}

// namesOf is nameOf for a list. Outlook parts one with semicolons, and leaves "Vane, Tom" unquoted.
func namesOf(field string) (names []string) {
	members := strings.Split(field, ";")
	if len(members) == 1 && !lastNameFirst().MatchString(field) {
		members = nil
		for _, part := range listed().FindAllString(field, -1) {
			if n := len(members) - 1; n >= 0 && isSurname(members[n]) {
				members[n] += "," + part
			} else {
				members = append(members, part)
			}
		}
	}
	for _, member := range members {
		if name := nameOf(member); name != "" && !strings.HasPrefix(strings.ToLower(name), "undisclosed") && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func isSurname(part string) bool {
	words := strings.Fields(part)
	return !strings.ContainsAny(part, `@<",/`) && (len(words) == 1 || len(words) == 2 && isSuffix(words[1]))
}

// isName reports whether a few words all start with a capital.
func isName(s string) bool {
	words := strings.Fields(s)
	return len(words) > 0 && len(words) <= 4 && !slices.ContainsFunc(words, func(w string) bool { return !startsUpper(w) })
}

func startsUpper(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(first)
}

func startsLower(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(first)
}
