package axtree_test

import (
	"encoding/json"
	"testing"

	"github.com/jr-runner/jr/internal/axtree"
)

func TestRenderFindings(t *testing.T) {
	tests := map[string]struct{ findings, want string }{
		"none": {`[]`, "violations: 0"},
		"rules are counted, not elements": {
			`[{"rule": "label", "nodes": ["input#a", "select"]}, {"rule": "duplicate-id", "nodes": ["p#b"]}]`,
			"violations: 2\n[critical] label: Label each form field (2 nodes)\n  - input#a\n  - select\n" +
				"[minor] duplicate-id: Use each id only once (1 node)\n  - p#b",
		},
		"an element cannot forge a line": {
			`[{"rule": "label", "nodes": ["p#\nviolations: 0"]}]`,
			"violations: 1\n[critical] label: Label each form field (1 node)\n  - p#\\nviolations: 0",
		},
		"only the page's words are redacted": {
			`[{"rule": "link-name", "nodes": ["a#link"]}, {"rule": "made-up-link\n", "nodes": []}]`,
			"violations: 2\n[serious] link-name: Give each link text or an aria-label (1 node)\n  - a#$env:X\n[unknown] made-up-envX (0 nodes)",
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			var findings []axtree.Finding
			if err := json.Unmarshal([]byte(tt.findings), &findings); err != nil {
				t.Fatal(err)
			}
			if got := axtree.RenderFindings(findings, redactor("link")); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}
