package journeyfmt

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func batchLines(export *BatchExport) string {
	lines := make([]string, len(export.Commands))
	for i, args := range export.Commands {
		lines[i] = join(args)
	}
	return strings.Join(lines, "\n")
}

func TestBatchCommands(t *testing.T) {
	options := BatchOptions{BaseURL: "http://a.test:8080/shop/index.html", Dir: "/journeys", Conditions: Conditions{Env: "ci"}}
	for _, c := range []struct{ src, want, leftOut string }{
		{"goto ../x?q#f", "open http://a.test:8080/x?q#f", ""},
		{`open "//B.test/a b"`, "open http://b.test/a%20b", ""},
		{"upload #a x/../f.txt /journeys/g.txt", "upload #a /journeys/f.txt /journeys/g.txt", ""},
		{"find --name N role tab", "find role tab click --name N", ""},
		{"find --exact label L fill x", "find label L fill x --exact", ""},
		{"find nth -1 li text", "find last li text", ""},
		{"fill #a x\nget attr #a id\nsnapshot -i", "fill #a x\nget attr #a id\nsnapshot -i", ""},
		{"scrollinto #a\nscroll -s #a 5", "scrollintoview #a\nscroll down 5 -s #a", ""},
		{"key ctrl+space", "press Control+Space", ""},
		{"screenshot -f a.png\nnetwork har stop a.har", "screenshot a.png --full\nnetwork har stop a.har", ""},
		{`set device "pixel 5"`, `set device "Pixel 5"`, ""},
		{`set device "iPad Mini"`, "set viewport 768 1024 2", "only its viewport"},
		{"a11y --strict -s main", "a11y -s main", "no --strict"},
		{"vitals --budget lcp=1", "vitals", "no --budget"},
		{"network requests --strict --status 4xx --method get", "network requests --method GET --status 400-499", "no --strict"},
		{"network requests --failed", "", "no --failed"},
		{"find nth -2 li", "", "from the end"},
		{"expect visible #a", "", "no expect visible"},
		{"links", "", "no links"},
		{"timings", "", "no timings"},
		{"set useragent x", "", "no set useragent"},
		{"dialog accept", "", "not the next one"},
		{"tab 1\ntab close\ntab 0", "tab t2\ntab close", "a closed tab"},
		{"feature env:ci\nback\nend\nfeature beta\nreload\nend", "back", "skipped: beta"},
	} {
		export, err := Batch(mustParse(t, c.src), options)
		if err != nil {
			t.Fatal(err)
		}
		left := export.LeftOut
		if got := batchLines(export); got != c.want || len(left) != min(1, len(c.leftOut)) ||
			len(left) == 1 && !strings.Contains(left[0].Reason, c.leftOut) {
			t.Errorf("%q gives %q, leaving out %v", c.src, got, left)
		}
	}
}

func TestBatchHeader(t *testing.T) {
	for _, c := range []struct {
		src, base, domains, skipped string
		anyHost                     bool
	}{
		{src: "allow *.b.test\nback", base: "http://A.test:81/", domains: "a.test,*.b.test"},
		{src: "allow a.test\nback", base: "http://a.test/", domains: "a.test"},
		{src: "back", base: "file:///site/"},
		{src: "allow b.test *\nback", base: "http://a.test/", anyHost: true},
		{src: "# @requires beta\nback", skipped: "beta"},
	} {
		got, err := Batch(mustParse(t, c.src), BatchOptions{BaseURL: c.base})
		if err != nil || strings.Join(got.AllowedDomains, ",") != c.domains || got.AnyHost != c.anyHost ||
			got.Skipped != c.skipped || (len(got.Commands) == 0) != (c.skipped != "") {
			t.Errorf("%q gives %+v, %v", c.src, got, err)
		}
	}
	if _, err := Batch(mustParse(t, "back"), BatchOptions{BaseURL: "site"}); err == nil {
		t.Error("a relative base URL was accepted")
	}
}

func TestS4BatchRefusesReferencesWithoutAResolver(t *testing.T) {
	j := mustParse(t, "find label Pin fill $env:PIN\nexpect value #a $env:UNUSED\nset credentials ann $env:PIN")
	export, err := Batch(j, BatchOptions{})
	if errs, _ := errors.AsType[Errors](err); export != nil || len(errs) != 3 || !strings.Contains(err.Error(), "--resolve-secrets") {
		t.Fatalf("got %+v, %v", export, err)
	}

	var asked []string
	export, err = Batch(j, BatchOptions{Secrets: func(name string) (string, error) {
		asked = append(asked, name)
		return "1234", nil
	}})
	if err != nil || batchLines(export) != "find label Pin fill 1234\nset credentials ann 1234" || slices.Contains(asked, "UNUSED") {
		t.Errorf("got %+v, %v, having read %q", export, err, asked)
	}
	if got := j.Steps[2].String(); got != "set credentials ann $env:PIN" {
		t.Errorf("the journey was changed: %s", got)
	}

	_, err = Batch(j, BatchOptions{Secrets: func(string) (string, error) { return "", errors.New("it is not set") }})
	if err == nil || !strings.HasPrefix(err.Error(), "t.journey:1: $env:PIN cannot be read: it is not set") {
		t.Errorf("got %v", err)
	}
}

func TestF2F4H5BatchRefusesWhatARunWould(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink(t.TempDir(), filepath.Join(dir, "out")); err != nil {
		t.Fatal(err)
	}
	for line, message := range map[string]string{
		"upload #a ../f.txt":                      "not inside the journey's folder",
		"upload #a " + spell(dir+"-old/f.txt"):    "not inside the journey's folder",
		"upload #a out/f.txt":                     "not inside the journey's folder",
		"screenshot ../a.png":                     "leaves the folder",
		"network har stop " + spell(dir+"/a.har"): "leaves the folder",
		"open javascript:1":                       "cannot be opened",
		"open http://ann:pw@a.test/":              "cannot be opened",
		"open index.html":                         "give a base URL",
	} {
		if _, err := Batch(mustParse(t, line), BatchOptions{Dir: dir}); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s gives %v", line, err)
		}
	}
	j := mustParse(t, "upload #a in/f.txt")
	j.Source = filepath.Join(dir, "t.journey")
	if export, err := Batch(j, BatchOptions{}); err != nil || export.Commands[0][2] != filepath.Join(dir, "in", "f.txt") {
		t.Errorf("a file inside the folder gives %+v, %v", export, err)
	}
}
