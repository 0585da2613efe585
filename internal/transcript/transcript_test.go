package transcript

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/result"
)

const shared = ".snapshots/journeys/a/b.verified.journey"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func project(t *testing.T) Location {
	t.Helper()
	t.Chdir(t.TempDir())
	l, err := Locate("journeys", "journeys/a/b.journey")
	must(t, err)
	return l
}

func run(engine string, outputs ...string) result.Journey {
	j := result.Journey{Engine: engine, Passed: true, Origin: "http://a:1"}
	for i, output := range outputs {
		j.Checkpoints = append(j.Checkpoints, result.Checkpoint{
			Line: i + 1, Command: "read", Tree: strings.HasPrefix(output, "- "), Page: result.PageOutput{URL: "http://a:1/p", Output: output},
		})
	}
	return j
}

func TestRender(t *testing.T) {
	got := Render(run("webkit", "- main\n", "http://a:1. http://a:12\r\n\n## x\x1b"))
	if got != "## read\nurl: {origin}/p\n- main\n\n## read\nurl: {origin}/p\n> {origin}. http://a:12\n>\n> ## x\\x1b\n" {
		t.Errorf("got %q", got)
	}
}

func TestLocate(t *testing.T) {
	project(t)
	check := func(named, file, want string) {
		t.Helper()
		if l, err := Locate(named, file); err != nil || l.Path("webkit") != want {
			t.Errorf("Locate(%q, %q) = %q, %v; want %q", named, file, l.Path("webkit"), err, want)
		}
	}
	const file = "journeys/a/b.journey"
	check("journeys/", file, shared)
	check(".", file, shared)
	check(file, file, "journeys/.snapshots/a/b.verified.journey")
	put(t, ".snapshots/journeys/other.verified.journey", "")
	for _, named := range []string{"", "journeys", "journeys/a", file} {
		check(named, file, shared)
	}
	put(t, ".snapshots/journeys/a/b.webkit.verified.journey", "")
	check(".", file, ".snapshots/journeys/a/b.webkit.verified.journey")
	put(t, "journeys/a/b.webkit.journey", "")
	check(".", file, shared)
}

func TestCompare(t *testing.T) {
	l := project(t)
	check := func(j result.Journey, code string, line int, part string) {
		t.Helper()
		Compare(l, &j)
		var f result.Failure
		if j.Failure != nil {
			f = *j.Failure
		}
		if j.Passed != (code == "") || f.Code != code || f.Line != line || !strings.Contains(f.Page.Suggestion+f.Page.Diff, part) {
			t.Errorf("got %+v, want %q at line %d with %q", f, code, line, part)
		}
	}
	check(run("webkit"), "", 0, "")
	check(run("webkit", "x"), result.CodeTranscriptMissing, 0, "jr test --update")
	put(t, shared, "\ufeff"+strings.ReplaceAll(strings.TrimSpace(Render(run("", "x", "y"))), "\n", "\r\n"))
	check(run("webkit", "x", "y"), "", 0, "")
	check(run("webkit", "x", "z"), result.CodeTranscriptDiffers, 2, "-> y\n+> z\n")
	check(run("webkit"), result.CodeTranscriptDiffers, 0, "remove it")
	check(result.Journey{Passed: true, Skipped: "why"}, "", 0, "")
	put(t, "private", "text")
	must(t, os.Symlink("../../../private", ".snapshots/journeys/a/b.webkit.verified.journey"))
	check(run("webkit", "x"), result.CodeTranscriptMissing, 0, "mend the file")
}

func TestUpdate(t *testing.T) {
	l := project(t)
	results := []result.Journey{{Engine: "chromium"}, run("firefox", "x"), run("webkit", "y")}
	Update(l, results)
	if results[1].Updated != shared || results[2].Passed || !strings.Contains(results[2].Failure.Page.Diff, "-> x\n+> y") {
		t.Fatalf("got %+v", results)
	}
	put(t, ".snapshots/journeys/a/b.webkit.verified.journey", "")
	results = []result.Journey{run("firefox", "x"), run("webkit", "y")}
	Update(l, results)
	Compare(l, &results[0])
	Compare(l, &results[1])
	if results[0].Updated != "" || results[1].Updated != l.Path("webkit") || !results[0].Passed || !results[1].Passed {
		t.Fatalf("got %+v", results)
	}
	Update(l, []result.Journey{run("firefox")})
	if exists(shared) {
		t.Error("a transcript without checkpoints was kept")
	}
}

func TestUpdateFailsTheJourneyWhenItCannotWrite(t *testing.T) {
	l := project(t)
	put(t, Folder, "a file")
	results := []result.Journey{run("firefox", "x")}
	if Update(l, results); results[0].Passed || results[0].Updated != "" {
		t.Errorf("got %+v", results)
	}
}

func TestCorpusTranscriptIsFoundAndMatched(t *testing.T) {
	corpus := os.Getenv("JR_CORPUS")
	if corpus == "" {
		t.Skip("JR_CORPUS is unset")
	}
	t.Chdir(filepath.Join(corpus, "snapshots"))
	for _, file := range []string{"journeys/shop.journey", "journeys/checks.journey", "journeys/basket/empty.journey"} {
		for _, named := range []string{".", "journeys", file} {
			l, err := Locate(named, file)
			must(t, err)
			text, err := os.ReadFile(l.Path("firefox"))
			must(t, err)
			j := result.Journey{Origin: "file:///site"}
			for block := range strings.SplitSeq(strings.ReplaceAll(strings.TrimSpace(string(text)), "{origin}", j.Origin), "\n\n") {
				parts := strings.SplitN(strings.ReplaceAll(block, "\n> ", "\n"), "\n", 3)
				j.Checkpoints = append(j.Checkpoints, result.Checkpoint{
					Command: parts[0][len("## "):], Tree: strings.HasPrefix(block, "## snapshot"),
					Page: result.PageOutput{URL: parts[1][len("url: "):], Output: parts[2]},
				})
			}
			if Render(j) != string(text) {
				t.Errorf("%s rendered as:\n%s", file, Render(j))
			}
		}
	}
}
