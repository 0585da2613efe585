package policy

import "slices"

// HeldBy names the variables whose values are in text, in any form that [Secrets.Redact] finds.
func (s *Secrets) HeldBy(text string) (names []string) {
	for _, h := range find(text, s.all(), escapeDepth) {
		if !slices.Contains(names, h.secret.name) {
			names = append(names, h.secret.name)
		}
	}
	return names
}
