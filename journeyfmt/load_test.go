package journeyfmt

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// loadAmong loads suite/a.journey. A content that begins with "->" makes a link.
func loadAmong(t *testing.T, journey string, files map[string]string) (*Journey, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	files["suite/a.journey"] = journey
	for name, content := range files {
		err := os.MkdirAll(filepath.Dir(name), 0o700)
		if target, isLink := strings.CutPrefix(content, "->"); err == nil && isLink {
			err = os.Symlink(target, name)
		} else if err == nil {
			err = os.WriteFile(name, []byte(content), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return Load("suite/a.journey", []byte(journey), "")
}

func TestArgumentsLastAsLongAsTheirInclude(t *testing.T) {
	j, err := loadAmong(t, "let x top\ninclude lib/b.steps x=outer pw=$env:PW\nfill #a \"${x} ${made} ${pw}\"", map[string]string{
		"suite/lib/b.steps": "\ufeffallow b.test\r\ninclude ../c.steps \"x=in ${x}\"\r\nfill #a ${x}\r\n",
		"suite/c.steps":     "fill #a ${x}\nfill #a ${pw}\nlet made yes",
	})
	if err != nil {
		t.Fatal(err)
	}
	v := NewVariables(nil)
	var got []string
	for _, step := range j.Steps {
		if step, err = v.Resolve(step); err != nil {
			t.Fatal(err)
		}
		if fill, ok := step.Command.(Fill); ok {
			got = append(got, fmt.Sprint(j.Position(step).File, ":", step.Line, " at ", step.JourneyFileLine(), ": ", fill.Text))
		}
		got = append(got, step.References()...)
	}
	want := []string{
		"PW", "suite/c.steps:1 at 2: in outer", "suite/c.steps:2 at 2: $env:PW", "suite/lib/b.steps:3 at 2: outer",
		"suite/a.journey:3 at 3: top yes ${pw}", "b.test",
	}
	if diff := cmp.Diff(want, append(got, j.Allow...)); diff != "" {
		t.Error(diff)
	}
}

func TestLoadReadsOnlyStepsInsideTheSuiteF6(t *testing.T) {
	files := func() map[string]string {
		files := map[string]string{
			"out.steps": "PLANTED", "suite-old/b.steps": "PLANTED", "suite/.env": "PLANTED", "suite/in.steps": "PLANTED",
			"suite/link.steps": "->../out.steps", "suite/up": "->..", "suite/env.steps": "->.env", "suite/near.steps": "->in.steps",
			"suite/dir.steps/x": "", "suite/loop.steps": "back\ninclude pool.steps", "suite/pool.steps": "->loop.steps",
			"suite/head.steps": "# @mutates", "suite/tail.steps": "finally\nend", "suite/nested.steps": "\ninclude in.steps",
			"suite/big.steps": strings.Repeat("#\n", MaxSize),
		}
		for i := range 20 {
			files[fmt.Sprintf("suite/deep%d.steps", i)] = fmt.Sprintf("include deep%d.steps", i+1)
			files[fmt.Sprintf("suite/wide%d.steps", i)] = strings.Repeat(fmt.Sprintf("include wide%d.steps\n", i+1), 9*min(1, max(0, 12-i)))
		}
		return files
	}
	for path, want := range map[string]string{
		// These show that a file which is read does come out.
		"near.steps":   `unknown command "PLANTED"`,
		"nested.steps": "    PLANTED\n    ^^^^^^^\n    included from suite/nested.steps:2\n    included from suite/a.journey:1",

		"../out.steps":         "outside the suite's folder",
		"../suite-old/b.steps": "outside the suite's folder",
		"/etc/absent.steps":    "outside the suite's folder",
		"link.steps":           "outside the suite's folder",
		"up/out.steps":         "outside the suite's folder",
		"env.steps":            "a link to a file that does not end in .steps",
		".env":                 "does not end in .steps",
		"${x}.steps":           "a variable cannot choose the file",
		"absent.steps":         `suite/a.journey:1: cannot read "absent.steps": no such file`,
		"dir.steps":            "is a directory",
		"loop.steps":           "suite/loop.steps:2: \"pool.steps\" includes itself; remove one include of the cycle\n    included from suite/a.journey:1",
		"head.steps":           "has no directives",
		"tail.steps":           "has no finally block",
		"big.steps":            "larger than the limit of 1 MiB",
		"deep0.steps":          "more than 16 deep",
		"wide0.steps":          "more than 4 MiB in all",
	} {
		for _, line := range []string{"include " + path, "# @setup " + path} {
			_, err := loadAmong(t, line, files())
			if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, "PLANTED") != strings.Contains(want, "PLANTED") {
				t.Errorf("%s: got %s\nwant %s", line, got, want)
			}
		}
	}
}
