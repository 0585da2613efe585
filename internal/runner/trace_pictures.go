package runner

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// Past these limits, for an attempt and for a run, only a failed step gets a picture.
const (
	maxTracePictures = 200
	maxTraceBytes    = 2 << 30
	// previewWait is how long a page gets to be drawn.
	previewWait = 3 * time.Second
	frameTime   = time.Second / 60
)

// timedPreview is a picture with the time at which it came.
type timedPreview struct {
	page.Preview
	taken time.Time
}

// actionObserver pictures the element of a step's first action while it is still there.
func (s *Session) actionObserver() func(context.Context, page.Element) {
	if s.trace == nil || s.trace.before != nil || !s.hasRoomForPictures() {
		return nil
	}
	return func(ctx context.Context, element page.Element) {
		s.trace.before = s.tracePicture(ctx, func(ctx context.Context) (page.Preview, error) {
			return s.page.Preview(ctx, element, s.guard.SecretMatcher())
		})
	}
}

func (s *Session) hasRoomForPictures() bool {
	return s.trace.pictures < maxTracePictures && s.setup.traceBytes.Load() < maxTraceBytes
}

// pictureOfStep is the one from before the step acted or else, and for a failure, one of how it ended.
func (s *Session) pictureOfStep(ctx context.Context, step journeyfmt.Step, r *result.Journey) *result.Picture {
	before, last := s.trace.before, s.trace.last
	s.trace.before, s.trace.last = nil, timedPreview{}
	switch step.Command.(type) {
	case journeyfmt.Let, journeyfmt.Include:
		return nil
	}
	if r.Failure == nil && (before != nil || !s.hasRoomForPictures()) {
		return before
	}
	// A new picture takes two frames, so one from the frame before a read is nearer to what it saw.
	reuse := r.Failure == nil && len(r.Checkpoints) > 0 && time.Since(last.taken) < frameTime
	return s.tracePicture(ctx, func(ctx context.Context) (page.Preview, error) {
		var element page.Element
		if len(s.targets) > 0 {
			element = s.page.Find(ctx, s.targets[0])
		}
		if reuse {
			s.trace.last = last
			return s.page.MarkIn(ctx, last.Preview, element)
		}
		preview, err := s.page.Preview(ctx, element, s.guard.SecretMatcher())
		if err == nil {
			s.trace.last = timedPreview{preview, time.Now()}
		}
		return preview, err
	})
}

// tracePicture returns nil if there is no folder, or no picture with its secrets masked could be made.
func (s *Session) tracePicture(parent context.Context, take func(context.Context) (page.Preview, error)) *result.Picture {
	dir := s.setup.PictureFolder()
	if dir == "" || s.Broken() {
		return nil
	}
	ctx, cancel := context.WithTimeout(parent, previewWait)
	defer cancel()
	preview, err := take(ctx)
	if err != nil {
		return nil
	}
	// Named by its content, a picture is kept once however many steps and shards have it.
	sum := sha256.Sum256(preview.Data)
	name := filepath.Join("trace", fmt.Sprintf("%x.%s", sum[:10], preview.Format))
	if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
		if writeInside(dir, name, preview.Data) != nil {
			return nil
		}
		s.setup.traceBytes.Add(int64(len(preview.Data)))
	}
	s.trace.pictures++
	picture := &result.Picture{Path: filepath.Join(dir, name)}
	if box := preview.Marked; !box.Empty() {
		picture.Target = &result.Box{X: box.Min.X, Y: box.Min.Y, Width: box.Dx(), Height: box.Dy()}
	}
	return picture
}

// writeInside is for a name of jr's own, about which the policy has nothing to decide.
func writeInside(dir, name string, data []byte) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	folder, err := policy.NewFolder(dir)
	if err == nil {
		_, err = folder.WriteFile(name, data)
	}
	return err
}
