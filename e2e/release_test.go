package e2e_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/transcript"
	"github.com/jr-runner/jr/policy"
)

// releaseFiles copies the files that the release wrote, so that no test can change them.
func releaseFiles(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/release")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func wantAsReleased(t *testing.T, got string, path ...string) {
	t.Helper()
	if diff := cmp.Diff(contentOf(t, path...), got); diff != "" {
		t.Errorf("%s as released (-) and now (+):\n%s", path[len(path)-1], diff)
	}
}

var nonce = regexp.MustCompile(`\b[0-9a-f]{32}\b`)

func TestTheReleasesReportsMergeAsTheyDid(t *testing.T) {
	dir := releaseFiles(t)
	for _, reports := range [][]string{{"shard-1.json", "shard-2.json"}, {"merged.json"}} {
		merge := append([]string{"report", "merge"}, reports...)
		wantAsReleased(t, nonce.ReplaceAllString(jrIn(t, dir, merge...).want(t, 1).stdout, "NONCE"), dir, "merged.txt")
		wantAsReleased(t, jrIn(t, dir, append(merge, "--json", "--junit", "now.xml")...).want(t, 1).stdout, dir, "merged.json")
		wantAsReleased(t, nonce.ReplaceAllString(contentOf(t, dir, "now.xml"), "NONCE"), dir, "merged.xml")
	}
}

// The release's report holds the checkpoints from which it wrote the transcripts.
func TestTheReleasesTranscriptsAreFoundReadAndWrittenAsTheyWere(t *testing.T) {
	t.Chdir(releaseFiles(t))
	released, err := report.Read("merged.json")
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, j := range released.Journeys {
		if !j.Passed || len(j.Checkpoints) == 0 {
			continue
		}
		location, err := transcript.Locate("journeys", j.File)
		if err != nil {
			t.Fatal(err)
		}
		found = append(found, filepath.Base(location.Path(j.Engine)))
		wantAsReleased(t, transcript.Render(j), location.Path(j.Engine))
		if transcript.Compare(location, &j); !j.Passed {
			t.Errorf("%s on %s: %+v", j.File, j.Engine, j.Failure)
		}
	}
	want := []string{"about.verified.journey", "about.firefox.verified.journey", "about.verified.journey", "order.verified.journey"}
	if !slices.Equal(slices.Compact(found), want) {
		t.Errorf("the transcripts are %q, want %q", found, want)
	}
}

func TestTheReleasesTranscriptsStillPass(t *testing.T) {
	forEachEngine(t, func(t *testing.T, engine string) {
		dir := releaseFiles(t)
		site := serve(t, nil)
		site.Handle("/", http.FileServer(http.Dir(filepath.Join(dir, "site"))).ServeHTTP)
		cmd := command([]string{"SHOP_USER=ada-lovelace"}, "--engine", engine, "test", "journeys", "-b", site.URL)
		cmd.Dir = dir
		finish(t, cmd).want(t, 0, "2 passed")
	})
}

func TestTheReleasesPolicyFilesMeanTheSame(t *testing.T) {
	dir := releaseFiles(t)
	var verdicts strings.Builder
	for line := range strings.Lines(contentOf(t, dir, "verdicts.txt")) {
		request, _, _ := strings.Cut(line, " => ")
		out := jrIn(t, dir, strings.Fields("policy explain --json --policy "+request)...)
		var d struct{ Verdict, Rule, Code string }
		if err := json.Unmarshal([]byte(out.stdout), &d); err != nil {
			t.Fatalf("%s: %v\n%s", request, err, out.stderr)
		}
		verdicts.WriteString(strings.TrimSpace(request+" => "+d.Verdict+" "+d.Rule+" "+d.Code) + "\n")
	}
	wantAsReleased(t, verdicts.String(), dir, "verdicts.txt")

	// jr policy explain knows nothing of secrets.
	file, err := policy.ReadFile(filepath.Join(dir, "policy.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	secrets := policy.NewSecrets(file)
	for host, want := range map[string]bool{"shop.test": true, "login.shop.test": true, "a.shop.test": false} {
		if got := secrets.Use("SHOP_PASSWORD", "https://"+host).Allowed(); got != want || secrets.Use("HOME", "https://"+host).Allowed() {
			t.Errorf("the password may go to %s: %t, want %t, and no other variable may", host, got, want)
		}
	}
}
