package firefox

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/lazy"
)

// program is a Firefox that preflight has checked.
type program struct {
	path string
	// version is empty if it would not say.
	version string
	// parent is where its folders must be, if it cannot see the temporary one.
	parent string
}

// preflight finds the two faults that would leave Firefox running in silence: a version too old to
// announce BiDi, and a folder that it cannot see. For the second it moves the group, if it can.
func preflight(ctx context.Context, group *engines.Group, binary string) (program, error) {
	firefox, visible := program{path: binary, version: installedVersion(binary)}, true
	if firefox.version == "" {
		firefox.version, visible = probe(ctx, group, binary)
	}
	// If the program gave no version, the start will show what is wrong with it.
	if err := minVersion.Check(firefox.version); err != nil || firefox.version == "" || visible {
		return firefox, err
	}
	for _, firefox.parent = range otherParents() {
		if group.MoveTo(firefox.parent) != nil {
			continue
		}
		if _, visible := probe(ctx, group, binary); visible {
			return firefox, nil
		}
	}
	if err := context.Cause(ctx); err != nil {
		return firefox, err
	}
	return firefox, fmt.Errorf("%s cannot see the temporary folder %s, where jr puts its profile, as happens in a snap or another sandbox; "+
		"set TMPDIR to a folder that it can write to, or JR_FIREFOX to a Firefox that is not confined", binary, filepath.Dir(engines.ScratchFolder()))
}

var iniVersion = lazy.Regexp(`(?m)^Version=(.*)$`)

// installedVersion reads the version of a Firefox that runs straight from its installation, and so sees what jr sees.
// It returns "" for a launcher, such as a snap's.
func installedVersion(binary string) string {
	binary, err := filepath.EvalSymlinks(binary)
	if err != nil {
		return ""
	}
	ini, _ := os.ReadFile(filepath.Join(filepath.Dir(binary), "application.ini"))
	return engines.VersionIn(string(iniVersion().Find(ini)))
}

var printedVersion = lazy.Regexp(`Firefox \S+`)

// probe asks Firefox for its version, and for a log file in the group's folder, which it creates first.
func probe(ctx context.Context, group *engines.Group, binary string) (version string, visible bool) {
	log := filepath.Join(group.Dir, "probe.moz_log")
	cmd := group.Command(false, binary, "--version")
	cmd.Env = append(cmd.Env, "MOZ_LOG=jr:1", "MOZ_LOG_FILE="+log)
	var output bytes.Buffer
	// A launcher may leave a child that holds the output open.
	cmd.Stdout, cmd.WaitDelay = &output, time.Second
	if cmd.Start() != nil {
		return "", false
	}
	defer context.AfterFunc(ctx, func() { _ = cmd.Process.Kill() })()
	_ = cmd.Wait()
	return engines.VersionIn(printedVersion().FindString(output.String())), os.Remove(log) == nil
}

// otherParents lists the folders to try in place of the temporary one. A snap sees its own, and none that is hidden.
func otherParents() []string {
	var parents []string
	if home, err := os.UserHomeDir(); err == nil {
		parents = append(parents, filepath.Join(home, "snap", "firefox", "common"))
	}
	if cache, err := os.UserCacheDir(); err == nil && os.MkdirAll(filepath.Join(cache, "jr"), 0o700) == nil {
		parents = append(parents, filepath.Join(cache, "jr"))
	}
	return parents
}
