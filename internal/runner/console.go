package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// Of a page's console messages, and of its errors, the latest are kept up to these limits.
const (
	maxLogLines = 10_000
	maxLogBytes = 4 << 20
)

type logBuffer struct {
	mu             sync.Mutex
	lines          []string
	bytes, dropped int
}

func (b *logBuffer) add(text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lines, b.bytes = append(b.lines, text), b.bytes+len(text)
	for len(b.lines) > maxLogLines || b.bytes > maxLogBytes {
		b.bytes -= len(b.lines[0])
		b.lines[0] = ""
		b.lines = b.lines[1:]
		b.dropped++
	}
}

// total counts the lines that there have been.
func (b *logBuffer) total() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.dropped + len(b.lines)
}

// after returns the lines that followed so many.
func (b *logBuffer) after(count int) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.lines[min(max(0, count-b.dropped), len(b.lines)):])
}

func (b *logBuffer) read(clearFirst bool) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if clearFirst {
		b.lines, b.bytes, b.dropped = nil, 0, 0
	}
	lines := b.lines
	if b.dropped > 0 {
		lines = slices.Concat([]string{fmt.Sprintf("(%d earlier lines were not kept)", b.dropped)}, lines)
	}
	return strings.Join(lines, "\n")
}

func (s *Session) onLog(line page.LogLine) {
	buffer := &s.console
	if line.Error {
		buffer = &s.pageErrors
	}
	buffer.add(s.clip(line.Text, maxMessage))
	if line.Error {
		s.stacks.add(s.clip(strings.Join(slices.Concat([]string{line.Text}, line.Stack), "\n    at "), maxMessage))
	}
	if s.trace == nil && !line.Error && line.Method != "error" {
		return
	}
	e := result.Event{Kind: result.KindConsoleError, Count: 1, Page: result.PageEvent{Text: s.excerpt(line.Message)}}
	if line.Error {
		e.Kind = result.KindError
		for _, call := range line.Stack {
			e.Page.Stack = append(e.Page.Stack, s.excerpt(call))
		}
	} else if line.Method != "error" {
		e.Kind, e.Page.Text = result.KindConsole, s.excerpt(line.Text)
	}
	s.trace.add(e)
	if e.Line = s.guard.Line(); e.IsProblem() {
		s.evidence.add(e)
	}
}

func readConsole(ctx context.Context, s *Session, c journeyfmt.Console) (output, error) {
	return readLog(ctx, s, &s.console, c.Clear)
}

func readErrors(ctx context.Context, s *Session, c journeyfmt.PageErrors) (output, error) {
	out, err := readLog(ctx, s, &s.pageErrors, c.Clear)
	if withStacks := s.stacks.read(c.Clear); c.Stack {
		out.text = withStacks
	}
	return checked(out, c.Strict && out.text != "", err)
}

func readLog(ctx context.Context, s *Session, buffer *logBuffer, clearFirst bool) (output, error) {
	if err := s.page.Sync(ctx); err != nil {
		return output{}, err
	}
	return output{text: buffer.read(clearFirst)}, nil
}
