package runner

import (
	"testing"

	"github.com/jr-runner/jr/journeyfmt"
)

func TestComparisons(t *testing.T) {
	s := pagelessSession(t)
	for _, c := range []struct {
		arguments    string
		mode         compareMode
		holds, fails string
	}{
		{`"a b"`, asIs, "a b", "a  b"},
		{`"a b"`, asWords, " a \n b ", "a bc"},
		{`tea --contains --ignore-case`, asWords, "Green TEA", "Green"},
		{`"b a" --contains`, asClasses, "a b c", "ab b"},
		{`**/cart/*`, asGlob, "http://shop.test/cart/1", "http://shop.test/cart/1/2"},
		{`'^\d+$' --regex`, asWords, " 12 ", "12a"},
		{`$env:KEY`, asIs, secret, "$env:KEY"},
	} {
		want := parseStep(t, "expect text p "+c.arguments).Command.(journeyfmt.Expect).Matcher.(journeyfmt.MatchText).Want
		expected, test, err := comparison(s, want, c.mode)
		check(t, err)
		for got, wanted := range map[string]bool{c.holds: true, c.fails: false} {
			holds, err := test(got)
			check(t, err)
			equal(t, c.arguments+" on "+got, holds, wanted)
		}
		if want.Value.IsReference() {
			equal(t, "the wording of a secret", expected, `"$env:KEY"`)
		}
	}
}
