package suggest

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/policy"
)

const maxComments = 50

type policyFile struct {
	Version   int                 `yaml:"version"`
	Allow     []string            `yaml:"allow"`
	Resources []string            `yaml:"resources,omitempty"`
	ReadOnly  bool                `yaml:"read-only"`
	Writable  []string            `yaml:"writable,omitempty"`
	Mocks     bool                `yaml:"mocks,omitempty"`
	Downloads bool                `yaml:"downloads,omitempty"`
	Secrets   map[string][]string `yaml:"secrets,omitempty"`
}

func (s set) sorted() []string { return slices.Sorted(maps.Keys(s)) }

// PolicyFile returns the narrowest file that permits it all. What was refused stays so, and is listed in comments.
func (n *Needs) PolicyFile() (string, error) {
	if len(n.visited) == 0 {
		return "", errors.New("the trail shows no page that was opened over http or https, so there is no host to allow")
	}
	f := policyFile{Version: 1, Allow: n.visited.sorted(), ReadOnly: true, Writable: n.writable.sorted(), Mocks: n.mocks, Downloads: n.downloads}
	f.Resources, f.Secrets = n.resources(), map[string][]string{}
	for name, typedAt := range n.secrets {
		f.Secrets[name] = hostsOfSecret(typedAt, f.Allow)
	}
	var out strings.Builder
	out.WriteString("# Made from what a run did. Its pages chose some of these hosts and URLs, so review each before use.\n")
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(f); err != nil {
		return "", err
	}
	writeComments(&out, "Refused in the run, and still refused:", n.refused)
	writeComments(&out, "Used in the run, and not permitted here:", n.unfit)
	if _, err := policy.ParseFile("the suggested file", []byte(out.String())); err != nil {
		writeComments(&out, "Mend this before use:", set{err.Error(): true})
	}
	return out.String(), nil
}

// resources also has the hosts that journeys' allow lines name and nothing reached, without which those journeys are refused.
func (n *Needs) resources() []string {
	hosts, reached := set{}, set{}
	for _, pattern := range slices.Concat(n.visited.sorted(), n.loaded.sorted()) {
		if reached.add(nameOf(pattern)); !n.visited[pattern] {
			hosts.add(pattern)
		}
	}
	for line := range n.lines {
		if line == "*" {
			n.unfit.add("a journey's line: allow *")
			continue
		}
		// In a journey, *.shop.test stands for shop.test too.
		for _, pattern := range []string{strings.ToLower(line), strings.TrimPrefix(strings.ToLower(line), "*.")} {
			if !reached[strings.Trim(pattern, "[]")] {
				hosts.add(pattern)
			}
		}
	}
	return hosts.sorted()
}

func nameOf(pattern string) string {
	name, _, _ := net.SplitHostPort(pattern)
	return name
}

// hostsOfSecret gives a secret the allowed ports of the hosts that it was typed at, as a run without a policy file does.
// Of one that was only read, the trail does not say where it went.
func hostsOfSecret(typedAt set, allowed []string) []string {
	if len(typedAt) == 0 {
		return allowed
	}
	return slices.DeleteFunc(slices.Clone(allowed), func(pattern string) bool {
		return !slices.ContainsFunc(typedAt.sorted(), func(typed string) bool { return nameOf(typed) == nameOf(pattern) })
	})
}

func writeComments(out *strings.Builder, title string, items set) {
	if len(items) > 0 {
		out.WriteString("\n# " + title + "\n")
	}
	for i, item := range items.sorted() {
		if i == maxComments {
			fmt.Fprintf(out, "#   and %d more\n", len(items)-i)
			break
		}
		fmt.Fprintf(out, "#   %.300s\n", report.OneLine(item))
	}
}
