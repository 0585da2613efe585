package runner

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/internal/axtree"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

type reader func(context.Context) (reading, error)

// reader returns the work of a checkpoint, and nil for any other command.
func (s *Session) reader(command journeyfmt.Command) reader {
	switch c := command.(type) {
	case journeyfmt.Snapshot:
		return func(ctx context.Context) (reading, error) { return s.snapshot(ctx, c) }
	case journeyfmt.Get:
		return s.retried(func(ctx context.Context) (reading, error) { return s.get(ctx, c) })
	case journeyfmt.GetTitle:
		return s.retriedText(s.page.Title)
	case journeyfmt.GetURL:
		return s.retriedText(s.page.URL)
	case journeyfmt.Is:
		return s.retriedText(func(ctx context.Context) (string, error) { return s.is(ctx, c) })
	case journeyfmt.Console:
		return func(ctx context.Context) (reading, error) { return s.readLog(ctx, false, c.Clear) }
	case journeyfmt.PageErrors:
		return func(ctx context.Context) (reading, error) { return s.readLog(ctx, true, c.Clear) }
	case journeyfmt.ListTabs:
		return s.listTabs
	case journeyfmt.A11y:
		return func(ctx context.Context) (reading, error) {
			findings, err := s.page.Audit(ctx, s.within(c.Within))
			return checked(axtree.RenderFindings(findings), c.Strict && len(findings) > 0, err)
		}
	case journeyfmt.Links:
		return func(ctx context.Context) (reading, error) { return s.checkLinks(ctx, c) }
	case journeyfmt.Requests:
		return func(ctx context.Context) (reading, error) { return s.listRequests(ctx, c) }
	case journeyfmt.ClearRequests:
		return func(context.Context) (reading, error) {
			s.requestsFrom = s.lastSequence()
			return reading{}, nil
		}
	case journeyfmt.Measure:
		return func(ctx context.Context) (reading, error) { return s.measure(ctx, c) }
	}
	return nil
}

// checked is the output of a check, which becomes the failure's message if the check fails.
func checked(text string, fails bool, err error) (reading, error) {
	if err == nil && fails {
		err = &stepError{code: result.CodeStepFailed, message: text}
	}
	return reading{text: text}, err
}

func (s *Session) retried(attempt reader) reader {
	return func(ctx context.Context) (out reading, err error) {
		err = s.page.Retry(ctx, 0, func(ctx context.Context) (err error) {
			out, err = attempt(ctx)
			return err
		})
		return out, err
	}
}

func (s *Session) retriedText(attempt func(context.Context) (string, error)) reader {
	return s.retried(func(ctx context.Context) (reading, error) {
		text, err := attempt(ctx)
		return reading{text: text}, err
	})
}

func (s *Session) snapshot(ctx context.Context, c journeyfmt.Snapshot) (reading, error) {
	options := page.TreeOptions{Hidden: s.setup.HiddenText}
	if s.setup.Host {
		options.Ref = s.refs.namer(s.page.Document())
	}
	tree, err := s.page.Tree(ctx, s.within(c.Within), options)
	// Names are escaped for printing in a way of their own, so they are cleaned first.
	s.redact(&tree.Nodes)
	text := axtree.Render(tree.Nodes, axtree.Options{Interactive: c.Interactive, Compact: c.Compact, URLs: c.URLs, Depth: c.Depth})
	return reading{text: text, tree: true, dropped: tree.Dropped}, err
}

func (s *Session) get(ctx context.Context, c journeyfmt.Get) (reading, error) {
	argument := c.Attr
	switch c.Property {
	case journeyfmt.PropertyCount:
		count, err := s.page.Count(ctx, s.target(c.Target))
		return reading{text: strconv.Itoa(count)}, err
	case journeyfmt.PropertyText:
		argument = s.setup.HiddenText
	default:
	}
	property, err := s.page.ReadPresent(ctx, s.target(c.Target), string(c.Property), argument)
	return reading{text: property.String(), dropped: property.Dropped}, err
}

// is does not wait. What is absent is not visible, but cannot be said to be enabled or checked, or not.
func (s *Session) is(ctx context.Context, c journeyfmt.Is) (string, error) {
	property, err := s.page.Read(ctx, s.target(c.Target), string(c.State), "")
	switch {
	case err != nil:
		return "", err
	case !property.Found && c.State != journeyfmt.StateVisible:
		return "", fmt.Errorf("nothing matches %s", c.Target)
	case property.Unfit != "":
		return "", fmt.Errorf("%s", property.Unfit)
	}
	return strconv.FormatBool(property.Flag()), nil
}

func (s *Session) listTabs(ctx context.Context) (reading, error) {
	tabs, err := s.page.Tabs(ctx)
	lines := make([]string, len(tabs))
	for i, tab := range tabs {
		marker := " "
		if tab.Current {
			marker = "*"
		}
		lines[i] = fmt.Sprintf("%s %d %q %s", marker, i, s.clean(tab.Title), tab.URL)
	}
	return reading{text: strings.Join(lines, "\n")}, err
}
