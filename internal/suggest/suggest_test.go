package suggest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/policy"
)

// suggested takes a record on each line: layer, verdict, rule, method, URL, and its type or secret.
func suggested(t *testing.T, records string) (string, error) {
	t.Helper()
	trail := "\uFEFF"
	for line := range strings.Lines(records) {
		f := append(strings.Fields(line), "")
		r := guard.Record{Layer: f[0], Verdict: f[1], Rule: f[2], Method: f[3], URL: f[4], Type: f[5]}
		if r.Method == "TYPE" {
			r.Type, r.Secret = "", f[5]
		}
		encoded, _ := json.Marshal(r)
		trail += string(encoded) + "\r\n"
	}
	path := filepath.Join(t.TempDir(), "audit.jsonl")
	if err := os.WriteFile(path, []byte(trail), 0o600); err != nil {
		t.Fatal(err)
	}
	var needs Needs
	if err := needs.ReadFile(path); err != nil {
		return "", err
	}
	return needs.PolicyFile()
}

func TestTheFilePermitsWhatWasDoneAndNoMore(t *testing.T) {
	text, err := suggested(t, `step allow H1 ALLOW cdn.test
		step allow H1 ALLOW *.fonts.test
		gate allow H1 GET http://localhost:3000/ Document
		gate allow H1 GET https://cdn.test/app.js Script
		gate allow H1 GET https://login.test/ Document
		step allow S1 READ $env:WORD
		step allow S6 TYPE https://login.test/ WORD
		gate allow H1 POST http://localhost:3000/orders/17/items?at=1 Fetch
		gate allow H1 GET ws://localhost:3000/live WebSocket
		gate allow F3 SAVE teas.csv
		browser refuse H4 GET https://ads.test/a.gif Image`)
	want := `version: 1
allow:
  - localhost:3000
  - login.test:443
resources:
  - '*.fonts.test'
  - cdn.test:443
  - fonts.test
read-only: true
writable:
  - http://localhost:3000/orders/*/items?**
  - ws://localhost:3000/live
downloads: true
secrets:
  WORD:
    - login.test:443

# Refused in the run, and still refused:
#   GET ads.test:443, rule H4
`
	if _, body, _ := strings.Cut(text, "\n"); err != nil || body != want {
		t.Fatalf("got %v and\n%s", err, text)
	}
	file, err := policy.ParseFile("policy.yaml", []byte(text))
	if err == nil {
		_, err = policy.New(policy.Config{File: file, BaseURL: "http://localhost:3000/", AllowLines: []string{"cdn.test", "*.fonts.test"}, Downloads: true})
	}
	if err != nil {
		t.Errorf("the run cannot be repeated: %v", err)
	}
}

func TestAPageCannotWidenTheFile(t *testing.T) {
	text, err := suggested(t, `gate allow H1 GET http://shop.test/ Document
		gate allow H7 GET http://*.test/ Document
		gate allow H1 POST http://shop.test/** Fetch`)
	if body, _, _ := strings.Cut(text, "\n\n"); err != nil || strings.Contains(body, "**") || strings.Contains(body, "*.test") {
		t.Errorf("got %v and\n%s", err, text)
	}
}

func TestATrailWithoutAPageIsAnError(t *testing.T) {
	if _, err := suggested(t, "browser refuse H3 GET https://ads.test/ Document"); err == nil {
		t.Error("a file was suggested")
	}
}
