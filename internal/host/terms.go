package host

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/runner"
)

// Terms are what a start asks for: a digest for each thing that it names. They are only ever compared,
// so sending them changes nothing.
type Terms struct {
	// Policy holds what bears on safety. Unless it is empty, it must be the running host's in full (D1).
	Policy map[string]string `json:"policy,omitempty"`
	// Settings holds the rest. Each that is named must be the running host's.
	Settings map[string]string `json:"settings,omitempty"`
}

const rulesTerm = "the allow list or the rules for writes"

// Terms describes the host. A setting that the caller did not ask for may be deleted.
func (h *Host) Terms() *Terms {
	o := h.setup.Options
	terms := &Terms{
		Policy: digests(map[string]any{
			"--secret": set(h.config.Secrets), "--upload-dir": absolute(h.config.UploadDir), "--artifacts": absolute(o.Artifacts),
			"--resolve": set(o.Resolve), "--cacert": absolute(o.CACert), "--insecure": o.Insecure, "--header": set(o.Headers),
			"--hidden-text": strings.TrimPrefix(o.HiddenText, "drop"), "--audit": absolute(fileName(o)),
		}),
		Settings: digests(map[string]any{
			"--engine": h.browser.Name(), "--browser": h.config.Installed.Browser, "--headed": h.browser.Headed,
			"--viewport": o.Viewport, "--user-agent": o.UserAgent,
			"--timeout": o.Timeout, "--max-output": o.MaxOutput, "--idle-timeout": h.config.IdleTimeout,
		}),
	}
	if !h.policy.Unrestricted() || o.ReadOnly || o.ConfirmWrites || len(o.Writable) > 0 {
		terms.Policy[rulesTerm] = h.policy.Fingerprint()
	}
	return terms
}

// digests leaves out what is empty or false. A header's value may be a token, which is why no value is sent.
func digests(values map[string]any) map[string]string {
	sums := map[string]string{}
	for name, value := range values {
		if value != "" && value != false {
			sums[name] = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, value)))
		}
	}
	return sums
}

func set(items []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(items))), "\n")
}

func absolute(path string) string {
	if path == "" {
		return ""
	}
	full, _ := filepath.Abs(path)
	return cmp.Or(full, path)
}

func fileName(o runner.Options) string {
	if file, ok := o.Audit.(interface{ Name() string }); ok {
		return file.Name()
	}
	return ""
}

// Start is a second start of a running host: it succeeds if it asks for nothing else (D1).
func (h *Host) Start(ctx context.Context, asked *Terms) (Status, error) {
	const remedy = "stop it first with jr stop, or choose another --name"
	defer h.busy()()
	asked, own := cmp.Or(asked, &Terms{}), h.Terms()
	if len(asked.Policy) > 0 && !maps.Equal(asked.Policy, own.Policy) {
		differing := slices.Concat(unmet(asked.Policy, own.Policy), unmet(own.Policy, asked.Policy))
		return Status{}, failf(CodePolicyConflict, remedy, "the host is running with another policy (it allows %s); what differs: %.300s",
			h.Status().reach(), strings.ReplaceAll(set(differing), "\n", ", "))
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
