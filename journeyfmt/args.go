package journeyfmt

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// ErrAllow is the error of [ParseArgs] for an allow line.
var ErrAllow = errors.New("allow works only in a journey file: a single command cannot widen the list of allowed hosts")

// ParseArgs reads one command that is already split into arguments. Unlike [Parse], it takes a snapshot's ref such as
// @e3 wherever a selector may stand. The error is [ErrAllow] or an [Errors].
func ParseArgs(args []string) (Step, error) {
	if len(args) == 0 {
		return Step{}, Errors{{Message: "no command was given; write one such as: snapshot -i"}}
	}
	switch args[0] {
	case "allow":
		return Step{}, ErrAllow
	case "feature", "end":
		return Step{}, Errors{{Message: args[0] + " works only in a journey file; give the steps one by one"}}
	}
	line, tokens := layOut(args)
	if len(line) > MaxSize {
		return Step{}, Errors{{Message: fmt.Sprintf("the command is larger than the limit of %d MiB; shorten it", MaxSize>>20)}}
	}
	if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
		return Step{}, Errors{{Message: "the command holds a NUL byte or is not valid UTF-8; send it as UTF-8 text"}}
	}
	p := newParser(tokens)
	p.acceptRefs = true
	command := p.command()
	if p.problem != nil {
		return Step{}, Errors{p.problem.locate("", 0, line)}
	}
	return Step{Args: slices.Clone(args), Command: command}, nil
}
