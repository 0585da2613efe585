package axtree

import (
	"fmt"
	"strings"
)

// Finding is one broken accessibility rule, as the page script's audit encodes it.
type Finding struct {
	Rule string `json:"rule"`
	// Impact and Help are set by axe-core. jr's own rules have theirs here.
	Impact string `json:"impact,omitempty"`
	Help   string `json:"help,omitempty"`
	// Nodes describe the elements that break the rule.
	Nodes []string `json:"nodes"`
}

// rules has the words for each rule of js/read/a11y.js. They are kept here, where no page can choose them, so that
// they need no redaction.
var rules = [...]struct{ id, impact, help string }{
	{"aria-hidden-focus", "serious", "The Tab key reaches something that aria-hidden hides from screen readers"},
	{"button-name", "critical", "Give each button text or an aria-label"},
	{"color-contrast", "serious", "Raise the contrast of text to 4.5:1, or to 3:1 if it is large"},
	{"document-title", "serious", "Give the page a title"},
	{"duplicate-id", "minor", "Use each id only once"},
	{"empty-heading", "minor", "Put text in each heading"},
	{"heading-order", "moderate", "Do not skip a heading level"},
	{"html-has-lang", "serious", "State the page's language with lang on <html>"},
	{"image-alt", "critical", `Describe each image with alt, or mark it as decoration with alt=""`},
	{"label", "critical", "Label each form field"},
	{"landmark-one-main", "moderate", "Put the page's content in a single <main>"},
	{"link-name", "serious", "Give each link text or an aria-label"},
}

// RenderFindings prints `violations: N`, the number of broken rules, and then each rule with its elements. There is no
// final newline. Redact is applied to all that a page can choose, and to nothing else.
func RenderFindings(findings []Finding, redact func(text string) string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "violations: %d", len(findings))
	for _, f := range findings {
		noun := "nodes"
		if len(f.Nodes) == 1 {
			noun = "node"
		}
		fmt.Fprintf(&out, "\n%s (%d %s)", ruleHeading(f, redact), len(f.Nodes), noun)
		for _, node := range f.Nodes {
			out.WriteString("\n  - " + oneLine(redact(node)))
		}
	}
	return out.String()
}

func ruleHeading(f Finding, redact func(string) string) string {
	if f.Help != "" {
		return "[" + word(redact(f.Impact)) + "] " + word(redact(f.Rule)) + ": " + oneLine(redact(f.Help))
	}
	for _, rule := range rules {
		if rule.id == f.Rule {
			return "[" + rule.impact + "] " + f.Rule + ": " + rule.help
		}
	}
	return "[unknown] " + word(redact(f.Rule))
}
