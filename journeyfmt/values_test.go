package journeyfmt

import (
	"fmt"
	"strings"
	"testing"
)

func TestDevices(t *testing.T) {
	for name, want := range map[string]string{
		"iPhone 12": "390x844@3", "iPhone 13": "390x844@3", "iPhone 14": "390x844@3", "iPhone 15": "393x852@3",
		"iPhone 15 Pro Max": "430x932@3", "iPhone SE": "375x667@2", "Pixel 5": "393x851@2.75", "Pixel 7": "412x915@2.625",
		"Galaxy S9+": "320x658@4.5", "iPad Mini": "768x1024@2", "iPad Pro 11": "834x1194@2", "Desktop Chrome": "1280x720@1",
	} {
		c, _ := mustParse(t, "set device "+spell(name)).Steps[0].Command.(SetDevice)
		d, mobile := c.Device, name != "Desktop Chrome"
		if fmt.Sprintf("%dx%d@%v", d.Width, d.Height, d.Scale) != want ||
			d.Mobile != mobile || d.Touch != mobile || strings.Contains(d.UserAgent, "Mobile") != mobile {
			t.Errorf("%s is %+v, want %s", name, d, want)
		}
	}
}

func TestKeyNamesInAnyCase(t *testing.T) {
	for _, name := range KeyNames() {
		if c, _ := mustParse(t, "press "+strings.ToUpper(name)).Steps[0].Command.(Press); c.Key != name {
			t.Errorf("%s is read as %q", name, c.Key)
		}
	}
}

func TestStatusRange(t *testing.T) {
	for status, want := range map[int]bool{0: false, 399: false, 400: true, 499: true, 500: false} {
		if (StatusRange{400, 499}).Matches(status) != want || !(StatusRange{}).Matches(status) {
			t.Errorf("wrong answer for %d", status)
		}
	}
}

func TestCompileRegexp(t *testing.T) {
	for _, c := range []struct {
		pattern, text    string
		ignoreCase, want bool
	}{
		{`(?<=\$)\d+(?!%)`, "$5", false, true},
		{`^(?!no)`, "note", false, false},
		{`^\d$`, "٣", false, false}, // ECMAScript's digits are ASCII.
		{`tea`, "TEA", false, false},
		{`tea`, "TEA", true, true},
	} {
		re, err := CompileRegexp(c.pattern, c.ignoreCase)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := re.MatchString(c.text); got != c.want || err != nil || re.MatchTimeout != RegexpTimeout {
			t.Errorf("%s on %q = %v, %v, with timeout %v", c.pattern, c.text, got, err, re.MatchTimeout)
		}
	}
	if _, err := CompileRegexp("hunter2(", false); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("want an error without the pattern, got %v", err)
	}
}

func TestConditions(t *testing.T) {
	site := Conditions{Features: []string{"new-nav", "search"}, BuildType: "static", Env: "prod"}
	for _, c := range []struct {
		given       Conditions
		line, unmet string
	}{
		{site, "search new-nav build-type:a,static env:prod !chat !env:dev,test", ""},
		{site, "search chat other", "chat"},
		{site, "!search", "!search"},
		{site, "!env:dev,prod", "!env:dev,prod"},
		{site, "env:static", "env:static"},
		{site, "prod", "prod"},
		{Conditions{}, "build-type:static", "build-type:static"},
		{Conditions{}, "!search !build-type:static !env:prod", ""},
	} {
		if got := c.given.Unmet(mustParse(t, "# @requires "+c.line).Metadata.Requires); got != c.unmet {
			t.Errorf("%q under %+v: unmet is %q, want %q", c.line, c.given, got, c.unmet)
		}
	}
}
