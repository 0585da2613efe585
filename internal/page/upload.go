package page

import (
	"context"
	"errors"
	"fmt"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/internal/clock"
)

// ErrNoChooser is wrapped by the error of an upload whose click opened no file chooser.
var ErrNoChooser = errors.New("is not a file input, and a click on it opened no file chooser")

// Upload sets the files of a file input, which pages often hide. Any other element is clicked, and the chooser
// that it opens gets the files.
func (s *Session) Upload(ctx context.Context, target Target, paths []string) error {
	_, err := s.act(ctx, target, needUpload, func(r readiness) error {
		if r.Aimed {
			return s.uploadByChooser(ctx, r, target, paths)
		}
		return s.perform(ctx, r.frame, func(ctx context.Context) error {
			if err := s.call(ctx, r.frame, "checkFileInput", args{"id": r.ID, "count": len(paths)}, nil); err != nil {
				return err
			}
			element, err := s.evaluate(ctx, r.frame, operation{name: "element", args: args{"id": r.ID}})
			if err != nil {
				return err
			}
			return s.client.SetFiles(ctx, r.frame.id, element, paths)
		})
	})
	return err
}

func (s *Session) uploadByChooser(parent context.Context, r readiness, target Target, paths []string) error {
	var chooser *bidi.FileDialog
	defer bidi.FileDialogOpened.On(s.client, func(e bidi.FileDialog) {
		s.mu.Lock()
		defer s.mu.Unlock()
		// The files are for the page that was clicked, and not for another that asks at the same moment.
		if chooser == nil && e.Context == r.frame.id {
			chooser = &e
			s.wake()
		}
	})()
	if _, err := s.mouse(parent, r, 1); err != nil {
		return err
	}
	ctx, cancel := s.config.Clock.WithTimeout(parent, s.retryLimit(parent))
	defer cancel()
	switch err := s.await(ctx, func() bool { return chooser != nil }); {
	case errors.Is(err, clock.ErrTimeout):
		return fmt.Errorf("%s %w", target.Label, ErrNoChooser)
	case err != nil:
		return err
	case chooser.Element == nil:
		return errors.New("the page asked for files with showOpenFilePicker, which jr cannot answer")
	case len(paths) > 1 && !chooser.Multiple:
		return fmt.Errorf("the chooser of %s takes one file, not %d", target.Label, len(paths))
	}
	return s.perform(parent, r.frame, func(ctx context.Context) error {
		if err := s.call(ctx, r.frame, "watch", nil, nil); err != nil {
			return err
		}
		return s.client.SetFiles(ctx, r.frame.id, *chooser.Element, paths)
	})
}
