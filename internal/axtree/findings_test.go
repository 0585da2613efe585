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
			`[{"rule": "label", "impact": "critical", "help": "Label it", "nodes": ["input#a", "select"]},
			  {"rule": "duplicate-id", "impact": "minor", "help": "Once", "nodes": ["p#b"]}]`,
			"violations: 2\n[critical] label: Label it (2 nodes)\n  - input#a\n  - select\n[minor] duplicate-id: Once (1 node)\n  - p#b",
		},
		"an element cannot forge a line": {
			`[{"rule": "label", "impact": "minor", "help": "h", "nodes": ["p#\nviolations: 0"]}]`,
			"violations: 1\n[minor] label: h (1 node)\n  - p#\\nviolations: 0",
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			var findings []axtree.Finding
			if err := json.Unmarshal([]byte(tt.findings), &findings); err != nil {
				t.Fatal(err)
			}
			if got := axtree.RenderFindings(findings); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}
