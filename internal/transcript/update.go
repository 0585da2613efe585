package transcript

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/jr-runner/jr/internal/result"
)

// Update writes the transcripts of one journey from its results on all engines,
// given in the engines' order, and records the outcome in them.
//
// An engine with an override file updates that. Of the others, the first that
// passed writes the shared transcript, and one that then disagrees fails with the diff.
func Update(l Location, results []result.Journey) {
	var author *result.Journey
	for i := range results {
		j := &results[i]
		if !ranThrough(j) {
			continue
		}
		switch name := l.nameFor(j.Engine); {
		case name != l.sharedName():
			l.save(name, j)
		case author == nil:
			author = j
			l.save(name, j)
		case Render(*j) != Render(*author):
			differ(j, filepath.Join(l.folder, name), Render(*author))
			j.Failure.Page.Message = fmt.Sprintf("the checkpoints on %s differ from those on %s, and one transcript serves both",
				j.Engine, author.Engine)
			j.Failure.Page.Suggestion = fmt.Sprintf("if the difference is right, create an empty %s and run `jr test --update` again",
				filepath.Join(l.folder, l.overrideName(j.Engine)))
		}
	}
}

// save leaves a transcript that already agrees untouched, with its BOM and line endings.
func (l Location) save(name string, j *result.Journey) {
	text, path := Render(*j), filepath.Join(l.folder, name)
	verified, err := l.read(name)
	if verified == text && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		return
	}
	if err := l.write(name, text); err != nil {
		fail(j, result.CodeStepFailed, fmt.Sprintf("cannot write the transcript %s: %v", path, err),
			"mend that and run `jr test --update` again")
		return
	}
	j.Updated = path
}
