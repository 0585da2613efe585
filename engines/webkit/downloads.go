package webkit

import "cmp"

type downloadParams struct {
	DownloadBehavior struct{ DestinationFolder string }
}

// setDownloadBehavior points the link that MiniBrowser takes for its download folder. It denies with a folder that cannot exist.
func (b *browser) setDownloadBehavior(params downloadParams) (any, error) {
	home, err := b.group.Root()
	if err != nil {
		return nil, err
	}
	defer home.Close()
	if err := home.Symlink(cmp.Or(params.DownloadBehavior.DestinationFolder, "/dev/null/none"), "downloads.new"); err != nil {
		return nil, err
	}
	return nil, home.Rename("downloads.new", "downloads")
}
