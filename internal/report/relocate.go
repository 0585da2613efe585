package report

import (
	"os"
	"path/filepath"

	"github.com/jr-runner/jr/internal/result"
)

// relocate finds the files that were moved along with a report, which is now in dir. They come before those at the
// recorded paths, where every shard may have had its own of the same name.
func relocate(journeys []result.Journey, dir string) {
	find := func(path *string) {
		beside := filepath.Join(dir, filepath.Base(filepath.Dir(*path)), filepath.Base(*path))
		if info, err := os.Stat(beside); err == nil && info.Mode().IsRegular() {
			*path = beside
		}
	}
	for _, j := range journeys {
		relocate(j.Earlier, dir)
		for _, step := range j.Trace {
			if step.Picture != nil {
				find(&step.Picture.Path)
			}
		}
		for _, f := range []*result.Failure{j.Failure, j.FinallyFailure} {
			if f == nil {
				continue
			}
			find(&f.Screenshot)
			find(&f.HAR)
			if c := f.Comparison; c != nil {
				find(&c.Expected)
				find(&c.Received)
				find(&c.Difference)
			}
		}
	}
}
