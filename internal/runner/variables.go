package runner

import (
	"context"
	"errors"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// declare is the handler of let and include, whose work is done once they are resolved.
func declare[C journeyfmt.Command](context.Context, *Session, C) error { return nil }

// useVariables makes them the session's, whose secrets they are checked against from now on.
func (s *Session) useVariables(v *journeyfmt.Variables) {
	s.variables = v
	// A result keeps the variables until the run ends, and must not keep the session's requests with them.
	secrets := s.secrets
	v.HoldsSecret = func(text string) bool { return len(secrets.HeldBy(text)) > 0 }
}

// resolveAndExecute runs a step with its variables' values, and captures its output if it has --as.
func (s *Session) resolveAndExecute(ctx context.Context, written journeyfmt.Step) (output, error) {
	step, err := s.variables.Resolve(written)
	if err != nil {
		return output{}, err
	}
	out, err := s.execute(ctx, step.Command)
	if err != nil || step.As == "" {
		return out, err
	}
	if out.absent {
		return out, errors.New("the element has no such attribute, so there is nothing to capture")
	}
	// A secret stays in the value, and is judged wherever that is used.
	text := s.files.Display(out.text)
	if out.render != nil {
		text = out.render(s.files.Display)
	}
	return out, s.variables.Capture(step.As, text)
}

// includedAt returns where an included step stands, and then the includes that led to it, short of the journey's own.
func includedAt(step journeyfmt.Step) (places []result.Place) {
	line := step.Line
	for in := step.From; in != nil; in = in.From {
		places, line = append(places, result.Place{File: in.File, Line: line}), in.Line
	}
	return places
}
