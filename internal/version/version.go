// Package version names this build.
package version

import "runtime/debug"

// release is set by the linker for the packages of make dist.
var release string

// String returns the release, the module's version, or "devel".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
