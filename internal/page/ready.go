package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// need is what an action needs of its element. js/act/ready.js defines each.
type need string

const (
	needVisible need = "visible"
	needCentred need = "centred"
	needFocus   need = "focus"
	needPointer need = "pointer"
	needClick   need = "click"
	needUpload  need = "upload"
	needDrop    need = "drop"
	needCheck   need = "check"
	needEdit    need = "edit"
	needSelect  need = "select"
)

type point struct{ X, Y int }

// readiness is an element that an action can work on.
type readiness struct {
	point
	ID       int
	Why      string
	Checked  bool
	Password bool
	// Mixed says that a box is half ticked.
	Mixed bool
	// Aimed says that the action is for the mouse, at the point.
	Aimed bool
	// Editor says that the element may keep its text in a model of its own.
	Editor bool

	frame *frame
	// mouseContext and mousePoint say where mouse input must be sent to reach it.
	mouseContext string
	mousePoint   point
}

// ready looks once for the first match that meets a need.
func (s *Session) ready(ctx context.Context, target Target, n need) (readiness, error) {
	return s.look(ctx, target, n, false)
}

// look is ready, except that a glance does not wait to see the element at rest.
func (s *Session) look(ctx context.Context, target Target, n need, glance bool) (readiness, error) {
	var found readiness
	var why string
	password := false
	err := s.search(ctx, target, func(f *frame, t Target) (bool, error) {
		found = readiness{frame: f}
		err := s.call(ctx, f, "ready", args{"target": t, "need": n, "framed": f.parent != nil, "glance": glance}, &found)
		if err == nil && found.Aimed {
			err = s.placeMouse(ctx, &found)
		}
		if err == nil && found.ID != 0 && n == needVisible {
			found.Why, err = s.whyHidden(ctx, f)
		}
		if err != nil || found.Why != "" {
			found.ID = 0
		}
		why, password = cmp.Or(why, found.Why), password || found.Password
		return found.ID != 0, err
	})
	if _, unseen := errors.AsType[unseenFrame](err); unseen && why != "" && n != needVisible {
		err = nil
	}
	if err == nil && found.ID == 0 {
		found.Password = password
		if err = NotYet(s.expandLabels(why)); why == "" {
			err = target.noMatch()
		}
	}
	return found, err
}

// placeMouse follows a point out through the frames around it, each of which may be hidden or covered.
func (s *Session) placeMouse(ctx context.Context, r *readiness) error {
	r.mouseContext, r.mousePoint = r.frame.tab().id, r.point
	byFrame := s.config.MouseByFrame
	for f := r.frame; f.parent != nil && r.Why == ""; f = f.parent {
		id, err := s.elementOf(ctx, f)
		if err != nil {
			return err
		}
		var passed struct {
			point
			Why    string
			Turned bool
		}
		if err := s.call(ctx, f.parent, "passThroughFrame", args{"id": id, "x": r.mousePoint.X, "y": r.mousePoint.Y}, &passed); err != nil {
			return err
		}
		// Firefox misplaces input that is sent to a rotated frame.
		r.mousePoint, r.Why, byFrame = passed.point, passed.Why, byFrame && !passed.Turned
	}
	if byFrame {
		r.mouseContext, r.mousePoint = r.frame.id, r.point
	}
	return nil
}

// whyHidden says so if a frame's element, or that of a frame around it, is not visible. Its document cannot tell.
func (s *Session) whyHidden(ctx context.Context, f *frame) (string, error) {
	for ; f.parent != nil; f = f.parent {
		id, err := s.elementOf(ctx, f)
		var holder Property
		if err == nil {
			err = s.call(ctx, f.parent, "read", args{"target": s.element(f.parent, id).Target(""), "what": "visible"}, &holder)
		}
		if err != nil || !holder.Flag() {
			return "its frame is hidden", err
		}
	}
	return "", nil
}

// act waits for the target to be ready and then acts. If the page changes in between, it starts again.
func (s *Session) act(parent context.Context, target Target, n need, action func(readiness) error) (last readiness, err error) {
	limit := s.retryLimit(parent)
	deadline, cancel := s.config.Clock.WithTimeout(parent, limit)
	defer cancel()
	await := func(glance bool) (looks int, err error) {
		err = s.retryWithin(parent, deadline, limit, func(ctx context.Context) (err error) {
			if err := s.bringToFront(ctx); err != nil {
				return err
			}
			looks++
			last, err = s.look(ctx, target, n, glance)
			return err
		})
		return looks, err
	}
	for {
		if err := s.awaitObserved(parent, &last, await); err != nil {
			return last, err
		}
		var saw NotYet
		if err = action(last); errors.Is(err, errDetached) {
			saw = "the page kept changing"
		} else if !errors.As(err, &saw) {
			return last, err
		}
		if err := s.pause(deadline, maxPause, limit, saw); err != nil {
			return last, err
		}
	}
}

// awaitObserved shows the element to the config's observer, if that wants it. The frames that a picture takes then
// also tell whether the element is at rest. If it was not, the observer sees it again.
func (s *Session) awaitObserved(ctx context.Context, found *readiness, await func(glance bool) (looks int, err error)) error {
	var observer func(context.Context, Element)
	if s.config.ActionObserver != nil {
		observer = s.config.ActionObserver()
	}
	if _, err := await(observer != nil); err != nil || observer == nil {
		return err
	}
	show := func() {
		defer s.config.Clock.Pause()()
		observer(ctx, s.element(found.frame, found.ID))
	}
	if show(); !found.Aimed {
		return nil
	}
	shown := *found
	looks, err := await(false)
	if err == nil && (looks > 1 || found.ID != shown.ID || found.frame != shown.frame) {
		show()
	}
	return err
}

// Visible fails with NotYet unless some match is visible. It is one attempt for Retry.
func (s *Session) Visible(ctx context.Context, target Target) error {
	_, err := s.ready(ctx, target, needVisible)
	return err
}

// Shows fails with NotYet unless some frame shows the text. It is one attempt for Retry.
func (s *Session) Shows(ctx context.Context, text string) error {
	shown := false
	err := s.search(ctx, Target{}, func(f *frame, _ Target) (bool, error) {
		err := s.call(ctx, f, "showsText", args{"text": text}, &shown)
		if err == nil && shown {
			var why string
			why, err = s.whyHidden(ctx, f)
			shown = why == ""
		}
		return shown, err
	})
	if err == nil && !shown {
		return NotYet(fmt.Sprintf("the page does not show %q", text))
	}
	return err
}
