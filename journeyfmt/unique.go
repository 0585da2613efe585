package journeyfmt

import (
	"crypto/rand"
	"maps"
	"slices"
	"strings"
)

// uniqueName is the one name that needs no declaration. It works only in let.
const uniqueName = "unique"

// newUnique begins with a letter and has no capitals, so that it suits a host's name, a user's and an id.
func newUnique() string { return "u" + strings.ToLower(rand.Text()[:9]) }

// Stabilise writes the name of a variable in the place of each value that was made from ${unique}.
func (v *Variables) Stabilise(text string) string {
	if len(v.uniqueValues) == 0 {
		return text
	}
	var pairs []string
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, value := range slices.SortedFunc(maps.Keys(v.uniqueValues), longestFirst) {
		pairs = append(pairs, value, Use{Name: v.uniqueValues[value]}.String())
	}
	// A site may encode the rest of a value, or change its case.
	for _, spelling := range []string{v.unique, strings.ToUpper(v.unique), "U" + v.unique[1:]} {
		pairs = append(pairs, spelling, Use{Name: uniqueName}.String())
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func (v *Variables) noteUnique(name string, made value) {
	text := made.String()
	if !strings.Contains(text, v.unique) || v.uniqueValues[text] != "" || len(v.uniqueValues) == MaxVariables {
		return
	}
	if v.uniqueValues == nil {
		v.uniqueValues = map[string]string{}
	}
	v.uniqueValues[text] = name
}
