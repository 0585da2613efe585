package axtree

import (
	"fmt"
	"strings"
)

// Finding is one broken accessibility rule, as the page script's audit encodes it.
type Finding struct {
	Rule   string `json:"rule"`
	Impact string `json:"impact"`
	Help   string `json:"help"`
	// Nodes describe the elements that break the rule.
	Nodes []string `json:"nodes"`
}

// RenderFindings prints `violations: N`, the number of broken rules, and then each rule with its elements. There is no
// final newline.
func RenderFindings(findings []Finding) string {
	var out strings.Builder
	fmt.Fprintf(&out, "violations: %d", len(findings))
	for _, f := range findings {
		noun := "nodes"
		if len(f.Nodes) == 1 {
			noun = "node"
		}
		fmt.Fprintf(&out, "\n[%s] %s: %s (%d %s)", word(f.Impact), word(f.Rule), oneLine(f.Help), len(f.Nodes), noun)
		for _, node := range f.Nodes {
			out.WriteString("\n  - " + oneLine(node))
		}
	}
	return out.String()
}
