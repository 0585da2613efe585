package behaviour

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jr-runner/jr/journeyfmt"
)

// A step is a journey line and what must come of it.
type step struct {
	line string
	// parsed is the line with its placeholders still in it.
	parsed journeyfmt.Step
	// output is the whole output, from ">" lines, and matches are the regular expressions of "~" lines.
	output, matches []string
	// fails and says are the code and a part of the message, from a "!" line.
	fails, says string
	// received are the regular expressions of "<" lines, for the servers' record.
	received []string
}

func parseLine(line string) (journeyfmt.Step, error) {
	args, err := journeyfmt.Split(line)
	if err != nil {
		return journeyfmt.Step{}, err
	}
	return journeyfmt.ParseArgs(args)
}

func parseScript(text string, repeat int) (script []step, err error) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch mark, rest, _ := strings.Cut(line, " "); {
		case line == "" || mark == "#":
		case !slices.Contains([]string{">", "~", "!", "<"}, mark):
			s := step{line: line}
			s.parsed, err = parseLine(line)
			script = append(script, s)
		case script == nil:
			err = errors.New("no step comes before it")
		default:
			err = script[len(script)-1].require(mark, rest)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", line, err)
		}
	}
	if script == nil || !script[len(script)-1].confirms() {
		return nil, errors.New("the last step must confirm something: make it an expect, or follow it with >, ~, ! or <")
	}
	script = slices.Repeat(script, max(repeat, 1))
	if !slices.ContainsFunc(script, step.opens) {
		first := step{line: "open /"}
		first.parsed, err = parseLine(first.line)
		script = slices.Insert(script, 0, first)
	}
	return script, err
}

func (s *step) require(mark, text string) (err error) {
	switch mark {
	case ">":
		s.output = append(s.output, text)
	case "~":
		s.matches = append(s.matches, text)
		err = checkPattern(text)
	case "<":
		s.received = append(s.received, text)
		err = checkPattern(text)
	case "!":
		if s.fails, s.says, _ = strings.Cut(text, " "); s.fails == "" {
			return errors.New("it needs a failure's code")
		}
	}
	if (s.output != nil || s.matches != nil) && (s.fails != "" || !s.parsed.IsCheckpoint()) {
		return errors.New("the step has no output")
	}
	return err
}

func checkPattern(text string) error {
	pattern, err := regexp.Compile(text)
	if err == nil && pattern.MatchString("") {
		return errors.New("it matches the empty text, and so confirms nothing")
	}
	return err
}

func (s step) confirms() bool {
	_, expects := s.parsed.Command.(journeyfmt.Expect)
	return expects || s.fails != "" || len(s.output)+len(s.matches)+len(s.received) > 0
}

func (s step) opens() bool {
	_, ok := s.parsed.Command.(journeyfmt.Open)
	return ok
}

// acts reports whether the step does something other than opening, reading or waiting.
func (s step) acts() bool {
	return !s.opens() && !s.parsed.IsCheckpoint() && !slices.Contains([]string{"expect", "wait"}, s.parsed.Args[0])
}

// outlastsThePage reports whether the step changes what the next case in its context would find.
func (s step) outlastsThePage() bool {
	return slices.Contains([]string{"set", "tab"}, s.parsed.Args[0])
}
