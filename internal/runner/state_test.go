package runner

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/result"
)

func TestCookiesKeepTheAttributesThatTheyWereSetWith(t *testing.T) {
	requests := []gate.Entry{
		{URL: "https://login.shop.test/in/form", Navigation: true, ResponseHeader: http.Header{"Set-Cookie": {
			"id=old; Path=/", "wide=1; Domain=.Shop.test; Path=/; Secure", `near={"a": 1}; HttpOnly`, "own=1; Path=/",
		}}},
		{URL: "https://cdn.test/a.js"},
		{URL: "https://www.shop.test/app/home", Navigation: true, ResponseHeader: http.Header{"Set-Cookie": {"id = new ; Path=/; HttpOnly"}}},
	}
	set := cookiesSetIn(requests)
	equal(t, "pages", fmt.Sprint(statePages(requests, set, "http://base.test/x/", "")),
		"[[http://base.test/] [https://login.shop.test/ https://login.shop.test/in] [https://www.shop.test/ https://www.shop.test/app]]")

	var known []setCookie
	for _, c := range []struct{ url, header, want string }{
		{"https://www.shop.test/", "id=new; wide=1; own=1; __Host-a=b",
			"id = new ; Path=/; HttpOnly|wide=1; Domain=.Shop.test; Path=/; Secure|own=1; Path=/|__Host-a=b; Path=/; Secure"},
		{"https://www.shop.test/app", "id=new; script=1; own=1", "script=1; Path=/app"},
		{"https://login.shop.test/in", `near={"a": 1}`, `near={"a": 1}; HttpOnly; Path=/in`},
		{"https://login.shop.test/", "", ""},
	} {
		u, err := url.Parse(c.url)
		check(t, err)
		var lines []string
		for _, cookie := range explainCookies(c.header, u, known, set) {
			known, lines = append(known, cookie), append(lines, cookie.line)
		}
		equal(t, c.url, strings.Join(lines, "|"), c.want)
	}
}

func TestASetupRunsOnceAndItsFailureStandsUntilARetry(t *testing.T) {
	var results setupResults
	runs, code := 0, result.CodeExpectFailed
	get := func(engine, source string, since time.Time) {
		var jobs sync.WaitGroup
		for range 3 {
			jobs.Go(func() {
				results.of(engine, "a.steps").get(t.Context(), parse(t, source), since, func() (*setupState, result.Journey) {
					if runs++; code == "" {
						return &setupState{}, result.Journey{}
					}
					return nil, result.Journey{Failure: &result.Failure{Code: code}}
				})
			})
		}
		jobs.Wait()
	}
	get("a", "back", time.Time{})
	equal(t, "runs of one that fails", runs, 1)
	code = ""
	get("a", "back", time.Now())
	get("a", "back", time.Now())
	equal(t, "with a retry that passes", runs, 2)
	get("b", "back", time.Time{})
	get("b", "reload", time.Time{})
	equal(t, "with another engine, and then other steps", runs, 4)
	code = result.CodeBrowserCrashed
	get("c", "back", time.Time{})
	equal(t, "with a crash, which the next journey does not inherit", runs, 7)
}
