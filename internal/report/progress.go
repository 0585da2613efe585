package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/jr-runner/jr/internal/result"
)

// progress is the last line of a terminal, which names the journeys that are running.
type progress struct {
	total, done, failed int
	running             []string
	shown               bool
}

// Expect sets how many results the live progress counts up to.
func (t *Text) Expect(total int) {
	t.changeProgress(func(p *progress) { p.total = total })
}

// Started adds a journey to the live progress. Off a terminal it prints nothing.
func (t *Text) Started(file, engine string) {
	t.changeProgress(func(p *progress) { p.running = append(p.running, t.progressName(file, engine)) })
}

// Finished takes a journey off the live progress, which is gone when none is running.
func (t *Text) Finished(j result.Journey) {
	t.changeProgress(func(p *progress) {
		if at := slices.Index(p.running, t.progressName(j.File, j.Engine)); at >= 0 {
			p.running = slices.Delete(p.running, at, at+1)
		}
		p.done++
		if statusOf(j) == failed {
			p.failed++
		}
	})
}

// Suspend runs show with the live progress cleared and all other output held
// back, for a question or a message on the same terminal. show must not use t.
func (t *Text) Suspend(show func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.write(t.progress.erase())
	show()
	t.write(t.progress.draw(t.layout.Width))
}

// Close clears the live progress and returns the first write error.
func (t *Text) Close() error {
	t.changeProgress(func(p *progress) { p.running = nil })
	return t.Err()
}

func (t *Text) progressName(file, engine string) string {
	return t.layout.engineTag(engine) + OneLine(file)
}

func (t *Text) changeProgress(change func(*progress)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change(&t.progress)
	t.write(t.progress.erase() + t.progress.draw(t.layout.Width))
}

func (p *progress) erase() string {
	if !p.shown {
		return ""
	}
	p.shown = false
	return "\r\x1b[K"
}

func (p *progress) draw(columns func() int) string {
	if columns == nil || len(p.running) == 0 {
		return ""
	}
	p.shown = true
	line := fmt.Sprintf("%d/%d done", p.done, max(p.total, p.done+len(p.running)))
	if p.failed > 0 {
		line += fmt.Sprintf(", %d failed", p.failed)
	}
	// A line that wraps cannot be erased.
	return clip(line+"; running "+strings.Join(p.running, ", "), columns()-1)
}

func clip(line string, columns int) string {
	for at, r := range line {
		if columns -= runeColumns(r); columns < 0 {
			return line[:at]
		}
	}
	return line
}

func textColumns(text string) int {
	columns := 0
	for _, r := range text {
		columns += runeColumns(r)
	}
	return columns
}

func runeColumns(r rune) int {
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	if unicode.In(r, unicode.Mn, unicode.Cf) {
		return 0
	}
	return 1
}
