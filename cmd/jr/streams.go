package main

import (
	"fmt"
	"os"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/journeyfmt"
)

// Text goes through these, so that on GitHub no file name, argument or message is read as a workflow command.
// Only JSON, annotations and report.Text, which escape their own, use the streams directly.
var (
	stdout = report.EscapeForGitHub(os.Stdout, os.Getenv)
	stderr = report.EscapeForGitHub(os.Stderr, os.Getenv)
)

func warn(warnings []*journeyfmt.Error) {
	for _, warning := range warnings {
		labelled := *warning
		labelled.Message = "warning: " + warning.Message
		fmt.Fprintln(stderr, labelled.Error())
	}
}

func warnOf(warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(stderr, "jr: warning: "+report.OneLine(warning))
	}
}
