package runner

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// A Line is a step as a journey file would hold it, with each ref replaced by a locator that names the same element.
type Line struct {
	Text string
	// Warning, which is in jr's own words, says why a replay may not find that element.
	Warning string
	// Err says why no line can express the step.
	Err error
}

var warnings = map[string]string{
	"position":  "its locator rests on the element's position, so it may pick another when the page changes",
	"generated": "its locator rests on a value that looks generated, which may be another element's next time",
	"frames":    "its locator matches in several frames, which @strict refuses",
	"several":   "its locator matched several elements, which @strict refuses",
}

var positionalSelector = lazy.Regexp(`:(nth|first|last)-|\bfind (first|last|nth) `)

// Record is Do that also returns the step's line.
func (s *Session) Record(ctx context.Context, step journeyfmt.Step) (Line, result.Journey) {
	// The step may remove the element.
	line := s.lineOf(ctx, step)
	r := s.do(ctx, step, line.Text)
	if len(r.Notes) > 0 {
		line.Warning = warnings["several"]
	}
	return line, r
}

func (s *Session) lineOf(ctx context.Context, step journeyfmt.Step) (line Line) {
	if positionalSelector().MatchString(withoutLiteral(step)) {
		line.Warning = warnings["position"]
	}
	stable := map[string]journeyfmt.Target{}
	for _, ref := range step.Refs() {
		// Each ref's locators are tried while the later ones have a stand-in that any command takes.
		stable[ref] = journeyfmt.Target{By: journeyfmt.ByCSS, Value: "*"}
	}
	for _, ref := range step.Refs() {
		restsOn, err := s.chooseLocator(ctx, step, ref, stable)
		if err != nil {
			return Line{Err: fmt.Errorf("@%s: %s", ref, s.clean(err.Error()))}
		}
		if restsOn != "" {
			line.Warning = warnings[restsOn]
		}
	}
	text, err := step.JourneyLine(stable)
	if line.Text, line.Err = s.clean(text), err; err == nil {
		// Redaction may have put a reference where none can stand.
		_, line.Err = journeyfmt.Parse("", []byte(line.Text))
	}
	return line
}

// chooseLocator puts into stable the best locator for a ref that the step's command can take.
func (s *Session) chooseLocator(ctx context.Context, step journeyfmt.Step, ref string, stable map[string]journeyfmt.Target) (restsOn string, err error) {
	candidates, err := s.page.StableLocators(ctx, s.refs.element(ref))
	if err != nil {
		return "", err
	}
	err = errors.New("no locator names its element")
	for _, c := range candidates {
		if text := strings.Join([]string{c.Value, c.Name, c.In, c.HasText}, "\n"); s.clean(text) != text {
			continue
		}
		stable[ref] = journeyfmt.Target{By: journeyfmt.By(c.By), Value: c.Value, Name: c.Name, Exact: c.Exact, In: c.In, HasText: c.HasText}
		if _, err = step.JourneyLine(stable); err == nil {
			return c.RestsOn, nil
		}
	}
	return "", err
}
