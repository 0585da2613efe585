package policy_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/jr-runner/jr/policy"
)

const password = `p@ss w/"rd&1`

func secretsOf(t failer, pairs ...string) *policy.Secrets {
	t.Helper()
	s := policy.NewSecrets(nil)
	for i := 0; i < len(pairs); i += 2 {
		check(t, s.Add(pairs[i], pairs[i+1]))
	}
	return s
}

func TestEveryFormIsRedactedS2(t *testing.T) {
	for value, forms := range map[string][]string{
		password: {
			password, `p@ss%20w/%22rd&1`, `p%40ss+w%2F%22rd%261`, `p%40ss%20w%2f%22rd%261`, `p%2540ss%2Bw%252F%2522rd%25261`,
			`p@ss w/\"rd&1`, `p@ss w\/\u0022rd\u00261`, `p@ss w/\\\"rd&1`, `p%40ss+w%2F%5C%22rd%261`,
			`p@ss w/&quot;rd&amp;1`, `p&commat;ss w&#x2F;&#34;rd&#038;1`, `p@ss w/&amp;quot;rd&amp;amp;1`, `p@ss w/\u0026quot;rd\u0026amp;1`,
			`cEBzcyB3LyJyZCYx`,
		},
		"é日本😀":                {`%C3%A9%E6%97%A5%E6%9C%AC%F0%9F%98%80`, `\u00e9\u65E5\u672c\ud83d\ude00`, `%E9%26%2326085%3B%26%2326412%3B%26%23128512%3B`},
		" two \t words\nmore": {"two words more", "+two+%09+words%0D%0Amore", "%20two%20%20wordsmore"},
		`50%41 a\b`:           {`50%41%20a/b`, `50%2541+a%5Cb`},
		"subjects?":           {"c3ViamVjdHM/", "c3ViamVjdHM_", "c3ViamVjdHM%2F"},
		"hunter2":             {"aHVudGVyMg==", "aHVudGVyMg", "aHVudGVyMg%3D%3D"},
	} {
		s := secretsOf(t, "PW", value)
		for _, form := range forms {
			if got := s.Redact("a%20&lt; <" + form + `> \n`); got != `a%20&lt; <$env:PW> \n` {
				t.Errorf("%q as %q: %q", value, form, got)
			}
		}
	}
}

func TestRedactionCasesS2(t *testing.T) {
	s := secretsOf(t, "SHORT", "pass", "LONG", "password1", "TAIL", "d1-tail", "ENV", "env:", "UPPER", "LONG", "HOST", "TopSecret9")
	for text, want := range map[string]string{
		"password1 pass":               "$env:LONG $env:SHORT",
		"passpass":                     "$env:SHORT$env:SHORT",
		"password1-tail":               "$env:LONG$env:TAIL",
		"$env:LONG LONG":               "$env:LONG $env:UPPER",
		"Basic dXNlcjpwYXNzd29yZDE=":   "Basic dXNlcj$env:LONG",
		"http://topsecret9.evil.test/": "http://$env:HOST.evil.test/",
		`nothing %41 \u0041 &amp; % &`: `nothing %41 \u0041 &amp; % &`,
	} {
		if got := s.Redact(text); got != want || s.Redact(got) != got {
			t.Errorf("%q gave %q and then %q, want %q", text, got, s.Redact(got), want)
		}
	}
	if got := (*policy.Secrets)(nil).Redact("pass"); got != "pass" {
		t.Errorf("no secrets gave %q", got)
	}
}

func eachRune(format string) func(string) string {
	return func(s string) string {
		var out strings.Builder
		for _, r := range s {
			units := []rune{r}
			if high, low := utf16.EncodeRune(r); r > 0xffff && format[0] == '\\' {
				units = []rune{high, low}
			}
			for _, unit := range units {
				fmt.Fprintf(&out, format, unit)
			}
		}
		return out.String()
	}
}

var encoders = []func(string) string{
	func(s string) string { return s },
	func(s string) string { quoted, _ := json.Marshal(s); return string(quoted[1 : len(quoted)-1]) },
	func(s string) string { quoted := strconv.QuoteToASCII(s); return quoted[1 : len(quoted)-1] },
	url.QueryEscape, url.PathEscape, html.EscapeString, eachRune(`\u%04x`), eachRune("&#%d;"), eachRune("&#x%X;"),
}

func secretValues() *rapid.Generator[string] {
	return rapid.StringOfN(rapid.SampledFrom([]rune(`ab41Z %+&;"'\/<é日😀`)), 4, 20, -1)
}

func TestTwiceEncodedSecretsAreRedactedS2(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value, encoder := secretValues().Draw(t, "value"), rapid.SampledFrom(encoders)
		inner, outer := encoder.Draw(t, "inner"), encoder.Draw(t, "outer")
		s := secretsOf(t, "PW", value)
		got := s.Redact(outer(inner("[" + value + "]")))
		if want := outer(inner("[")) + "$env:PW" + outer(inner("]")); got != want || s.Redact(got) != got {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestSecretsInsideBase64AreRedactedS2(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value, around := secretValues().Draw(t, "value"), rapid.StringMatching(`[k-p]{0,7}`)
		before, after := around.Draw(t, "before"), around.Draw(t, "after")
		alphabet := rapid.SampledFrom([]*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding}).Draw(t, "alphabet")
		got := secretsOf(t, "PW", value).Redact(alphabet.EncodeToString([]byte(before + value + after)))
		head, tail, found := strings.Cut(got, "$env:PW")
		// What remains has room for the bytes around the secret and for none of its own.
		if !found || len(head)*6 > len(before)*8 || len(strings.TrimRight(tail, "="))*6 > len(after)*8+4 {
			t.Fatalf("got %q", got)
		}
	})
}

func BenchmarkRedact(b *testing.B) {
	s := secretsOf(b, "PW", password, "TOKEN", "sk-0123456789abcdef")
	text := strings.Repeat(`<a href="/p?q=a%20b&amp;n=1">Some \"quoted\" words about a product</a>`+"\n", 60_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		s.Redact(text)
	}
}
