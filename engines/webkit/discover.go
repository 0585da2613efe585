package webkit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/jr-runner/jr/bidi"
)

// The inspector lists only the first page, but numbers the others in order after the automation session,
// and serves whichever is asked for. A number stays silent if its page has closed, but also while WebKit
// is busy. So silence only ends a round: no number is given up while a window lacks its tab.
const (
	firstPage         = 1
	automationSession = 2

	// After each round that finds nothing, the next waits twice as long and asks for four times the numbers.
	firstRoundTimeout  = 500 * time.Millisecond
	maxEmptyRounds     = 6
	maxNumbersPerRound = 512
)

// newPage is a page that has answered the inspector, and is not yet a tab.
type newPage struct {
	number    int
	inspector *bidi.Client
	tree      frameTree
	window    string
}

// discoverTabs connects to the windows that have appeared. WebKit sends no event for a new one.
func (b *browser) discoverTabs() error {
	b.discovering.Lock()
	defer b.discovering.Unlock()
	for empty := 0; ; {
		windows, err := b.unknownWindows()
		if err != nil {
			return err
		}
		if len(windows) == 0 {
			// Every open page is a tab, so the numbers in between belonged to pages that have closed.
			for _, number := range b.attached {
				b.nextPage = max(b.nextPage, number+1)
			}
			b.attached = nil
			return nil
		}
		if empty == maxEmptyRounds {
			return errors.New("a new tab cannot be inspected")
		}
		numbers, timeout := b.candidates(min(len(windows)<<(2*empty), maxNumbersPerRound)), firstRoundTimeout<<empty
		if b.nextPage == firstPage && b.attached == nil {
			// It is known to exist, and answers only once its process has started.
			numbers, timeout = []int{firstPage}, time.Minute
		}
		pages := b.pair(b.connect(numbers, len(windows), timeout), timeout)
		if empty++; len(pages) > 0 {
			empty = 0
		}
		for _, page := range pages {
			b.attached = append(b.attached, page.number)
			if err := b.attach(page); err != nil {
				_ = page.inspector.Close()
				if page.number == firstPage {
					return err
				}
			}
		}
		if err := context.Cause(b.ctx); err != nil {
			return err
		}
	}
}

func (b *browser) unknownWindows() ([]string, error) {
	tabs := b.openTabs()
	windows, err := b.driver.WindowHandles()
	for _, t := range tabs {
		if err == nil && !slices.Contains(windows, t.window) {
			// The inspector says nothing when a window closes.
			_ = t.inspector.Close()
		}
		windows = slices.DeleteFunc(windows, func(window string) bool { return window == t.window })
	}
	return windows, err
}

// candidates returns the lowest numbers that may be new pages'.
func (b *browser) candidates(count int) []int {
	var numbers []int
	for number := b.nextPage; len(numbers) < count; number++ {
		if number != automationSession && !slices.Contains(b.attached, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// connect asks for all the numbers at once, until enough have answered. The pages come in the order of their opening.
func (b *browser) connect(numbers []int, enough int, timeout time.Duration) []*newPage {
	ctx, cancel := context.WithTimeout(b.ctx, timeout)
	defer cancel()
	answers := make(chan *newPage)
	for _, number := range numbers {
		go func() {
			inspector, _ := inspect(ctx, b.dialer, b.inspectorPort, number)
			answers <- &newPage{number: number, inspector: inspector}
		}()
	}
	var pages []*newPage
	for range numbers {
		if page := <-answers; page.inspector != nil {
			pages = append(pages, page)
		}
		if len(pages) >= enough {
			cancel()
		}
	}
	slices.SortFunc(pages, func(x, y *newPage) int { return x.number - y.number })
	return pages
}

// pair finds each page's window, by a mark that the inspector sets and WebDriver reads.
// It lets go of a page that has closed, is busy or has lost its mark by navigating.
func (b *browser) pair(pages []*newPage, timeout time.Duration) []*newPage {
	if len(pages) == 0 {
		return nil
	}
	// A page that answered both before and after this list is in it.
	windows, _ := b.unknownWindows()
	alone := len(pages) == 1 && len(windows) == 1
	mark := fmt.Sprintf("window[Symbol.for(%q)]", b.id)
	ctx, cancel := context.WithTimeout(b.ctx, timeout)
	defer cancel()
	var marking sync.WaitGroup
	for _, page := range pages {
		marking.Go(func() {
			var reply struct{ FrameTree frameTree }
			_ = page.inspector.Call(ctx, "Page.getResourceTree", nil, &reply)
			if page.tree = reply.FrameTree; !alone {
				_ = page.inspector.Call(ctx, "Runtime.evaluate", object{"expression": fmt.Sprintf("%s = %d", mark, page.number)}, nil)
			}
		})
	}
	marking.Wait()
	if alone {
		pages[0].window = windows[0]
	} else {
		b.readMarks(mark, windows, pages)
	}
	return slices.DeleteFunc(pages, func(page *newPage) bool {
		unpaired := page.window == "" || page.tree.Frame.ID == ""
		if unpaired {
			_ = page.inspector.Close()
		}
		return unpaired
	})
}

func (b *browser) readMarks(mark string, windows []string, pages []*newPage) {
	for _, window := range windows {
		var number any
		_ = b.driver.in(b.ctx, window, func() (err error) {
			number, err = b.driver.ExecuteScript("const number = "+mark+"; delete "+mark+"; return number", []any{})
			return err
		})
		if i := slices.IndexFunc(pages, func(page *newPage) bool { return number == float64(page.number) }); i >= 0 {
			pages[i].window = window
		}
	}
}
