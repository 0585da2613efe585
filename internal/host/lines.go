package host

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/journeyfmt"
)

const maxLines = 100

// Batch is what came of several commands.
type Batch struct {
	Steps []Step
	// Failure is that of the step after them, and Skipped counts those after it.
	Failure *Error
	Skipped int
}

// DoLines runs commands that still have their quotes, one on each line, until one fails. If one does not parse, none runs.
func (h *Host) DoLines(ctx context.Context, text string) (batch Batch, err error) {
	steps, err := h.parseLines(text)
	for i, step := range steps {
		done, err := h.perform(ctx, step, h.record)
		if err != nil {
			batch.Failure, batch.Skipped = AsError(err), len(steps)-i-1
			break
		}
		batch.Steps = append(batch.Steps, done)
	}
	return batch, err
}

func (h *Host) parseLines(text string) (steps []journeyfmt.Step, err error) {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		if line = strings.TrimSpace(line); len(lines) > 1 && (line == "" || strings.HasPrefix(line, "# ")) {
			continue
		}
		if len(steps) == maxLines {
			return nil, failf(CodeTooLarge, "send fewer at a time", "there are more than %d commands", maxLines)
		}
		args, _ := journeyfmt.Split(line)
		step, err := journeyfmt.ParseLine(line)
		if err = h.invalidStep(args, err); err != nil {
			if invalid, ok := errors.AsType[*Error](err); ok && len(lines) > 1 {
				invalid.Message = fmt.Sprintf("nothing was run, since line %d is wrong: %s", i+1, invalid.Message)
			}
			return nil, err
		}
		steps = append(steps, step)
	}
	return steps, nil
}

// Text words each step in turn, with one fence for all.
func (b Batch) Text(options report.TextOptions) string {
	p := newPrinter(options)
	for _, step := range b.Steps {
		p.step(step)
	}
	if b.Failure != nil {
		p.failure(b.Failure)
	}
	if b.Skipped > 0 {
		fmt.Fprintf(&p.out, "-- not run: %d more\n", b.Skipped)
	}
	return p.out.String()
}
