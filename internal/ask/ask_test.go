package ask_test

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jr-runner/jr/internal/ask"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/runner"
)

var order = runner.Write{Method: "POST", URL: "http://localhost/order", Fields: []string{"tea", "name"}, Values: []string{"Sencha", ""}, Step: "click button"}

// person sits at a terminal, in a synctest bubble.
type person struct {
	terminal *ask.Terminal
	fence    report.Fence
	keyboard *io.PipeWriter
	screen   strings.Builder
}

func seat(t *testing.T) *person {
	in, keyboard := io.Pipe()
	t.Cleanup(func() { keyboard.Close() })
	p := &person{keyboard: keyboard, fence: report.NewFence()}
	p.terminal = ask.New(in, &p.screen, p.fence, func(question func()) { question() })
	return p
}

// ask puts a question, types the text once it stands, and gives it a minute.
func (p *person) ask(t *testing.T, text string) runner.Answer {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	answer := make(chan runner.Answer)
	go func() { answer <- p.terminal.Confirm(ctx, order) }()
	synctest.Wait()
	p.types(text)
	return <-answer
}

func (p *person) types(text string) {
	_, _ = io.WriteString(p.keyboard, text)
	synctest.Wait()
}

func TestOnlyAClearYesSends(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := seat(t)
		for typed, want := range map[string]runner.Answer{
			"y\n": runner.Once, " YES \r\n": runner.Once, "a\n": runner.Always, "always\n": runner.Always,
			"\n": runner.No, "n\n": runner.No, "yesterday\n": runner.No, "": runner.No,
		} {
			if got := p.ask(t, typed); got != want {
				t.Errorf("%q gave %v, want %v", typed, got, want)
			}
		}
		if want := p.fence.Wrap(order.URL, "POST http://localhost/order\nstep: click button\nfields:\n  tea = Sencha\n  without a value: name"); !strings.Contains(p.screen.String(), want) {
			t.Errorf("the screen lacks the fenced write:\n%s", &p.screen)
		}
	})
}

func TestALateYesDoesNotAnswerTheNextQuestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := seat(t)
		p.ask(t, "")
		p.types("y\n")
		if got := p.ask(t, "n\n"); got != runner.No {
			t.Errorf("got %v", got)
		}
	})
}

// answering types its line whenever the screen is written to.
type answering struct {
	keyboard io.Writer
	line     string
}

func (a answering) Write(shown []byte) (int, error) {
	_, err := io.WriteString(a.keyboard, a.line)
	return len(shown), err
}

func TestAYesTypedAheadDoesNotAnswerTheFirstQuestion(t *testing.T) {
	in, keyboard, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	defer keyboard.Close()
	if _, err := keyboard.WriteString(strings.Repeat("always\n", 1000)); err != nil {
		t.Fatal(err)
	}
	terminal := ask.New(in, answering{keyboard, "y\n"}, report.NewFence(), func(question func()) { question() })
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if got := terminal.Confirm(ctx, order); got != runner.Once {
		t.Errorf("got %v, not the answer that followed the question", got)
	}
}

func TestTheEndOfInputIsNo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := seat(t), time.Now()
		p.keyboard.Close()
		if got := p.ask(t, ""); got != runner.No || time.Since(began) > 0 {
			t.Errorf("got %v after %v", got, time.Since(began))
		}
	})
}

func TestAPageCannotDriveOrFloodTheTerminal(t *testing.T) {
	got := ask.Describe(runner.Write{
		Method: "POST", URL: "http://localhost/\x1b[2J", Step: "click\nSend it?",
		Fields: []string{"a\nSend it?", strings.Repeat("x", 1e5)}, Values: []string{"b\nSend it?", ""},
	})
	if strings.Contains(got, "\x1b") || strings.Contains(got, "\nSend it?") || len(got) > 3000 {
		t.Errorf("got %d bytes: %.200q", len(got), got)
	}
}
