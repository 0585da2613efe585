package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/jr-runner/jr/internal/host"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
)

const hostGroup = "Host"

// clientFlags are those of every command that talks to a host.
type clientFlags struct {
	Name string `default:"default" env:"JR_HOST" placeholder:"NAME" help:"Which host, if there are several."`
	JSON bool   `help:"Print one JSON document in place of text."`
}

// textResult is a result that can be printed as text.
type textResult interface {
	Text(report.TextOptions) string
}

func (f clientFlags) call(ctx context.Context, request host.Request, answer any) error {
	paths, err := host.Locate(f.Name)
	if err != nil {
		return err
	}
	return paths.Call(ctx, request, answer)
}

// relay sends one request and prints its answer.
func relay[T textResult](ctx context.Context, f clientFlags, request host.Request) error {
	var answer T
	err := f.call(ctx, request, &answer)
	return f.print(answer, err)
}

// print shows the answer or the error, and gives the exit code.
func (f clientFlags) print(answer textResult, err error) error {
	var failure *host.Error
	if err != nil {
		failure = failureOf(err)
	}
	var unwritten error
	switch {
	case f.JSON:
		unwritten = report.EncodeJSON(os.Stdout, documentOf(answer, failure))
	case failure == nil:
		_, unwritten = io.WriteString(stdout, answer.Text(report.OptionsFor(os.Stdout, os.Getenv)))
	case failure.Page != nil:
		_, unwritten = io.WriteString(stdout, failure.Text(report.OptionsFor(os.Stdout, os.Getenv)))
	default:
		return exitError{exitCodeOf(failure), err}
	}
	if failure != nil {
		return exitError{exitCodeOf(failure), unwritten}
	}
	return unwritten
}

func failureOf(err error) *host.Error {
	failure := host.AsError(err)
	if exit, ok := errors.AsType[exitError](err); ok && exit.code == exitUsage && failure.Code == host.CodeFailed {
		return &host.Error{Code: host.CodeInvalidRequest, Message: err.Error(), Suggestion: "see jr --help"}
	}
	return failure
}

func documentOf(answer any, failure *host.Error) any {
	if failure != nil {
		return host.Response{Error: failure}
	}
	return struct {
		OK     bool `json:"ok"`
		Result any  `json:"result"`
	}{true, answer}
}

func exitCodeOf(failure *host.Error) int {
	switch failure.Code {
	case host.CodeInvalidRequest:
		return exitUsage
	case result.CodeBrowserUnavailable:
		return exitNoBrowser
	case result.CodeInterrupted:
		return exitInterrupted
	}
	return exitFailed
}

// badCommandLine words a mistake in the command line, as JSON if a command of the host was asked for that.
func badCommandLine(err error, args []string) error {
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context != nil && parse.Context.Selected() != nil {
		node := parse.Context.Selected()
		if node.Group != nil && node.Group.Key == hostGroup && node.Name != "mcp" && slices.Contains(args, "--json") {
			return clientFlags{JSON: true}.print(nil, usage(err))
		}
		if strings.HasPrefix(err.Error(), "unexpected argument") && slices.ContainsFunc(node.Positional, (*kong.Value).IsCumulative) {
			return usage(fmt.Errorf("%w; give the arguments together, with no flag between them", err))
		}
	}
	return usage(fmt.Errorf("%w; see jr --help", err))
}
