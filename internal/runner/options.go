// Package runner runs steps in a browser behind the guard: steps in, one redacted result out.
package runner

import (
	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/options"
)

// What callers need of the packages below, so that they import only this one.
type (
	Options = options.Options
	Write   = options.Write
	Answer  = options.Answer
	Refused = guard.Refused
)

// The answers about a Write, and how long one is waited for.
const (
	No             = options.No
	Once           = options.Once
	Always         = options.Always
	Unanswered     = options.Unanswered
	ConfirmTimeout = guard.ConfirmTimeout
)

// IsolateOff is the value of --isolate that does without a cell.
const IsolateOff = options.IsolateOff

// CheckIsolate reports what is wrong with a value of --isolate.
func CheckIsolate(value string) error { return options.CheckIsolate(value) }

// Environment reads a variable of this process.
func Environment(name string) (string, error) { return guard.Environment(name) }
