package state

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jr-runner/jr/policy"
)

const fromPlaywright = `{
  "cookies": [
    {"name": "sid", "value": "1", "domain": "localhost", "path": "/", "expires": -1, "httpOnly": true, "secure": false, "sameSite": "None"},
    {"name": "wide", "value": "2", "domain": ".shop.test", "path": "/a", "expires": 4102444800.5, "httpOnly": false, "secure": true, "sameSite": "Lax"},
    {"name": "old", "value": "3", "domain": "localhost", "path": "/", "expires": 1000, "httpOnly": false, "secure": false, "sameSite": "Lax"},
    {"name": "bank", "value": "4", "domain": "bank.test", "path": "/", "expires": -1, "httpOnly": true, "secure": true, "sameSite": "Strict"}
  ],
  "origins": [
    {"origin": "http://localhost:3000", "localStorage": [{"name": "user", "value": "Ada"}]},
    {"origin": "http://localhost:4000", "localStorage": [{"name": "user", "value": "Bo"}], "indexedDB": [{"name": "db"}]}
  ]
}`

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func mustParse(t *testing.T, text string) State {
	t.Helper()
	s, err := parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestOnlyAllowedHostsAreGivenTheirStateF7(t *testing.T) {
	rules, err := policy.New(policy.Config{Host: true, Allow: []string{"localhost:3000", "*.shop.test"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{fromPlaywright, "\uFEFF" + strings.ReplaceAll(fromPlaywright, "\n", "\r\n")} {
		equal(t, fmt.Sprint(mustParse(t, text).Visits(rules)), "[{http://localhost:3000/ [sid=1; Path=/; HttpOnly] [{user Ada}] []} "+
			"{https://www.shop.test/ [wide=2; Path=/a; Domain=shop.test; Expires=Fri, 01 Jan 2100 00:00:00 GMT; Secure; SameSite=Lax] [] []}]")
	}
}

func TestABadFileIsRefusedWithoutItsValues(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"cookies\": hunter2":              "not JSON in UTF-8, at line 2",
		`{"version": 2, "cookies": "hunter2"}`: "has version 2",
		`{"name": "hunter2"}`:                  "is not a state file",
		`["hunter2"]`:                          "is not a state file",
		`{"cookies": [{"name": "a", "value": "hunter2\r\nX: 1", "domain": "a.test"}]}`: "cookie, number 1",
		`{"origins": [{"origin": "file:///hunter2"}]}`:                                 "origin, number 1",
		strings.Repeat(" ", MaxBytes+1):                                                "16 MiB",
	} {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.60s: got %v, want %q", text, err, want)
		}
	}
}

func cookiesOf(s *Store) string {
	var lines []string
	for _, c := range s.State().Cookies {
		lines = append(lines, c.header())
	}
	return strings.Join(lines, " | ")
}

func TestResponsesSetAndRemoveCookies(t *testing.T) {
	s, from := NewStore("", State{}), &url.URL{Scheme: "https", Host: "a.shop.test", Path: "/app/login"}
	s.NoteResponse(from, []string{"sid=1; Path=/; HttpOnly", `odd="a b"`, "wide=1; Domain=.Shop.test; Path=/", "theirs=1; Domain=bank.test"}, false)
	equal(t, cookiesOf(s), `sid=1; Path=/; HttpOnly | odd="a b"; Path=/app | wide=1; Path=/; Domain=shop.test`)
	s.NoteResponse(from, []string{"sid=anonymous; Path=/"}, true)
	s.NoteResponse(from, []string{"odd=; Max-Age=0", "wide=; Domain=shop.test; Path=/; Expires=Thu, 01 Jan 1970 00:00:00 GMT"}, false)
	equal(t, cookiesOf(s), "sid=1; Path=/; HttpOnly")
}

func TestScriptsSetAndRemoveCookies(t *testing.T) {
	s, from := NewStore("", State{}), &url.URL{Scheme: "https", Host: "shop.test", Path: "/"}
	s.NoteResponse(from, []string{"sid=1; HttpOnly", "theme=dark; SameSite=Strict", "gone=1", "elsewhere=1; Path=/other"}, false)
	before := cookiesOf(s)
	s.NotePage(Page{URL: "https://shop.test/", Read: time.Now().Add(-time.Hour)})
	equal(t, cookiesOf(s), before)
	s.NotePage(Page{URL: "https://shop.test/", Cookies: "theme=light; new=2", Read: time.Now().Add(time.Hour)})
	equal(t, cookiesOf(s), "sid=1; Path=/; HttpOnly | elsewhere=1; Path=/other | theme=light; Path=/; SameSite=Strict | new=2; Path=/")
}

func TestTheFileIsPrivateAndHoldsNoSecretF7(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state.json")
	if err := os.WriteFile(path, []byte(fromPlaywright), 0o644); err != nil {
		t.Fatal(err)
	}
	s := NewStore(path, mustParse(t, fromPlaywright))
	s.NotePage(Page{URL: "http://localhost:3000/a", Local: []Item{{"user", "Cy"}, {"word", "hunter2"}}, Read: time.Now()})
	leftOut, err := s.Save(func(text string) bool { return strings.Contains(text, "hunter2") })
	equal(t, fmt.Sprint(leftOut, err), "[the stored item word] <nil>")
	info, _ := os.Stat(path)
	saved, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, fmt.Sprint(info.Mode(), saved.Version, len(saved.Cookies), saved.Origins[0].Local, saved.Origins[1].Local, len(saved.Origins[1].IndexedDB) > 0),
		"-rw------- 1 3 [{user Cy}] [{user Bo}] true")
}
