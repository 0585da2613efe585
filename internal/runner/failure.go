package runner

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/internal/clock"
	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

// stepError is a failure with a code of its own.
type stepError struct {
	code, message, suggestion string
	comparison                *result.Comparison
}

func (e *stepError) Error() string { return e.message }

// failureOf words an error for the result.
func (s *Session) failureOf(ctx context.Context, step journeyfmt.Step, err error) *result.Failure {
	f := &result.Failure{Line: step.JourneyFileLine(), Included: includedAt(step), Command: step.String(), Code: result.CodeStepFailed}
	f.Page.Message = err.Error()
	if refused, ok := errors.AsType[guard.Refusal](err); ok {
		f.Code, f.Rule, f.Page.Suggestion = refused.Code, refused.Rule, refused.Suggestion
	} else if _, ok := errors.AsType[guard.NavigationError](err); ok {
		f.Code = result.CodeNavigationFailed
	} else if coded, ok := errors.AsType[*stepError](err); ok {
		f.Code, f.Page.Suggestion, f.Comparison = coded.code, coded.suggestion, coded.comparison
	} else if timeout, ok := errors.AsType[*page.TimeoutError](err); ok {
		f.Code, s.broken = result.CodeTimeout, s.broken || timeout.Stuck && !s.stopLoading(ctx)
	}
	switch {
	case ctx.Err() != nil:
		f.Code, f.Page.Message = result.CodeInterrupted, "the run was interrupted"
		s.stopLoading(ctx)
	case errors.Is(err, page.ErrLiteralPassword):
		f.Code, f.Rule, f.Command = policy.CodeSecret, rule.LiteralPassword, withoutLiteral(step)
		f.Page.Suggestion = "put the password in a variable, and write $env:NAME"
	case errors.Is(err, bidi.ErrClosed):
		f.Code, s.broken = result.CodeBrowserCrashed, true
	case errors.Is(err, clock.ErrTimeout):
		f.Code, f.Page.Message, s.broken = result.CodeTimeout, "timed out: the browser does not answer", true
	case bidi.HasCode(err, bidi.CodeUnsupported), bidi.HasCode(err, bidi.CodeUnknownCommand):
		f.Code, f.Page.Message = result.CodeUnsupported, s.browser.Name()+" cannot do this: "+f.Page.Message
	}
	f.Page.URL = s.page.KnownURL()
	if !s.broken && ctx.Err() == nil {
		f.Page.URL = s.page.LastURL(ctx)
	}
	return f
}

// literalOf returns the literal text that a step types.
func literalOf(step journeyfmt.Step) (literal string, typed bool) {
	switch c := step.Command.(type) {
	case journeyfmt.Fill:
		literal = c.Text.Literal
	case journeyfmt.Type:
		literal = c.Text.Literal
	case journeyfmt.Keyboard:
		literal = c.Text.Literal
	}
	return literal, literal != ""
}

// withoutLiteral is the step with its text masked (S3).
func withoutLiteral(step journeyfmt.Step) string {
	literal, typed := literalOf(step)
	if !typed {
		return step.String()
	}
	step.Args = slices.Clone(step.Args)
	escapes := slices.Contains(step.Args, "--escapes")
	for i, argument := range slices.Backward(step.Args) {
		if i > 0 && (argument == literal || escapes && strings.Contains(argument, `\`)) {
			step.Args[i] = "***"
			// A flag's value may be spelled the same, and then the text is still to come.
			if !strings.HasPrefix(step.Args[i-1], "--") {
				break
			}
		}
	}
	return step.String()
}
