package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"time"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/visual"
	"github.com/jr-runner/jr/journeyfmt"
)

// visualCheck is one expect screenshot.
type visualCheck struct {
	journeyfmt.MatchScreenshot
	session *Session
	// baseline is nil if there is none that can be read.
	baseline     *image.RGBA
	baselinePNG  []byte
	received     *image.RGBA
	receivedPNG  []byte
	takesAnyLook bool
}

func expectScreenshot(ctx context.Context, s *Session, m journeyfmt.MatchScreenshot, limit time.Duration) error {
	store := s.scope.baselines
	if store == nil {
		return errors.New("baselines lie beside a journey's file, and this step is in none; put it in a .journey and run jr test --update")
	}
	c := &visualCheck{MatchScreenshot: m, session: s}
	saved, replaceable, unusable := store.read(m.Name)
	if unusable == nil {
		c.baselinePNG = saved
		c.baseline, unusable = visual.Decode(saved)
	}
	c.takesAnyLook = replaceable || unusable != nil
	err := c.await(ctx, limit)
	timeout, timedOut := errors.AsType[*page.TimeoutError](err)
	switch path := store.Path(m.Name); {
	case timedOut && !timeout.Stuck:
		return c.failure(result.CodeExpectFailed, fmt.Sprintf("expected: the look of %s\nreceived: %s\nwaited: %s", path, timeout.Saw, timeout.Limit))
	case err != nil:
		return err
	case replaceable && c.baseline != nil && c.difference() == "":
		return store.accept(m.Name, nil)
	case replaceable:
		return store.accept(m.Name, c.receivedPNG)
	case errors.Is(unusable, fs.ErrNotExist):
		return c.failure(result.CodeBaselineMissing, "there is no baseline at "+path)
	case unusable != nil:
		return c.failure(result.CodeBaselineMissing, fmt.Sprintf("cannot read the baseline %s: %v", path, unusable))
	}
	return nil
}

// await takes pictures until two in a row are alike, and like the baseline if there is one to go by.
func (c *visualCheck) await(ctx context.Context, limit time.Duration) error {
	s := c.session
	shot := page.Shot{Target: s.within(c.Within), Full: c.Full, Secret: s.guard.SecretMatcher(), Still: true}
	for _, mask := range c.Masks {
		shot.Masks = append(shot.Masks, page.Target{By: string(mask.By), Value: mask.Value})
	}
	return s.page.Retry(ctx, limit, func(context.Context) error {
		if c.received == nil {
			if _, err := c.look(ctx, shot); err != nil {
				return err
			}
		}
		switch moved, err := c.look(ctx, shot); {
		case err != nil:
			return err
		case moved != "":
			return page.NotYet("the page keeps changing, so mask what moves: " + moved)
		case c.takesAnyLook || c.difference() == "":
			return nil
		}
		return page.NotYet(c.difference())
	})
}

// look takes a picture, and says how it differs from the one before.
func (c *visualCheck) look(ctx context.Context, shot page.Shot) (moved string, err error) {
	data, err := c.session.page.ScreenshotOnce(ctx, shot)
	if err != nil || bytes.Equal(data, c.receivedPNG) {
		return "", err
	}
	before := c.received
	if c.received, err = visual.Decode(data); err != nil {
		return "", fmt.Errorf("the picture cannot be compared: %w; take a part of the page with -s", err)
	}
	if c.receivedPNG = data; before == nil {
		return "", nil
	}
	return c.beyondTolerance(visual.Compare(before, c.received)), nil
}

func (c *visualCheck) difference() string {
	return c.beyondTolerance(visual.Compare(c.baseline, c.received))
}

func (c *visualCheck) beyondTolerance(d visual.Difference) string {
	if d.Within(c.TolerancePixels, c.TolerancePercent) {
		return ""
	}
	return d.String()
}

// failure saves the pictures, if there is a folder for them.
func (c *visualCheck) failure(code, message string) error {
	failure := &stepError{code: code, message: message}
	if c.received == nil {
		return failure
	}
	if !c.session.scope.baselines.update {
		failure.suggestion = "if the page looks right, run `jr test --update`"
	}
	folder := c.session.setup.PictureFolder()
	if folder == "" {
		failure.message += "\nwith --report DIR, the pictures are saved and shown"
		return failure
	}
	save := func(which string, content func() ([]byte, error)) string {
		return c.session.saveFailureFile(folder, "."+c.Name+"."+which+".png", content)
	}
	failure.comparison = &result.Comparison{Received: save("received", func() ([]byte, error) { return c.receivedPNG, nil })}
	if c.baseline != nil {
		failure.comparison.Expected = save("expected", func() ([]byte, error) { return c.baselinePNG, nil })
		failure.comparison.Difference = save("difference", visual.Compare(c.baseline, c.received).PNG)
	}
	return failure
}
