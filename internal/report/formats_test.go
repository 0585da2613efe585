package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/joshdk/go-junit"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/net/html"

	"github.com/jr-runner/jr/internal/result"
)

func TestO1JUnitIsReadByAParser(t *testing.T) {
	r := hostile()
	r.Interrupted = true
	suites, err := junit.Ingest([]byte(render(t, JUnit, r)))
	if err != nil || len(suites) != 3 {
		t.Fatalf("%d suites, %v", len(suites), err)
	}
	if sum := suites[0].Totals; sum.Failed != 1 || sum.Skipped != 1 || suites[1].Name != "webkit" ||
		suites[1].Totals.Duration.Seconds() != 1.5 || suites[1].Totals.Passed != 1 || suites[2].Totals.Error != 1 {
		t.Errorf("got %+v", suites)
	}
	assertFenced(t, suites[0].Tests[0].Error.Error())
	assertFenced(t, suites[0].Tests[0].SystemOut)
	assertContains(t, suites[0].Tests[0].SystemOut, "]]></pre>")
}

func TestO1AnnotationsAreOneLineEach(t *testing.T) {
	r := hostile()
	r.Journeys[0].Failure.Page.Message += strings.Repeat("\x00", 5000)
	got := render(t, Annotations, r)
	lines := strings.Split(got, "\n")
	if len(lines) != 3 || strings.Contains(got, "##[") || !strings.HasPrefix(lines[1], "::warning file=b,") {
		t.Fatalf("got %s", got)
	}
	properties, message, _ := strings.Cut(strings.TrimPrefix(lines[0], "::error "), "::")
	if strings.Count(properties, ",") != 2 || strings.Contains(properties, "PLANTED") || len(message) > 4096 {
		t.Errorf("got %s", lines[0])
	}
	assertContains(t, got, ",line=3,", "%250A")
	assertFenced(t, strings.ReplaceAll(message, "%0A", "\n"))
}

func elements(t *testing.T, page string) map[string][]*html.Node {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	found := map[string][]*html.Node{}
	for node := range root.Descendants() {
		if node.Type == html.ElementNode {
			found[node.Data] = append(found[node.Data], node)
		}
	}
	return found
}

func TestO1SummaryKeepsTextAsText(t *testing.T) {
	var page strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(render(t, Summary, hostile())), &page); err != nil {
		t.Fatal(err)
	}
	found := elements(t, page.String())
	if len(found["pre"]) != 1 || len(found["td"]) != 6 || len(found["a"])+len(found["h1"]) > 0 || strings.Contains(page.String(), "<!--") {
		t.Fatal(page.String())
	}
	assertFenced(t, found["pre"][0].FirstChild.FirstChild.Data)
}

func TestO3HTMLKeepsTextAsText(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3, 2))); err != nil {
		t.Fatal(err)
	}
	r, dir := hostile(), t.TempDir()
	for name, content := range map[string][]byte{"real": picture.Bytes(), "fake": []byte("<svg>"), "absent": nil} {
		path := filepath.Join(dir, name)
		if content != nil {
			if err := os.WriteFile(path, content, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		r.Journeys = append(r.Journeys, result.Journey{File: name, Engine: "webkit", Failure: &result.Failure{Screenshot: path}})
	}
	page := render(t, HTML, r)
	found := elements(t, page)
	if len(found["script"]) != 0 || len(found["img"]) != 1 {
		t.Fatal(page)
	}
	digest := sha256.Sum256([]byte(found["style"][0].FirstChild.Data))
	assertContains(t, html.UnescapeString(page), "'sha256-"+base64.StdEncoding.EncodeToString(digest[:]), "<script>1",
		base64.StdEncoding.EncodeToString(picture.Bytes()), "not a PNG", "was not on the machine", `class="removed">-old`)
	for _, link := range found["a"] {
		href := slices.IndexFunc(link.Attr, func(a html.Attribute) bool { return a.Key == "href" })
		assertContains(t, page, `id="`+strings.TrimPrefix(link.Attr[href].Val, "#")+`"`)
	}
}
