package runner

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/internal/axtree"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
)

var errCheckFailed = errors.New("the check failed")

// checked is the output of a check, which becomes the failure's message if the check fails.
func checked(out output, fails bool, err error) (output, error) {
	if err == nil && fails {
		err = errCheckFailed
	}
	return out, err
}

func getTitle(ctx context.Context, s *Session, _ journeyfmt.GetTitle) (output, error) {
	title, err := s.page.Title(ctx)
	return output{text: title}, err
}

func getURL(ctx context.Context, s *Session, _ journeyfmt.GetURL) (output, error) {
	url, err := s.page.URL(ctx)
	return output{text: url}, err
}

func checkA11y(ctx context.Context, s *Session, c journeyfmt.A11y) (output, error) {
	audit := s.page.Audit
	if source := s.setup.AxeSource; source != "" {
		audit = func(ctx context.Context, within *page.Target) ([]axtree.Finding, error) {
			return s.page.AuditWithAxe(ctx, within, source)
		}
	}
	findings, err := audit(ctx, s.within(c.Within))
	render := func(clean func(string) string) string { return axtree.RenderFindings(findings, clean) }
	return checked(output{render: render}, c.Strict && len(findings) > 0, err)
}

func get(ctx context.Context, s *Session, c journeyfmt.Get) (output, error) {
	argument := c.Attr
	switch c.Property {
	case journeyfmt.PropertyCount:
		count, err := s.page.Count(ctx, s.target(c.Target))
		return output{text: strconv.Itoa(count)}, err
	case journeyfmt.PropertyText:
		argument = s.setup.HiddenText
	default:
	}
	property, err := s.page.ReadPresent(ctx, s.target(c.Target), string(c.Property), argument)
	render := func(clean func(string) string) string { return axtree.RedactText(property.String(), clean) }
	out := output{render: render, dropped: property.Dropped, absent: c.Property == journeyfmt.PropertyAttr && property.Value == nil}
	if c.Property == journeyfmt.PropertyText {
		out.part = &c.Part
	}
	return out, err
}

// is does not wait. What is absent is not visible, but cannot be said to be enabled or checked, or not.
func is(ctx context.Context, s *Session, c journeyfmt.Is) (output, error) {
	property, err := s.page.Read(ctx, s.target(c.Target), string(c.State), "")
	switch {
	case err != nil:
		return output{}, err
	case !property.Found && c.State != journeyfmt.StateVisible:
		return output{}, fmt.Errorf("nothing matches %s", c.Target)
	case property.Unfit != "":
		return output{}, fmt.Errorf("%s", property.Unfit)
	}
	return output{text: strconv.FormatBool(property.Flag())}, nil
}

func listTabs(ctx context.Context, s *Session, _ journeyfmt.ListTabs) (output, error) {
	tabs, err := s.page.Tabs(ctx)
	lines := make([]string, len(tabs))
	for i, tab := range tabs {
		marker := " "
		if tab.Current {
			marker = "*"
		}
		lines[i] = fmt.Sprintf("%s %d %q %s", marker, i, s.clean(tab.Title), tab.URL)
	}
	return output{text: strings.Join(lines, "\n")}, err
}
