package jrtest_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr"
	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/jrtest"
)

// TestBrowserTranscripts runs itself again as a user's test, since that one has to fail.
func TestBrowserTranscripts(t *testing.T) {
	if dir := os.Getenv("JRTEST_PROJECT"); dir != "" {
		jrtest.Run(t, filepath.Join(dir, "journeys"), jr.Options{BaseURL: filepath.Join(dir, "site")})
		return
	}
	engines, dir := browsertest.Engines(t), t.TempDir()
	write := func(name, content string) {
		t.Helper()
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	goTest := func(engine, update string, passes bool, texts ...string) {
		t.Helper()
		cmd := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "JRTEST_PROJECT="+dir, "JR_ENGINE="+engine, "JR_UPDATE="+update)
		output, err := cmd.CombinedOutput()
		if (err == nil) != passes {
			t.Fatalf("the test ended with %v:\n%s", err, output)
		}
		for _, text := range texts {
			if !strings.Contains(string(output), text) {
				t.Fatalf("the output lacks %q:\n%s", text, output)
			}
		}
	}
	write("site/index.html", "<!doctype html><title>Assam</title>")
	write("journeys/shop/title.journey", "open index.html\nget title\n")
	write("journeys/beta.journey", "# @requires beta\nopen index.html\n")

	goTest(engines[0], "", false, "TRANSCRIPT_MISSING", "JR_UPDATE=1")
	goTest(engines[0], "1", true, filepath.Join(dir, ".snapshots/journeys/shop/title.verified.journey"))
	goTest(strings.Join(engines, ","), "", true, "--- PASS: "+t.Name()+"/shop/title", "--- SKIP: "+t.Name()+"/beta")
	write("site/index.html", "<!doctype html><title>Sencha</title>")
	goTest(engines[0], "", false, "--- FAIL: "+t.Name()+"/shop/title", "-> Assam", "+> Sencha")
}

func TestAParseErrorIsNoWorkflowCommand(t *testing.T) {
	if dir := os.Getenv("JRTEST_PROJECT"); dir != "" {
		jrtest.Run(t, dir, jr.Options{})
		return
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.journey"), []byte("::error::x\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "JRTEST_PROJECT="+dir, "GITHUB_ACTIONS=true")
	if output, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(output), `\    ::error::x`) {
		t.Errorf("the test ended with %v:\n%s", err, output)
	}
}
