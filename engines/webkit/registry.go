package webkit

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"

	"github.com/google/renameio/v2"

	"github.com/jr-runner/jr/engines"
)

const registryName = "gstreamer-registry.bin"

// A registry is GStreamer's list of its plugins. Without a kept one, each MiniBrowser scans them as it starts.
type registry struct {
	// path is where the browsers find it.
	path string
	// keep is called once a browser has started, and before it has a page.
	keep func()
}

// newRegistry gives a cell a copy. Only what its first browser wrote comes back, since no page can have had a say in that.
func newRegistry(group *engines.Group) registry {
	own := filepath.Join(group.Dir, registryName)
	cache, err := os.UserCacheDir()
	if err != nil {
		return registry{own, func() {}}
	}
	kept := filepath.Join(cache, "jr", registryName)
	if !group.Isolated() {
		return registry{kept, func() {}}
	}
	given, err := os.ReadFile(kept)
	if err == nil {
		_ = os.WriteFile(own, given, 0o600)
	}
	return registry{own, sync.OnceFunc(func() {
		if now, err := os.ReadFile(own); err == nil && !bytes.Equal(now, given) && os.MkdirAll(filepath.Dir(kept), 0o700) == nil {
			_ = renameio.WriteFile(kept, now, 0o600)
		}
	})}
}
