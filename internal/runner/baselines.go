package runner

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// maxNewBaselines is how many bytes of them one journey can write.
const maxNewBaselines = 100 << 20

// Baselines keeps the pictures that one journey expects on one engine.
type Baselines interface {
	Path(name string) string
	// Read returns fs.ErrNotExist for a name that has none.
	Read(name string) ([]byte, error)
	Write(name string, png []byte) error
}

// ComparesScreenshots reports whether a journey needs Baselines.
func ComparesScreenshots(journey *journeyfmt.Journey) bool {
	return slices.ContainsFunc(journey.Steps, func(step journeyfmt.Step) bool {
		expect, _ := step.Command.(journeyfmt.Expect)
		_, compares := expect.Matcher.(journeyfmt.MatchScreenshot)
		return compares
	})
}

// baselines holds back an attempt's new baselines until it has passed, so that a broken page replaces none.
type baselines struct {
	Baselines
	update bool
	// accepted has each name that an update has dealt with, and its picture if that is new.
	accepted map[string][]byte
	bytes    int
}

// read also says whether the baseline may be replaced. A name that is used twice must look the same twice.
func (b *baselines) read(name string) (png []byte, replaceable bool, err error) {
	png, seen := b.accepted[name]
	if png == nil {
		png, err = b.Read(name)
	}
	return png, b.update && !seen, err
}

// accept takes nil to keep the baseline that there is.
func (b *baselines) accept(name string, png []byte) error {
	if b.bytes += len(png); b.bytes > maxNewBaselines {
		return fmt.Errorf("a journey writes at most %d MiB of baselines; take parts of the page with -s", maxNewBaselines>>20)
	}
	if b.accepted == nil {
		b.accepted = map[string][]byte{}
	}
	b.accepted[name] = png
	return nil
}

func (b *baselines) commit(r *result.Journey) {
	if b == nil || r.Failure != nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(b.accepted)) {
		if b.accepted[name] == nil {
			continue
		}
		if err := b.Write(name, b.accepted[name]); err != nil {
			r.Failure = &result.Failure{Code: result.CodeStepFailed}
			r.Failure.Page.Message = fmt.Sprintf("cannot write the baseline %s: %v", b.Path(name), err)
			return
		}
		r.UpdatedBaselines = append(r.UpdatedBaselines, b.Path(name))
	}
}
