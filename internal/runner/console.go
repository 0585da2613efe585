package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/jr-runner/jr/internal/page"
)

// Of a page's console messages, and of its errors, the latest are kept up to these limits.
const (
	maxLogLines = 10_000
	maxLogBytes = 4 << 20
)

type console struct {
	mu               sync.Mutex
	messages, errors logBook
}

type logBook struct {
	lines          []string
	bytes, dropped int
}

func (c *console) book(errors bool) *logBook {
	if errors {
		return &c.errors
	}
	return &c.messages
}

func (s *Session) logged(line page.LogLine) {
	text := s.clip(line.Text, maxMessage)
	s.console.mu.Lock()
	defer s.console.mu.Unlock()
	book := s.console.book(line.Error)
	book.lines, book.bytes = append(book.lines, text), book.bytes+len(text)
	for len(book.lines) > maxLogLines || book.bytes > maxLogBytes {
		book.bytes -= len(book.lines[0])
		book.lines[0] = ""
		book.lines = book.lines[1:]
		book.dropped++
	}
}

func (s *Session) readLog(ctx context.Context, errors, clear bool) (reading, error) {
	if err := s.page.Sync(ctx); err != nil {
		return reading{}, err
	}
	s.console.mu.Lock()
	defer s.console.mu.Unlock()
	book := s.console.book(errors)
	if clear {
		*book = logBook{}
	}
	lines := book.lines
	if book.dropped > 0 {
		lines = slices.Concat([]string{fmt.Sprintf("(%d earlier lines were not kept)", book.dropped)}, lines)
	}
	return reading{text: strings.Join(lines, "\n")}, nil
}
