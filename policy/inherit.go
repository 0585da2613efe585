package policy

import (
	"maps"
	"slices"
)

// Inherit takes over the values that an earlier set under the same policy knew, and the hosts that they were bound to.
// Otherwise a page could free a secret from its host, or from HTTPS, by crashing the browser.
func (s *Secrets) Inherit(earlier *Secrets) {
	earlier.mu.RLock()
	secrets, hosts, overTLS := slices.Clone(earlier.secrets), maps.Clone(earlier.hosts), maps.Clone(earlier.overTLS)
	earlier.mu.RUnlock()
	for _, known := range secrets {
		// The earlier set accepted it, by the same rules.
		_ = s.Add(known.name, known.value)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hosts, s.overTLS = hosts, overTLS
}
