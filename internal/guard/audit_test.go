package guard

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/options"
)

func newTrailFile(t *testing.T) *os.File {
	file, err := os.OpenFile(writeFile(t, "audit.jsonl", ""), os.O_WRONLY, 0)
	check(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestEachDecisionIsAuditedWithoutItsSecretsO6(t *testing.T) {
	trail := newTrailFile(t)
	r := newRig(t, options.Options{Audit: trail, Secrets: readSecret}, func(c *Config) { c.File = secret + ".journey" })
	_, err := r.ReadSecret("KEY")
	check(t, err)
	r.get(r.url("shop.test", "/"), asTab)
	r.outcome()
	// The secret lies across the place where a URL is cut.
	r.JudgeInBrowser(PausedRequest{Method: secret, URL: "http://evil.test/" + strings.Repeat("x", maxURL-26) + secret})
	_, _ = r.Open("ftp://shop.test/")

	written, err := os.ReadFile(trail.Name())
	check(t, err)
	var got []string
	for text := range strings.Lines(string(written)) {
		var line Record
		check(t, json.Unmarshal([]byte(text), &line))
		got = append(got, fmt.Sprint(line.Line, " ", line.Layer, " ", line.Verdict, " ", line.Rule))
	}
	equal(t, "lines", strings.Join(got, ", "), "1 step allow S1, 1 gate allow H1, 2 browser refuse H4, 2 step refuse H5")
	equal(t, "holds the secret's start", strings.Contains(string(written), secret[:6]), false)
}

func TestWhatCannotBeAuditedIsRefusedO6(t *testing.T) {
	trail := newTrailFile(t)
	r := newRig(t, options.Options{Audit: trail})
	r.get(r.url("shop.test", "/"), asFetch)
	equal(t, "control", r.received.Load(), 1)
	check(t, trail.Close())
	r.get(r.url("shop.test", "/"), asFetch)
	equal(t, "requests", r.received.Load(), 1)
	equal(t, "the step fails", strings.HasPrefix(r.outcome(), "fails the audit trail cannot be written"), true)
}
