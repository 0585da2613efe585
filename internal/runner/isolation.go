package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/cell"
	"github.com/jr-runner/jr/internal/options"
	"github.com/jr-runner/jr/internal/result"
)

// cellDeadEnd needs no listener: in a cell, there is no way round a proxy that seems broken.
const cellDeadEnd = "127.0.0.1:9"

// NewBrowser is the package's function under the setup's --isolate. Private adds to what its cell must not show.
func (s *Setup) NewBrowser(installed Installed, private ...string) *Browser {
	installed.Isolate, installed.Private = s.Isolate, slices.Concat(s.PrivatePaths(), private)
	return NewBrowser(installed)
}

// Isolation says how the browser last started, or is nil if it has not. It may be called while a step runs.
func (b *Browser) Isolation() *result.Isolation { return b.isolation.Load() }

func (b *Browser) wantsCell() bool { return b.Isolate != options.IsolateOff && b.noCell == nil }

// orWithoutCell tries again without a cell, under auto, if the browser has never worked in one. So no page can bring that about.
func (b *Browser) orWithoutCell(ctx context.Context, attempt func() error) error {
	tried := b.wantsCell()
	err := attempt()
	if err == nil || !tried || b.noCell != nil {
		return err
	}
	unavailable, isSystems := errors.AsType[*cell.UnavailableError](err)
	_, tooOld := errors.AsType[*engines.TooOldError](err)
	switch {
	case b.Isolate == options.IsolateOn && isSystems:
		return &UnavailableError{Engine: b.Name(), Err: fmt.Errorf("it must run in a cell, and %w", unavailable)}
	case b.Isolate == options.IsolateOn || b.served || tooOld || ctx.Err() != nil || errors.Is(err, errSlowStart):
		return err
	case isSystems:
		b.noCell = &result.Isolation{Reason: unavailable.Reason, Remedy: unavailable.Remedy}
	default:
		b.noCell = &result.Isolation{
			Reason: fmt.Sprintf("the browser does not start in a cell (%.300s)", strings.Join(strings.Fields(fmt.Sprint(errors.Unwrap(err))), " ")),
			Remedy: "name a browser that is no snap and no launcher of a program elsewhere, with JR_" + strings.ToUpper(b.Name()),
		}
	}
	_ = b.Close()
	if err = attempt(); err != nil {
		// The cell was not to blame.
		b.noCell = nil
	}
	return err
}

func (b *Browser) noteIsolation() {
	switch {
	case b.running.Processes.Isolated():
		b.isolation.Store(&result.Isolation{Isolated: true})
	case b.noCell != nil:
		b.isolation.Store(b.noCell)
	default:
		b.isolation.Store(&result.Isolation{Reason: "it is turned off", Remedy: "leave out --isolate off and JR_ISOLATE"})
	}
}

// Processes starts the browser if need be, and returns its group.
func (b *Browser) Processes(ctx context.Context) (*engines.Group, error) {
	if err := b.ensure(ctx); err != nil {
		return nil, err
	}
	return b.running.Processes, nil
}
