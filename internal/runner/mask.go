package runner

import (
	"errors"
	"strings"

	"github.com/dlclark/regexp2/v2"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// masked stands in a transcript for what a @mask matched.
const masked = "{masked}"

// masker hides what varies from run to run.
type masker struct {
	variables *journeyfmt.Variables
	patterns  []*regexp2.Regexp
}

func newMasker(variables *journeyfmt.Variables, masks []string) (m masker, err error) {
	m = masker{variables, make([]*regexp2.Regexp, len(masks))}
	for i, mask := range masks {
		if m.patterns[i], err = journeyfmt.CompileRegexp(mask, false); err != nil {
			return m, err
		}
	}
	return m, nil
}

// apply goes line by line, so that ^ and $ mean a line's ends and a tree keeps its shape.
func (m masker) apply(text string) (_ string, err error) {
	lines := strings.Split(m.variables.Stabilise(text), "\n")
	for i := range lines {
		for _, pattern := range m.patterns {
			if lines[i], err = pattern.Replace(lines[i], masked, -1, -1); err != nil {
				// The library's error quotes the text.
				return text, errors.New("a @mask takes too long on this output; make it simpler")
			}
		}
	}
	return strings.Join(lines, "\n"), nil
}

// stabilise gives a finished journey its Stabilise, having tried it on each checkpoint, since that cannot fail.
func stabilise(r *result.Journey, variables *journeyfmt.Variables, masks []string) {
	m, err := newMasker(variables, masks)
	for _, c := range r.Checkpoints {
		if len(masks) == 0 || r.Failure != nil {
			break
		}
		if err == nil {
			_, err = m.apply(c.Page.URL + "\n" + c.Page.Output)
		}
		if err != nil {
			r.Failure = &result.Failure{
				Line: c.Line, Included: c.Included, Command: c.Command, Code: result.CodeStepFailed,
				Page: result.PageMessage{URL: c.Page.URL, Message: err.Error()},
			}
		}
	}
	if err == nil {
		r.Stabilise = func(text string) string {
			text, _ = m.apply(text)
			return text
		}
	}
}
