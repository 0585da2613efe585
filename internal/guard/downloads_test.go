package guard

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/options"
	"github.com/jr-runner/jr/policy"
)

// contents sums up a folder as "NAME=CONTENT, …".
func contents(dir string) string {
	entries, _ := os.ReadDir(dir)
	var files []string
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		files = append(files, entry.Name()+"="+string(content))
	}
	return strings.Join(files, ", ")
}

func (r *rig) download(disposition string) {
	r.get(r.url("shop.test", "/file.txt?"+url.QueryEscape(disposition)), asTab)
}

// offer is a download that the browser has denied, whose content the page gives.
func (r *rig) offer(name string, content func(io.Writer) error) {
	r.DownloadDenied(PageDownload{URL: "blob:" + name, Name: name, Open: func() (string, func(io.Writer) error, error) { return "", content, nil }})
	r.downloads.running.Wait()
}

func writing(text string) func(io.Writer) error {
	return func(to io.Writer) error {
		_, err := io.WriteString(to, text)
		return err
	}
}

func TestADownloadGetsASafeNameInsideTheFolderF3(t *testing.T) {
	t.Setenv("PW", secret)
	for disposition, want := range map[string]string{
		"attachment":                                     "file.txt",
		"attachment; filename=two words.csv":             "two words.csv",
		"attachment; filename*=UTF-8''th%C3%A9.csv":      "thé.csv",
		`attachment; filename="../../up.txt"`:            "up.txt",
		`attachment; filename="..%2F..%5Cup.txt"`:        "up.txt",
		`attachment; filename=".."`:                      "download",
		`attachment; filename=".env"`:                    "env",
		`attachment; filename="-rf $(a);%0A%E2%80%AE.a"`: "rf _(a)___.a",
		"attachment; filename=" + secret + ".txt":        "_env_PW.txt",

		"attachment; filename=" + strings.Repeat("é", 300) + ".csv": strings.Repeat("é", 98) + ".csv",
	} {
		dir := filepath.Join(t.TempDir(), "new")
		r := newRig(t, options.Options{Downloads: dir, KnownSecrets: []string{"PW"}})
		r.download(disposition)
		equal(t, disposition, contents(dir), want+"=content")
		equal(t, "outcome", fmt.Sprint(r.PageStayed(), r.outcome()), "true")
	}
}

func TestADownloadReplacesNothingF3(t *testing.T) {
	outside := writeFile(t, "outside.txt", "mine")
	dir := t.TempDir()
	check(t, os.Symlink(outside, filepath.Join(dir, "file.txt")))
	r := newRig(t, options.Options{Downloads: dir})
	r.download("attachment")
	r.offer("file.txt", writing("from the page"))
	equal(t, "folder", contents(dir), "file (1).txt=content, file (2).txt=from the page, file.txt=mine")
	ended, _, err := r.Downloads()
	check(t, err)
	equal(t, "known as", fmt.Sprint(ended[0].Name, ended[0].Size, ended[1].Name), "file.txt7file.txt")
}

func TestNoExecutableIsSavedF3(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, options.Options{Downloads: dir})
	for _, name := range []string{"a.exe", "a.txt.SH", "a.exe. .", "a%2Eexe"} {
		r.download(`attachment; filename="` + name + `"`)
		equal(t, name, r.outcome(), "Download F3 x1")
	}
	r.offer("a.bat", writing("a"))
	equal(t, "from the page", r.outcome(), "Download F3 x1")
	equal(t, "folder", contents(dir), "")
}

func TestADownloadThatFailsOrPassesALimitLeavesNoFileF3(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, options.Options{Downloads: dir})
	lastError := func() string {
		ended, _, _ := r.Downloads()
		return fmt.Sprint(ended[len(ended)-1].Err, "; ", r.outcome())
	}
	r.offer("a", func(to io.Writer) error { return errors.Join(writing("half")(to), io.ErrUnexpectedEOF) })
	equal(t, "broken", lastError(), "unexpected EOF; Download F3 x1")
	r.offer("a", func(to io.Writer) error {
		to.(*limitedFile).size = maxDownloadBytes
		return writing("a")(to)
	})
	equal(t, "large", lastError(), "it is larger than the limit of 256 MiB; Download F3 x1")
	r.downloads.folder.bytes.Store(maxAllDownloadBytes)
	r.download("attachment")
	equal(t, "in all", lastError(), "the downloads have passed the limit of 1 GiB in all; Download F3 x1")
	r.downloads.folder.files.Store(maxDownloads)
	r.offer("a", writing(""))
	equal(t, "many", lastError(), "there have been 1000 downloads already; Download F3 x1")
	equal(t, "folder", contents(dir), "")
}

func TestWhatBothLayersReportIsSavedOnce(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, options.Options{Downloads: dir})
	r.download("attachment")
	r.DownloadDenied(PageDownload{URL: r.url("shop.test", "/file.txt?attachment")})
	equal(t, "folder", contents(dir), "file.txt=content")
}

func TestARefusedDownloadNamesTheWayF3(t *testing.T) {
	plain := writeFile(t, "policy.yaml", "{version: 1, allow: [shop.test]}")
	for want, o := range map[string]options.Options{
		"--downloads DIR": {},
		"stop the host and start it again with --downloads DIR":        {Daemon: true},
		`add "downloads: true" to ` + plain + ", then --downloads DIR": {PolicyFile: plain},
	} {
		r := newRig(t, o)
		r.download("attachment")
		r.DownloadDenied(PageDownload{URL: "blob:a"})
		blocked, _ := r.EndStep()
		equal(t, "at the gate", blocked[0].Page.Suggestion, want)
		equal(t, "in the browser", blocked[1].Page.Suggestion, want)
		_, _, err := r.Downloads()
		equal(t, "expect download", ruleOf(err), "F3")
	}
}

func TestMocksAndDownloadsAreTheOperatorsToGrantM1P1(t *testing.T) {
	plain := writeFile(t, "policy.yaml", "{version: 1, allow: [shop.test]}")
	granting := writeFile(t, "policy.yaml", "{version: 1, allow: [shop.test], mocks: true, downloads: true}")
	glob, err := policy.CompileGlob("**", false)
	check(t, err)
	for _, c := range []struct {
		options options.Options
		mocked  bool
	}{
		{options.Options{}, true},
		{options.Options{PolicyFile: plain}, false},
		{options.Options{PolicyFile: granting, Downloads: "new"}, true},
		{options.Options{Daemon: true}, false},
		{options.Options{Daemon: true, Mocks: true}, true},
		{options.Options{Daemon: true, PolicyFile: granting}, false},
		{options.Options{Daemon: true, PolicyFile: granting, Mocks: true}, true},
	} {
		r := newRig(t, c.options)
		err := r.Route(gate.Route{Glob: glob, Status: 500}, "")
		r.get(r.url("shop.test", "/"), asFetch)
		equal(t, fmt.Sprintf("%+v", c.options), fmt.Sprint(ruleOf(err) != "M1", r.received.Load() == 0), fmt.Sprint(c.mocked, c.mocked))
	}
	for flag, o := range map[string]options.Options{"--mocks": {Daemon: true, Mocks: true}, "--downloads": {Downloads: "new"}} {
		o.PolicyFile = plain
		_, err := options.Check(o)
		equal(t, flag, strings.HasPrefix(fmt.Sprint(err), flag+" asks for more than the policy file"), true)
	}
}

func TestAMocksFileStaysInTheJourneysFolderF2(t *testing.T) {
	inside, outside := writeFile(t, "in.json", "{}"), writeFile(t, "out.json", "{}")
	large := filepath.Join(filepath.Dir(inside), "large")
	check(t, os.WriteFile(large, make([]byte, gate.MaxMockBytes+1), 0o600))
	glob, err := policy.CompileGlob("**", false)
	check(t, err)
	r := newRig(t, options.Options{})
	for file, want := range map[string]string{"in.json": "<nil>", outside: "F2", "large": "large is larger than the limit of 8 MiB for a mock"} {
		equal(t, file, ruleOf(r.Route(gate.Route{Glob: glob, Status: 200, File: file}, filepath.Dir(inside))), want)
	}
}

func TestALinksNameIsUsedAndNotSentOn(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, options.Options{Downloads: dir})
	for _, disposition := range []string{"attachment", "attachment;filename=server.txt"} {
		r.get(r.url("shop.test", "/file.txt?"+disposition), http.Header{"Sec-Fetch-Dest": {"document"}, "Jr-Download-Name": {"th%C3%A9.txt"}})
	}
	equal(t, "folder", contents(dir), "server.txt=content, thé.txt=content")
	equal(t, "sent on", r.RequestsAfter(0)[0].RequestHeader.Get("Jr-Download-Name"), "")
}
