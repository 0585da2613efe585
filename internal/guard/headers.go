package guard

import (
	"net/http"
	"strings"
)

// SetHeaders replaces the journey's earlier headers, and keeps the operator's that it does not name.
func (g *Guard) SetHeaders(headers map[string]string) error {
	merged := map[string]string{}
	for _, set := range []map[string]string{g.config.Options.HeaderValues, headers} {
		for name, value := range set {
			merged[http.CanonicalHeaderKey(name)] = value
		}
	}
	return g.gate.SetHeaders(merged)
}

// RequireTLS keeps the headers off HTTP at the host of an https page, which a redirect or a link may have led to.
func (g *Guard) RequireTLS(pageURL string) { g.gate.RequireTLS(pageURL) }

// SetCredentials sets Basic credentials while the page is at pageURL. Variables names the secrets that they hold.
func (g *Guard) SetCredentials(user, password string, variables []string, pageURL string) error {
	g.credentialSecrets = variables
	if url := g.files.Display(pageURL); strings.HasPrefix(url, "http") {
		g.bindCredentials(url)
	}
	return g.gate.SetCredentials(user, password)
}

// bindCredentials counts each page that credentials go to as a use of their secrets: the first gives them their host,
// and one over HTTPS keeps them off HTTP.
func (g *Guard) bindCredentials(url string) {
	for _, name := range g.credentialSecrets {
		// On a host that is not the secret's, the gate leaves the credentials out.
		g.secrets.Use(name, url)
	}
}
