package host

import (
	"os"
	"slices"
	"strings"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/version"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// Status is the result of ping, start and stop.
type Status struct {
	Running bool   `json:"running"`
	Name    string `json:"name"`
	PID     int    `json:"pid"`
	Version string `json:"version"`
	Engine  string `json:"engine"`
	// NavigationAllowlist is empty when the host is Unrestricted (D2).
	NavigationAllowlist []string `json:"navigationAllowlist"`
	Unrestricted        bool     `json:"unrestricted"`
	ReadOnly            bool     `json:"readOnly"`
	ConfirmWrites       bool     `json:"confirmWrites"`
	Writable            []string `json:"writable"`
	// Secrets are names, never values.
	Secrets []string `json:"secrets"`
	// Isolation is nil until the browser has started.
	Isolation *result.Isolation `json:"isolation,omitempty"`
	// Busy says that a step is running.
	Busy          bool `json:"busy"`
	PendingWrites int  `json:"pendingWrites"`
	Restarts      int  `json:"restarts"`
}

// Status never waits for the browser.
func (h *Host) Status() Status {
	running := h.life.Err() == nil
	writes, _ := h.writes.list()
	return Status{
		Running: running, Name: h.config.Name, PID: os.Getpid(), Version: version.String(), Engine: h.browser.Name(),
		NavigationAllowlist: neverNil(h.policy.Allowlist()), Unrestricted: h.policy.Unrestricted(),
		ReadOnly: h.policy.Writes() == policy.Refuse, ConfirmWrites: h.policy.Writes() == policy.Confirm,
		Writable: neverNil(h.setup.Writable), Secrets: neverNil(h.config.Secrets), Isolation: h.browser.Isolation(),
		Busy: running && len(h.turn) > 0, PendingWrites: len(writes), Restarts: int(h.restarts.Load()),
	}
}

func (s Status) describeAllowlist() string {
	if s.Unrestricted {
		return "any http(s) host, since no --allow was given"
	}
	if len(s.NavigationAllowlist) == 0 {
		return "no host"
	}
	return strings.Join(s.NavigationAllowlist, ", ")
}

// Capabilities is the result of capabilities.
type Capabilities struct {
	Status
	Protocol int `json:"protocol"`
	// Commands are the protocol's, and Steps are what do takes.
	Commands []string `json:"commands"`
	Steps    []string `json:"steps"`
	// Locators are what follows find, and Matchers what follows expect.
	Locators []string      `json:"locators"`
	Matchers []string      `json:"matchers"`
	Gaps     []engines.Gap `json:"gaps"`
}

// Capabilities says what a client can ask for.
func (h *Host) Capabilities() Capabilities {
	steps := slices.DeleteFunc(journeyfmt.Usages(), func(usage string) bool { return strings.HasPrefix(usage, "include ") })
	return Capabilities{
		Status: h.Status(), Protocol: Version, Commands: commandNames(), Gaps: neverNil(h.browser.Gaps()),
		Steps: steps, Locators: journeyfmt.LocatorUsages(), Matchers: journeyfmt.MatcherUsages(),
	}
}

func neverNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return slices.Clone(list)
}
