package firefox

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
)

// copyWarmProfile fills profile from one that has run before, which nearly
// halves the start. That one is kept in the user's cache and has only ever
// shown a blank page. Without a usable cache, Firefox starts cold.
func copyWarmProfile(ctx context.Context, firefox program, options engines.Options, profile string) error {
	warm, err := warmPath(firefox)
	if err != nil {
		return nil
	}
	if _, err := os.Stat(warm); err != nil {
		if err := makeWarmProfile(ctx, firefox, options, warm); err != nil {
			return context.Cause(ctx)
		}
	}
	if err := os.CopyFS(profile, os.DirFS(warm)); err != nil {
		return os.RemoveAll(profile)
	}
	return nil
}

// warmPath has a folder for each binary, and in it a name for the version and the prefs.
func warmPath(firefox program) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(firefox.path)
	if err != nil {
		return "", err
	}
	folder := sha256.Sum256([]byte(firefox.path))
	version := sha256.Sum256(fmt.Appendf(fixedPrefs(), "%s %d %d", firefox.version, info.Size(), info.ModTime().UnixNano()))
	return filepath.Join(cache, "jr", fmt.Sprintf("firefox-%x", folder[:4]), fmt.Sprintf("%x", version[:8])), nil
}

func makeWarmProfile(ctx context.Context, firefox program, options engines.Options, warm string) error {
	versions := filepath.Dir(warm)
	if err := os.MkdirAll(filepath.Dir(versions), 0o700); err != nil {
		return err
	}
	lock := flock.New(versions + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if _, err := os.Stat(warm); err == nil {
		return nil
	}

	group, err := engines.NewGroup()
	if err != nil {
		return err
	}
	defer group.Close()
	if firefox.parent != "" {
		if err := group.MoveTo(firefox.parent); err != nil {
			return err
		}
	}
	options.Headed = false
	if err := runOnce(ctx, group, firefox, options); err != nil {
		return err
	}
	for _, name := range []string{"lock", ".parentlock", "user.js", "cache2", "crashes", "datareporting", "sessionstore.jsonlz4", "sessionstore-backups"} {
		if err := os.RemoveAll(filepath.Join(profileIn(group), name)); err != nil {
			return err
		}
	}
	// Earlier versions go. The rename means that a reader finds the whole profile or none.
	if err := os.RemoveAll(versions); err != nil {
		return err
	}
	if err := os.CopyFS(warm+".new", os.DirFS(profileIn(group))); err != nil {
		return err
	}
	return os.Rename(warm+".new", warm)
}

// runOnce does what a journey does first, then quits in good order so that Firefox writes its caches.
func runOnce(ctx context.Context, group *engines.Group, firefox program, options engines.Options) error {
	browser, process, err := start(ctx, group, firefox, options)
	if err != nil {
		return err
	}
	client := browser.Client
	defer client.Close()
	if err := client.Subscribe(ctx, "browsingContext", "network", "log"); err != nil {
		return err
	}
	tab, err := client.CreateTab(ctx, "default")
	if err != nil {
		return err
	}
	if _, err := client.CallFunction(ctx, bidi.Call{Target: bidi.Target{Context: tab}, Declaration: "() => {}"}); err != nil {
		return err
	}
	if err := client.Mouse(ctx, tab, bidi.PointerMove(1, 1)); err != nil {
		return err
	}
	// The connection may end before the answer.
	_ = client.Call(ctx, "browser.close", nil, nil)
	select {
	case <-process.Exited():
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
