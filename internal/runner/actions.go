package runner

import (
	"context"
	"errors"
	"strings"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// action returns the work of a command that navigates or acts, and nil for any other.
func (s *Session) action(command journeyfmt.Command) task {
	p := s.page
	switch c := command.(type) {
	case journeyfmt.Open:
		return func(ctx context.Context) error { return s.open(ctx, c.URL) }
	case journeyfmt.Back:
		return func(ctx context.Context) error { return p.Traverse(ctx, -1) }
	case journeyfmt.Forward:
		return func(ctx context.Context) error { return p.Traverse(ctx, 1) }
	case journeyfmt.Reload:
		return p.Reload
	case journeyfmt.Act:
		return func(ctx context.Context) error { return s.actOn(ctx, c.Action, s.target(c.Target)) }
	case journeyfmt.Fill:
		return s.typing(c.Text, func(ctx context.Context, in page.Input) error { return p.Fill(ctx, s.target(c.Target), in) })
	case journeyfmt.Type:
		return s.typing(c.Text, func(ctx context.Context, in page.Input) error { return p.Type(ctx, s.target(c.Target), in) })
	case journeyfmt.Keyboard:
		return s.typing(c.Text, func(ctx context.Context, in page.Input) error { return p.Keyboard(ctx, in, !c.Insert) })
	case journeyfmt.Press:
		return func(ctx context.Context) error { return p.Press(ctx, c.Modifiers, c.Key) }
	case journeyfmt.Select:
		return func(ctx context.Context) error { return s.choose(ctx, c) }
	case journeyfmt.Upload:
		return func(ctx context.Context) error { return s.upload(ctx, c) }
	case journeyfmt.Drag:
		return func(ctx context.Context) error { return p.Drag(ctx, s.target(c.From), s.target(c.To)) }
	case journeyfmt.Scroll:
		way := map[journeyfmt.Direction][2]int{"up": {0, -1}, "down": {0, 1}, "left": {-1, 0}, "right": {1, 0}}[c.Direction]
		return func(ctx context.Context) error {
			return p.Scroll(ctx, s.within(c.Within), way[0]*c.Pixels, way[1]*c.Pixels)
		}
	case journeyfmt.SwitchTab:
		return func(ctx context.Context) error { return p.SwitchTab(ctx, c.Index) }
	case journeyfmt.CloseTab:
		return p.CloseTab
	}
	return nil
}

func (s *Session) act(ctx context.Context, action task) error {
	s.documentAtAction = s.page.Document()
	err := action(ctx)
	if link, ok := errors.AsType[*page.FileLinkError](err); ok {
		err = s.followFileLink(ctx, link.URL)
	}
	if errors.Is(err, page.ErrNoDocument) {
		err = &stepError{code: result.CodeNavigationFailed, message: "the browser did not load the page: it is set offline, or it bars that port"}
		if locked(&s.happenings, &s.happenings.emptyAnswer) {
			// A 204 or a download leaves the page where it was, which is no failure.
			err = nil
		}
	}
	if err != nil {
		return err
	}
	return s.awaitConsequences(ctx)
}

func (s *Session) actOn(ctx context.Context, action journeyfmt.Action, target page.Target) error {
	switch action {
	case journeyfmt.ActionHover:
		return s.page.Click(ctx, target, 0)
	case journeyfmt.ActionDoubleClick:
		return s.page.Click(ctx, target, 2)
	case journeyfmt.ActionFocus:
		return s.page.Focus(ctx, target)
	case journeyfmt.ActionScrollIntoView:
		return s.page.ScrollIntoView(ctx, target)
	case journeyfmt.ActionCheck, journeyfmt.ActionUncheck:
		return s.page.Check(ctx, target, action == journeyfmt.ActionCheck)
	default:
		return s.page.Click(ctx, target, 1)
	}
}

func (s *Session) typing(text journeyfmt.Text, send func(context.Context, page.Input) error) task {
	return func(ctx context.Context) error {
		input, err := s.input(text)
		if err != nil {
			return err
		}
		return send(ctx, input)
	}
}

func (s *Session) choose(ctx context.Context, c journeyfmt.Select) (err error) {
	inputs := make([]page.Input, len(c.Values))
	for i, value := range c.Values {
		if inputs[i], err = s.input(value); err != nil {
			return err
		}
	}
	return s.page.Select(ctx, s.target(c.Target), inputs)
}

func (s *Session) open(ctx context.Context, written string) error {
	url, err := policy.ResolveURL(s.setup.base, written)
	if err != nil {
		return refusal{Decision: policy.Decision{Rule: "H5", Code: policy.CodeNavigation, Message: err.Error()}}
	}
	if d := s.policy.JudgeOpen(url); !d.Allowed() {
		return s.enforce("GET", url, d)
	}
	s.gate.Trust(url)
	s.bindCredentials(url)
	return s.page.Navigate(ctx, s.files.ToBrowser(url))
}

// followFileLink does what a browser would for a local page. No other page may lead to a file.
func (s *Session) followFileLink(ctx context.Context, url string) error {
	d := s.policy.JudgeOpen(url)
	if d.Allowed() && !strings.HasPrefix(s.files.Display(s.page.LastURL(ctx)), "file:") {
		d = policy.Decision{Rule: "F1", Code: policy.CodeFile, Message: "a page from the network cannot lead to " + url}
	}
	if err := s.enforce("GET", url, d); err != nil {
		return err
	}
	return s.page.Navigate(ctx, s.files.ToBrowser(url))
}
