package host

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
)

// A ConfigDigest is what a start asks for: a digest for each thing that it names. It is only ever compared,
// so sending it changes nothing.
type ConfigDigest struct {
	// Policy holds what bears on safety. Unless it is empty, it must be the running host's in full (D1).
	Policy map[string]string `json:"policy,omitempty"`
	// Settings holds the rest. Each that is named must be the running host's.
	Settings map[string]string `json:"settings,omitempty"`
}

const rulesKey = "the allow list or the rules for writes"

// Digest describes the host. A setting that the caller did not ask for may be deleted.
func (h *Host) Digest() *ConfigDigest {
	o := h.setup.Options
	if o.HiddenText == "drop" {
		// It is the host's default, which a bare start must not count as asking for.
		o.HiddenText = ""
	}
	d := o.Digest()
	if d.HasRules {
		d.Safety[rulesKey] = h.policy.Fingerprint()
	}
	d.AddPath("--upload-dir", h.config.UploadDir)
	d.AddPreference("--engine", h.browser.Name())
	d.AddPreference("--browser", h.config.Installed.Browser)
	d.AddPreference("--headed", h.browser.Headed)
	d.AddPreference("--idle-timeout", h.config.IdleTimeout)
	return &ConfigDigest{Policy: d.Safety, Settings: d.Preferences}
}

// Start is a second start of a running host: it succeeds if it asks for nothing else (D1).
func (h *Host) Start(ctx context.Context, asked *ConfigDigest) (Status, error) {
	const remedy = "stop it first with jr stop, or choose another --name"
	defer h.busy()()
	asked, own := cmp.Or(asked, &ConfigDigest{}), h.Digest()
	if len(asked.Policy) > 0 && !maps.Equal(asked.Policy, own.Policy) {
		differing := slices.Concat(unmet(asked.Policy, own.Policy), unmet(own.Policy, asked.Policy))
		slices.Sort(differing)
		return Status{}, failf(CodePolicyConflict, remedy, "the host is running with another policy (it allows %s); what differs: %.300s",
			h.Status().describeAllowlist(), strings.Join(slices.Compact(differing), ", "))
	}
	if differing := unmet(asked.Settings, own.Settings); len(differing) > 0 {
		return Status{}, failf(CodeHostConflict, remedy, "the host is running on %s with other settings; what differs: %.300s",
			h.browser.Name(), strings.Join(differing, ", "))
	}
	if h.life.Err() != nil {
		return Status{}, errStopped()
	}
	if !h.ready.Load() {
		if err := h.Ready(ctx); err != nil {
			return Status{}, err
		}
	}
	return h.Status(), nil
}

func unmet(asked, own map[string]string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(asked)), func(name string) bool { return asked[name] == own[name] })
}
