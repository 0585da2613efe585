package e2e_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/result"
)

var jrBinary string

func TestMain(m *testing.M) { os.Exit(runAll(m)) }

func runAll(m *testing.M) int {
	dir, err := os.MkdirTemp("", "jr-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	jrBinary = filepath.Join(dir, "jr")
	if out, err := exec.Command("go", "build", "-o", jrBinary, "../cmd/jr").CombinedOutput(); err != nil {
		fmt.Printf("building jr: %v\n%s", err, out)
		return 1
	}
	defer closeBrowsers()
	return m.Run()
}

// forEachEngine runs a test on each chosen engine. A missing engine fails it.
func forEachEngine(t *testing.T, test func(t *testing.T, engine string)) {
	t.Helper()
	browsertest.Each(t, test)
}

// forEnginesAtOnce is forEachEngine for a long test whose engines share no state.
func forEnginesAtOnce(t *testing.T, test func(t *testing.T, engine string)) {
	t.Helper()
	forEachEngine(t, func(t *testing.T, engine string) {
		t.Parallel()
		test(t, engine)
	})
}

type outcome struct {
	stdout, stderr string
	code           int
}

func command(env []string, args ...string) *exec.Cmd {
	cmd := exec.Command(jrBinary, args...)
	cmd.Env = append(append(os.Environ(), "JR_ENGINE=", "JR_POLICY=", "GITHUB_ACTIONS="), env...)
	return cmd
}

// jr runs the program to its end, with further environment variables.
func jr(t *testing.T, env []string, args ...string) outcome {
	t.Helper()
	return finish(t, command(env, args...))
}

func finish(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// want checks the exit code, and that the output holds each text.
func (o outcome) want(t *testing.T, code int, texts ...string) outcome {
	t.Helper()
	if o.code != code {
		t.Fatalf("exit code %d, want %d\n%s%s", o.code, code, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if !strings.Contains(o.stdout+o.stderr, text) {
			t.Fatalf("the output lacks %q\n%s%s", text, o.stdout, o.stderr)
		}
	}
	return o
}

func journeysIn(t *testing.T, report string) []result.Journey {
	t.Helper()
	var parsed struct{ Journeys []result.Journey }
	if err := json.Unmarshal([]byte(report), &parsed); err != nil {
		t.Fatalf("%v in %s", err, report)
	}
	return parsed.Journeys
}

// folderWith writes files into a new folder.
func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func contentOf(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
