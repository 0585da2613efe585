package runner

import (
	"context"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
	"github.com/jr-runner/jr/journeyfmt"
)

// saveFailure writes a picture, and the HAR if one is being recorded. It tries once for a journey, when that has failed.
func (a *attempt) saveFailure(ctx context.Context) {
	f, s := a.result.Failure, a.session
	if f == nil || a.failureSaved {
		return
	}
	if a.failureSaved = true; s.harFrom != nil {
		f.HAR = s.saveFailureFile(s.setup.Artifacts, ".har", s.encodeHAR)
	}
	if !s.Broken() && ctx.Err() == nil {
		f.Screenshot = s.saveFailureFile(s.setup.FailurePictures, ".png", func() ([]byte, error) { return picture(ctx, s, journeyfmt.Screenshot{}) })
	}
}

var unsafeInName = lazy.Regexp(`[^\pL\pN_-]+`)

// saveFailureFile names a file after the journey, the engine and the attempt. It returns the path, or "" if there is no
// folder or the file could not be made: the failure itself matters more.
func (s *Session) saveFailureFile(folder, ending string, content func() ([]byte, error)) string {
	if s.scope.retry > 0 {
		ending = ".retry" + strconv.Itoa(s.scope.retry) + ending
	}
	name := strings.Trim(unsafeInName().ReplaceAllString(strings.TrimSuffix(s.scope.File, ".journey"), "."), ".")
	name = filepath.Join("failures", strings.ToValidUTF8(name[max(0, len(name)+len(ending)-204):], "")+"."+s.browser.Name()+ending)
	if folder == "" || s.guard.Save(folder, name, content) != nil {
		return ""
	}
	return s.clean(filepath.Join(folder, name))
}
