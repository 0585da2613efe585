package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/result"
)

// firstDifference returns the first row in which the engines differ, and how, or -1.
func firstDifference(rows []*traceRow) (at int, how string) {
	problems := map[string]map[string]bool{}
	for _, r := range rows {
		for _, c := range r.Cells {
			if problems[c.Engine] == nil {
				problems[c.Engine] = map[string]bool{}
			}
			for _, e := range c.Events {
				problems[c.Engine][problemOf(e)] = true
			}
		}
	}
	for i, r := range rows {
		traced := slices.DeleteFunc(slices.Clone(r.Cells), func(c *traceCell) bool { return !c.Traced })
		if some := enginesWhere(r.Cells, func(c *traceCell) bool { return c.Failed }); some != "" {
			return i, "it fails only on " + some
		}
		// What the page does by itself may come a step sooner on one engine, so the others must lack it altogether.
		for _, c := range traced {
			for _, e := range c.Events {
				if what := problemOf(e); what != "" {
					if some := enginesWhere(traced, func(other *traceCell) bool { return problems[other.Engine][what] }); some != "" {
						return i, what + " only on " + some
					}
				}
			}
		}
		switch {
		case vary(r, pathOf) && (i+1 == len(rows) || vary(rows[i+1], pathOf)):
			return i, "it ends on different pages"
		case vary(r, func(c *traceCell) string { return c.OutputDigest }):
			return i, "its output differs"
		}
	}
	return -1, ""
}

// problemOf names an event's kind of problem, or is "". Each engine words an error in its own way.
func problemOf(e result.Event) string {
	switch {
	case e.Kind == result.KindError:
		return "a script throws"
	case e.Kind == result.KindRefusal:
		return "a request is refused"
	case e.Kind == result.KindFailedRequest && e.Status >= 400:
		return fmt.Sprintf("a request gets a %d", e.Status)
	case e.Kind == result.KindFailedRequest:
		return "a request gets no answer"
	}
	return ""
}

// enginesWhere names the engines that meet a test, if some do and some do not.
func enginesWhere(cells []*traceCell, test func(*traceCell) bool) string {
	var names []string
	for _, c := range cells {
		if test(c) {
			names = append(names, c.Engine)
		}
	}
	if len(names) == len(cells) {
		return ""
	}
	return strings.Join(names, " and ")
}

func pathOf(c *traceCell) string { return c.PathDigest }

// vary reports whether the cells that have a value have several.
func vary(r *traceRow, value func(*traceCell) string) bool {
	values := map[string]bool{"": true}
	for _, c := range r.Cells {
		values[value(c)] = true
	}
	return len(values) > 2
}
