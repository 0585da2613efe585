package behaviour

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/jr-runner/jr/conformance/internal/witness"
)

//go:embed cases/*.yaml
var caseFiles embed.FS

// A testCase is a small site and the steps to take on it. docs/conformance.md describes the format.
type testCase struct {
	Name string
	// Page is the HTML at the site's root, and Files are further responses by path.
	Page  string
	Files map[string]witness.Response
	// Uploads are the files that upload can read, by name.
	Uploads map[string]string
	Steps   string
	// Repeat is how often the steps are taken, if more than once.
	Repeat int
	// Dialogs are all that jr must report, as "TYPE accepted: MESSAGE" or "TYPE dismissed: MESSAGE".
	Dialogs []string
	// Alone gives the case a browser context of its own.
	Alone bool

	topic  string
	script []step
}

func (c *testCase) title() string { return c.topic + ": " + c.Name }

// load reads the cases whose title the filter matches. Several files may add to one topic.
func load(files fs.FS, filter *regexp.Regexp) ([]*testCase, error) {
	paths, err := fs.Glob(files, "cases/*.yaml")
	if err != nil {
		return nil, err
	}
	var cases []*testCase
	for _, path := range paths {
		read, err := readFile(files, path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		cases = append(cases, read...)
	}
	topics, titles := map[string]int{}, map[string]bool{}
	for i, c := range cases {
		if titles[c.title()] {
			return nil, fmt.Errorf("two cases are called %q", c.title())
		}
		if titles[c.title()] = true; topics[c.topic] == 0 {
			topics[c.topic] = i + 1
		}
	}
	slices.SortStableFunc(cases, func(a, b *testCase) int { return topics[a.topic] - topics[b.topic] })
	return slices.DeleteFunc(cases, func(c *testCase) bool { return filter != nil && !filter.MatchString(c.title()) }), nil
}

func readFile(files fs.FS, path string) (cases []*testCase, err error) {
	source, err := fs.ReadFile(files, path)
	if err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(source))
	decoder.KnownFields(true)
	var topics []struct {
		Topic string
		Cases []*testCase
	}
	if err := decoder.Decode(&topics); err != nil {
		return nil, err
	}
	for _, t := range topics {
		for _, c := range t.Cases {
			if c.topic = t.Topic; c.topic == "" || c.Name == "" {
				return nil, errors.New("a case needs a topic and a name")
			}
			if c.script, err = parseScript(c.Steps, c.Repeat); err != nil {
				return nil, fmt.Errorf("%s: %w", c.title(), err)
			}
			c.Alone = c.Alone || slices.ContainsFunc(c.script, step.outlastsThePage)
			cases = append(cases, c)
		}
	}
	return cases, nil
}
