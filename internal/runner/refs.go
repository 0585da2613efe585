package runner

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
)

// refs names the elements of the host's snapshots. A name is never given twice,
// so one from an old snapshot cannot act on some other element.
type refs struct {
	last     int
	document page.Element
	names    map[page.Element]string
	elements map[string]page.Element
}

func (r *refs) namer(document page.Element) func(page.Element) string {
	if r.names == nil || r.document != document {
		r.document, r.names, r.elements = document, map[page.Element]string{}, map[string]page.Element{}
	}
	return func(e page.Element) string {
		if r.names[e] == "" {
			r.last++
			name := "e" + strconv.Itoa(r.last)
			r.names[e], r.elements[name] = name, e
		}
		return r.names[e]
	}
}

// element returns the zero Element, which is stale, for an unknown name.
func (r *refs) element(name string) page.Element { return r.elements[name] }

// JourneyLine returns the step as a journey file would hold it, with each ref replaced by a
// locator that names the same element. Call it before the step, which may remove that element.
func (s *Session) JourneyLine(ctx context.Context, step journeyfmt.Step) (string, error) {
	stable := map[string]journeyfmt.Target{}
	for _, ref := range step.Refs() {
		candidates, err := s.page.StableLocators(ctx, s.refs.element(ref))
		if err != nil {
			return "", fmt.Errorf("@%s: %s", ref, s.clean(err.Error()))
		}
		for _, c := range candidates {
			target := journeyfmt.Target{By: journeyfmt.By(c.By), Value: c.Value, Name: c.Name, Exact: c.Exact || c.By == "testid"}
			text := c.Value + "\n" + c.Name
			if (target.By == journeyfmt.ByCSS || step.TakesFind(ref)) && s.clean(text) == text && !strings.Contains(text, "${") {
				stable[ref] = target
				break
			}
		}
	}
	line, err := step.JourneyLine(stable)
	return s.clean(line), err
}
