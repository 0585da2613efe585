package mcpserver

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestOnlyAClientThatTakesFormsGetsOne(t *testing.T) {
	form, url := &mcp.FormElicitationCapabilities{}, &mcp.URLElicitationCapabilities{}
	for name, c := range map[string]struct {
		modes *mcp.ElicitationCapabilities
		want  bool
	}{
		"none":     {nil, false},
		"unnamed":  {&mcp.ElicitationCapabilities{}, true},
		"both":     {&mcp.ElicitationCapabilities{Form: form, URL: url}, true},
		"URL only": {&mcp.ElicitationCapabilities{URL: url}, false},
	} {
		if got := takesForms(&mcp.ClientCapabilities{Elicitation: c.modes}); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
