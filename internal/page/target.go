package page

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Target names elements, in every frame of the current tab.
type Target struct {
	By    string `json:"by"`
	Value string `json:"value"`
	Name  string `json:"name,omitempty"`
	Exact bool   `json:"exact,omitempty"`
	Nth   *int   `json:"nth,omitempty"`
	// In is the selector of a container. HasText is text that it holds, or without In that the element holds.
	In      string `json:"in,omitempty"`
	HasText string `json:"hasText,omitempty"`
	// At is where the mouse must go, or nil for anywhere on the element.
	At *Offset `json:"at,omitempty"`
	// Strict wants a single match. Matched, if set, is told how many the chosen element's frame has.
	Strict  bool            `json:"-"`
	Matched func(count int) `json:"-"`
	// Label is how messages spell the target.
	Label string `json:"-"`

	pinned *Element
}

// Element is one element of one document.
type Element struct {
	frame    *frame
	document int
	id       int
}

// Target names the element itself.
func (e Element) Target(label string) Target {
	return Target{By: "id", Value: strconv.Itoa(e.id), Label: label, pinned: &e}
}

func (s *Session) element(f *frame, id int) Element {
	return Element{frame: f, id: id, document: locked(s, func() int { return f.documents })}
}

// ErrStale is the error for an Element whose page is no longer the current one.
var ErrStale = errors.New("the ref is not from a snapshot of this page; take a new snapshot")

// ErrRemoved is wrapped by the error for a ref whose element has left its page.
var ErrRemoved = errors.New("has been removed from the page; take a new snapshot")

// noMatch is final for a ref, whose element is not worth waiting for.
func (t Target) noMatch() error {
	if t.pinned != nil && strings.HasPrefix(t.Label, "@") {
		return fmt.Errorf("%s %w", t.Label, ErrRemoved)
	}
	return NotYet("nothing matches " + t.Label)
}

// searchFrames calls visit for each frame in which the target may be, the top one first, until visit says that it is done.
func (s *Session) searchFrames(ctx context.Context, target Target, visit func(*frame, Target) (done bool, err error)) error {
	if e := target.pinned; e != nil {
		if locked(s, func() bool {
			return e.frame == nil || e.frame.gone || e.frame.documents != e.document || e.frame.tab() != s.current
		}) {
			return ErrStale
		}
		_, err := visit(e.frame, target)
		return err
	}
	frames := locked(s, func() []*frame { return s.current.withDescendants() })
	if target.Nth != nil && len(frames) > 1 {
		return s.searchNth(ctx, frames, target, visit)
	}
	var unseen error
	for _, f := range frames {
		var done bool
		err := s.lookInto(ctx, f, func() (err error) {
			done, err = visit(f, target)
			return err
		})
		if _, is := errors.AsType[unseenFrame](err); is {
			unseen = err
		} else if done || err != nil {
			return err
		}
	}
	return unseen
}

// unseenFrame is the error for a frame that has a document in which the page script cannot run. It is worth another
// attempt, but unlike NotYet it says nothing about what is there.
type unseenFrame struct{ url string }

func (u unseenFrame) Error() string { return "jr cannot see into the frame " + u.url }

// lookInto runs a look at a frame. An inner frame that is between documents has nothing to show, which is no error.
func (s *Session) lookInto(ctx context.Context, f *frame, look func() error) error {
	before := locked(s, func() frame { return *f })
	err := look()
	if f.parent == nil || !errors.Is(err, errDetached) {
		return err
	}
	if err := s.client.Drain(ctx); err != nil {
		return err
	}
	now := locked(s, func() frame { return *f })
	if now.gone || now.pending || before.pending || now.failed || now.documents == 0 || now.documents != before.documents {
		return nil
	}
	return unseenFrame{url: now.url}
}

// searchNth counts through the frames, from the end for a negative index.
func (s *Session) searchNth(ctx context.Context, frames []*frame, target Target, visit func(*frame, Target) (bool, error)) error {
	all, nth := target, *target.Nth
	all.Nth, target.Nth = nil, &nth
	for i := range frames {
		if nth < 0 {
			i = len(frames) - 1 - i
		}
		var count int
		if err := s.lookInto(ctx, frames[i], func() error { return s.call(ctx, frames[i], "count", args{"target": all}, &count) }); err != nil {
			return err
		}
		switch {
		case nth >= count:
			nth -= count
		case nth < -count:
			nth += count
		default:
			_, err := visit(frames[i], target)
			return err
		}
	}
	return nil
}

// first returns the first attached match, or the top document for a nil target.
func (s *Session) first(ctx context.Context, target *Target) (Element, error) {
	if target == nil {
		return s.element(s.top(), 0), nil
	}
	var found Element
	err := s.search(ctx, *target, func(f *frame, t Target) (bool, error) {
		var id int
		err := s.call(ctx, f, "first", args{"target": t}, &id)
		found = s.element(f, id)
		return id != 0, err
	})
	if err == nil && found.id == 0 {
		err = target.noMatch()
	}
	return found, err
}

// Count counts the matches now. It is one attempt for Retry.
func (s *Session) Count(ctx context.Context, target Target) (int, error) {
	total := 0
	target.Strict = false
	err := s.search(ctx, target, func(f *frame, t Target) (bool, error) {
		var count int
		err := s.call(ctx, f, "count", args{"target": t}, &count)
		total += count
		return false, err
	})
	return total, err
}
