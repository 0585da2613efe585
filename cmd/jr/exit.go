package main

import (
	"errors"
	"fmt"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/journeyfmt"
)

const (
	exitFailed      = 1
	exitUsage       = 2
	exitNoBrowser   = 3
	exitInterrupted = 130
)

// exitError gives an error its exit code. With no error inside, all has been said already.
type exitError struct {
	code int
	err  error
}

func (e exitError) Error() string { return fmt.Sprint(e.err) }
func (e exitError) Unwrap() error { return e.err }

// usage marks an error, which may be nil, as a mistake in the command line or in a file that it names.
func usage(err error) error {
	if err == nil {
		return nil
	}
	return exitError{exitUsage, err}
}

func exitCode(err error) int {
	if err == nil {
		return 0
	}
	code := exitFailed
	if exit, ok := errors.AsType[exitError](err); ok {
		if code = exit.code; exit.err == nil {
			return code
		}
	}
	if _, ok := errors.AsType[*runner.UnavailableError](err); ok {
		code = exitNoBrowser
	}
	prefix := "jr: "
	if _, ok := errors.AsType[journeyfmt.Errors](err); ok {
		// Editors jump to a line that begins with its file.
		prefix = ""
	}
	fmt.Fprintln(stderr, prefix+report.Printable(err.Error()))
	return code
}
