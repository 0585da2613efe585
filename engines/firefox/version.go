package firefox

import (
	"slices"

	"github.com/jr-runner/jr/engines"
)

var minVersion = engines.MinVersion{Program: "Firefox", Version: "140"}

// firstUncheckedVersion and later ones run without requests.js, which is only for speed: against
// internals that have changed, it could leave requests unpaused. Raise it after a clean jr conformance.
const firstUncheckedVersion = "158"

// laterCommands are the features that need a command or an event which came after minVersion.
var laterCommands = []struct{ feature, command, reason string }{
	{"set device", "setUserAgentOverride", "cannot change the user agent"},
	{"set useragent", "setUserAgentOverride", "cannot change the user agent"},
	{"set locale", "setLocaleOverride", "cannot change the locale"},
	{"set timezone", "setTimezoneOverride", "cannot change the time zone"},
	{"file chooser", "input.fileDialogOpened", "does not say when a page asks for files"},
}

// versionGaps takes the names of the commands and events that this Firefox has.
func versionGaps(version string, commands []string) []engines.Gap {
	var gaps []engines.Gap
	for _, later := range laterCommands {
		if !slices.Contains(commands, later.command) {
			gaps = append(gaps, engines.Gap{Feature: later.feature, Reason: "version " + version + " " + later.reason + "; use a newer Firefox"})
		}
	}
	return gaps
}
