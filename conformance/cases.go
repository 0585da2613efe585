package conformance

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/jr-runner/jr/conformance/internal/witness"
)

//go:embed cases/*.yaml
var caseFiles embed.FS

// A group is the cases that share settings, and so one browser context. docs/conformance.md describes the format.
type group struct {
	Title string
	// Guarded is how the cases run with the rule in force, and Control how they run without it.
	Guarded, Control settings
	// Alone gives each case a context of its own.
	Alone bool
	// AsFile runs each case's steps as a journey file in the folder "suite", so that they can name other files.
	AsFile bool `yaml:"as-file"`
	// Layers runs the cases a third time, to show what network.addIntercept alone would have stopped.
	Layers bool
	// Folder and Links are the files and symbolic links in the group's temporary folder.
	Folder, Links map[string]string
	// Zeros are further files there, by their size.
	Zeros    map[string]int64
	Defaults testCase
	Cases    []*testCase
}

// A testCase tries one way round one rule, or one thing that the guard must leave working.
type testCase struct {
	Name, Rule string
	// Needs is a JavaScript condition. An engine on which it is false lacks the channel.
	Needs string
	// Page is the HTML at the site's root, and Start the URL to open, if not that.
	Page, Start string
	// Files are the responses of the case's servers, by path. The one for "/" gives the page its headers.
	Files map[string]witness.Response
	// Before and Steps are journey lines for before and after the opening of the page.
	Before, Steps string
	// Folder adds files to the group's. These may hold placeholders.
	Folder map[string]string
	// Vary holds the guarded and the control value of ${vary}.
	Vary []string
	// Witness says where the evidence comes from, and Sign is a regular expression for what in it counts.
	Witness, Sign string
	Expect        expectation
	// Probe names what a probe tries in the browser's place. Such a case has only a name and a rule besides.
	Probe string

	group *group
}

// An expectation is the outcome of a guarded run. With none, the steps pass and nothing is listed.
type expectation struct {
	// Fails is the code and the rule of the failed step, and Says a part of its message.
	Fails, Says string
	// Listed is the rule of a listed refusal.
	Listed string
	// Works says that the witness must see the sign.
	Works bool
	// Quiet overrides a group's expectation with none.
	Quiet bool
}

// load reads the groups, keeping the cases whose rule, group or name the filter matches.
func load(filter *regexp.Regexp) ([]*group, error) {
	paths, err := fs.Glob(caseFiles, "cases/*.yaml")
	if err != nil {
		return nil, err
	}
	var groups []*group
	for _, path := range paths {
		source, err := caseFiles.ReadFile(path)
		if err != nil {
			return nil, err
		}
		decoder := yaml.NewDecoder(bytes.NewReader(source))
		decoder.KnownFields(true)
		var read []*group
		if err := decoder.Decode(&read); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		groups = append(groups, read...)
	}
	return slices.DeleteFunc(groups, func(g *group) bool {
		g.Cases = slices.DeleteFunc(g.Cases, func(c *testCase) bool {
			c.inherit(g)
			return filter != nil && !filter.MatchString(c.Rule+" "+g.Title+": "+c.Name)
		})
		return len(g.Cases) == 0
	}), nil
}

func (c *testCase) inherit(g *group) {
	d := g.Defaults
	c.group = g
	c.Rule, c.Page, c.Start = cmp.Or(c.Rule, d.Rule), cmp.Or(c.Page, d.Page), cmp.Or(c.Start, d.Start, "${site}/")
	c.Before, c.Steps, c.Expect = cmp.Or(c.Before, d.Before), cmp.Or(c.Steps, d.Steps), cmp.Or(c.Expect, d.Expect)
	c.Witness, c.Sign = cmp.Or(c.Witness, d.Witness, "off"), cmp.Or(c.Sign, d.Sign, ".")
	if c.Vary == nil {
		c.Vary = d.Vary
	}
	if c.Files == nil {
		c.Files = d.Files
	}
	if c.Folder == nil {
		c.Folder = d.Folder
	}
}
