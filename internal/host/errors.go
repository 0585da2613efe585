package host

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
)

// The codes of the host's own errors. A failed step has the code that it has in a journey.
const (
	CodeUnavailable    = "HOST_UNAVAILABLE"
	CodePolicyConflict = "NAVIGATION_ALLOWLIST_CONFLICT"
	CodeHostConflict   = "HOST_CONFLICT"
	CodePolicyFixed    = "POLICY_FIXED"
	CodeInvalidRequest = "INVALID_REQUEST"
	CodeVersion        = "UNSUPPORTED_VERSION"
	CodeTooLarge       = "TOO_LARGE"
	CodeUnsafeSocket   = "UNSAFE_SOCKET"
	CodeNotFound       = "NOT_FOUND"
	CodeFailed         = "FAILED"
)

const startHint = "start one with: jr start --allow HOST"

// Error is a refusal or a failure. Page text stands only under Page keys (O3).
type Error struct {
	Code       string `json:"code"`
	Message    string `json:"message"`
	Suggestion string `json:"suggestion"`

	// The rest is set when a step failed.
	Command string              `json:"command,omitempty"`
	Rule    string              `json:"rule,omitempty"`
	Page    *result.PageMessage `json:"page,omitempty"`
	// Evidence is what may have caused the failure.
	Evidence []result.Event `json:"evidence,omitempty"`
	Events
}

func (e *Error) Error() string {
	// A message that ends in a question has made its own suggestion.
	if e.Suggestion == "" || strings.HasSuffix(e.Message, "?") {
		return e.Code + ": " + e.Message
	}
	return e.Code + ": " + e.Message + "; " + e.Suggestion
}

func failf(code, suggestion, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...), Suggestion: suggestion}
}

// AsError gives any error a code.
func AsError(err error) *Error {
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded
	}
	if _, ok := errors.AsType[*runner.UnavailableError](err); ok {
		return failf(result.CodeBrowserUnavailable, "run jr doctor", "%v", err)
	}
	return failf(CodeFailed, "", "%v", err)
}
