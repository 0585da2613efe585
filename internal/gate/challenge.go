package gate

import (
	"net/http"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
)

// promptSchemes make a browser ask for a password, or use the machine's own.
var promptSchemes = []string{"basic", "digest", "ntlm", "negotiate"}

var (
	// listItem runs to the next comma outside quotes.
	listItem = lazy.Regexp(`(?:"(?:\\.|[^"\\])*"|[^,])+`)
	// schemeName begins a challenge. A name with an equals sign after it is a parameter of the challenge before.
	schemeName = lazy.Regexp(`^\s*([^\s=]+)(?:\s*$|\s+[^\s=])`)
)

// withholdPrompts takes out the challenges that would raise a prompt, which nobody answers and which hangs WebKit.
func withholdPrompts(res *http.Response) {
	const name = "Www-Authenticate"
	if res.StatusCode != http.StatusUnauthorized {
		return
	}
	values := res.Header[name]
	delete(res.Header, name)
	for _, value := range values {
		var kept []string
		prompts := false
		for _, item := range listItem().FindAllString(value, -1) {
			if scheme := schemeName().FindStringSubmatch(item); scheme != nil {
				prompts = slices.Contains(promptSchemes, strings.ToLower(scheme[1]))
			}
			if !prompts {
				kept = append(kept, item)
			}
		}
		if len(kept) > 0 {
			res.Header.Add(name, strings.TrimSpace(strings.Join(kept, ",")))
		}
	}
}
