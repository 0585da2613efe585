package page

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jr-runner/jr/bidi"
)

// errDetached says that the element or its document went away during a call, and the caller may look again.
var errDetached = errors.New("the element has left the page")

const codeNoSuchHandle = "no such handle"

// realmGoneMessages are how engines say that a realm was destroyed when they give no better code than "unknown error".
var realmGoneMessages = []string{
	// Chromium
	"Inspected target navigated or closed",
	"Execution context was destroyed",
	"Cannot find context with specified id",
	"Cannot find default execution context",
	"Not attached to an active page",
	"Promise was collected",
	"Session with given id not found",
	"Target crashed",
	// WebKit, whose adapter has a connection to each tab
	"Missing injected script for given",
	"Missing execution context for given",
	"Missing execution state of injected script",
	"Missing node for given",
	"Could not find object with given id",
	"the connection to the browser has ended",
	"context canceled",
}

func saysDocumentGone(remote *bidi.Error) bool {
	switch remote.Code {
	case bidi.CodeNoSuchFrame, bidi.CodeNoSuchNode, codeNoSuchHandle:
		return true
	case bidi.CodeUnknownError:
		return slices.ContainsFunc(realmGoneMessages, func(text string) bool { return strings.Contains(remote.Message, text) })
	}
	return false
}

// inDocument runs a command on a frame's document. A protocol error becomes errDetached if it says that the
// document went away, or if events show that it did. Any other error is returned as it is.
func (s *Session) inDocument(ctx context.Context, f *frame, command func() (bidi.Value, error)) (bidi.Value, error) {
	documents := locked(s, func() int { return f.documents })
	value, err := command()
	remote, ok := errors.AsType[*bidi.Error](err)
	if !ok {
		return value, err
	}
	if !saysDocumentGone(remote) {
		if drainErr := s.client.Drain(ctx); drainErr != nil {
			return value, drainErr
		}
		if !locked(s, func() bool { return f.gone || f.documents != documents }) {
			return value, err
		}
	}
	return value, fmt.Errorf("%w (%s)", errDetached, remote.Message)
}
