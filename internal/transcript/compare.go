package transcript

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
)

const maxDiffCharacters = 20_000

// Compare fails j if its checkpoints are not those of its verified transcript.
// A journey that failed or was skipped is left as it is.
func Compare(l Location, j *result.Journey) {
	if !ranThrough(j) {
		return
	}
	name := l.nameFor(j.Engine)
	path := filepath.Join(l.folder, name)
	verified, err := l.read(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if len(j.Checkpoints) > 0 {
			fail(j, result.CodeTranscriptMissing, "there is no verified transcript at "+path,
				"run `jr test --update` to write it, then read it and commit it")
		}
	case err != nil:
		fail(j, result.CodeTranscriptMissing, fmt.Sprintf("cannot read the transcript %s: %v", path, err),
			"mend the file, or remove it and run `jr test --update`")
	case verified != Render(*j):
		differ(j, path, verified)
	}
}

func ranThrough(j *result.Journey) bool { return j.Passed && j.Skipped == "" }

func fail(j *result.Journey, code, message, suggestion string) {
	j.Passed, j.Flaky = false, false
	j.Failure = &result.Failure{Code: code, Page: result.PageMessage{Message: message, Suggestion: suggestion}}
}

func differ(j *result.Journey, path, verified string) {
	if len(j.Checkpoints) == 0 {
		fail(j, result.CodeTranscriptDiffers, "the journey has no checkpoints, but "+path+" has",
			"run `jr test --update` to remove it")
	} else {
		fail(j, result.CodeTranscriptDiffers, "the checkpoints differ from "+path,
			"if the change is right, run `jr test --update`")
	}
	if c := firstChanged(*j, verified); c != nil {
		j.Failure.Line, j.Failure.Command, j.Failure.Page.URL = c.Line, c.Command, c.Page.URL
		j.Failure.Included = c.Included
	}
	diff := udiff.Unified("verified", "received on "+j.Engine, verified, Render(*j))
	j.Failure.Page.Diff, _ = report.Truncate(diff, maxDiffCharacters)
}

// firstChanged returns nil if the transcript only has more checkpoints than the journey.
func firstChanged(j result.Journey, verified string) *result.Checkpoint {
	for i, block := range blocks(j) {
		rest, same := strings.CutPrefix(verified, block)
		if !same || (rest != "" && !strings.HasPrefix(rest, "\n## ")) {
			return &j.Checkpoints[i]
		}
		verified = strings.TrimPrefix(rest, "\n")
	}
	return nil
}
