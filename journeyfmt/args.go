package journeyfmt

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// ErrAllow is the error of [ParseArgs] for an allow line.
var ErrAllow = errors.New("allow works only in a journey file: a single command cannot widen the list of allowed hosts")

// ParseArgs reads one command that is already split into arguments. Unlike [Parse], it takes a snapshot's ref such as
// @e3 wherever a selector may stand. The error is [ErrAllow] or an [Errors].
func ParseArgs(args []string) (Step, error) { return parseArgs(args, allUses(args)) }

// ParseLine is [ParseArgs] for a command that is not split yet, so that single quotes can protect a ${name}.
func ParseLine(line string) (Step, error) {
	args, err := Split(line)
	if err != nil {
		return Step{}, err
	}
	tokens, _, _ := tokenise(line, 0)
	return parseArgs(args, usesIn(line, tokens))
}

func parseArgs(args []string, uses []Use) (Step, error) {
	if len(args) == 0 {
		return Step{}, Errors{{Message: "no command was given; write one such as: snapshot -i"}}
	}
	switch args[0] {
	case "allow":
		return Step{}, ErrAllow
	case "feature", "finally", "end", "include":
		return Step{}, Errors{{Message: args[0] + " works only in a journey file; give the steps one by one"}}
	}
	line, tokens := layOut(args)
	if len(line) > MaxSize {
		return Step{}, Errors{{Message: fmt.Sprintf("the command is larger than the limit of %d MiB; shorten it", MaxSize>>20)}}
	}
	if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
		return Step{}, Errors{{Message: "the command holds a NUL byte or is not valid UTF-8; send it as UTF-8 text"}}
	}
	p := newStepParser(tokens, uses)
	p.acceptRefs = true
	step := p.step(uses)
	if p.problem != nil {
		return Step{}, Errors{p.problem.locate("", 0, line)}
	}
	return step, nil
}
