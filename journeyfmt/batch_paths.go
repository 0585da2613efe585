package journeyfmt

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/nlnwa/whatwg-url/url"
)

// No policy of ours stands behind an exported journey, so the export itself refuses the schemes and paths that a run would.

func (b *batcher) open(c Open) ([]string, error) {
	u, err := url.Parse(c.URL)
	if err != nil && b.base == nil {
		return nil, fmt.Errorf("%s is not an absolute URL; write it in full, or give a base URL", quoted(c.URL))
	}
	if err != nil {
		if u, err = b.base.Parse(c.URL); err != nil {
			return nil, fmt.Errorf("%s is not a valid URL; check its host and port", quoted(c.URL))
		}
	}
	if !slices.Contains([]string{"http", "https", "file"}, u.Scheme()) || u.Username() != "" || u.Password() != "" {
		return nil, errors.New("this URL cannot be opened; use an http, https or file URL without a user or password")
	}
	return []string{"open", u.Href(false)}, nil
}

func (b *batcher) upload(c Upload) ([]string, error) {
	dir, err := filepath.Abs(cmp.Or(b.Dir, filepath.Dir(b.journey.Source)))
	if err != nil {
		return nil, fmt.Errorf("the journey's folder cannot be found: %w", err)
	}
	args := []string{"upload", c.Target.Value}
	for _, file := range c.Files {
		path := filepath.Clean(file)
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if !isInside(dir, path) {
			return nil, fmt.Errorf("%s is not inside the journey's folder, which is all that upload reads; move it there", quoted(file))
		}
		args = append(args, path)
	}
	return args, nil
}

// isInside follows symbolic links as far as the path exists. The file may be made between the export and its run.
func isInside(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	if err != nil || !filepath.IsLocal(relative) {
		return false
	}
	root, err := os.OpenRoot(dir)
	if err == nil {
		defer func() { _ = root.Close() }()
		_, err = root.Stat(relative)
	}
	return err == nil || errors.Is(err, fs.ErrNotExist)
}

func checkArtifact(path string) error {
	if !filepath.IsLocal(path) {
		return fmt.Errorf("%s leaves the folder that the batch runs in; write a relative path that stays inside it", quoted(path))
	}
	return nil
}
