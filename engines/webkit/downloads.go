package webkit

import (
	"cmp"
	"path/filepath"

	"github.com/google/renameio/v2"
)

type downloadParams struct {
	DownloadBehavior struct{ DestinationFolder string }
}

// setDownloadBehavior points the link that MiniBrowser takes for its download folder. It denies with a folder that cannot exist.
func (b *browser) setDownloadBehavior(params downloadParams) (any, error) {
	return nil, renameio.Symlink(cmp.Or(params.DownloadBehavior.DestinationFolder, "/dev/null/none"), filepath.Join(b.group.Dir, "downloads"))
}
