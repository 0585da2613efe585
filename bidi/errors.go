package bidi

import "errors"

// ErrClosed is wrapped by the error of every call on a connection that has ended.
var ErrClosed = errors.New("the connection to the browser has ended")

// Error codes of the specification that callers tell apart.
const (
	CodeInvalidArgument    = "invalid argument"
	CodeNoSuchAlert        = "no such alert"
	CodeNoSuchFrame        = "no such frame"
	CodeNoSuchHistoryEntry = "no such history entry"
	CodeNoSuchNode         = "no such node"
	CodeNoSuchRequest      = "no such request"
	CodeNoSuchUserContext  = "no such user context"
	CodeSessionNotCreated  = "session not created"
	CodeUnknownCommand     = "unknown command"
	CodeUnknownError       = "unknown error"
	CodeUnsupported        = "unsupported operation"
)

// Error is the remote end's answer to a command that failed.
type Error struct {
	Method  string
	Code    string
	Message string
}

func (e *Error) Error() string { return e.Method + ": " + e.Code + ": " + e.Message }

// HasCode reports whether err is an Error with the given code.
func HasCode(err error, code string) bool {
	var remote *Error
	return errors.As(err, &remote) && remote.Code == code
}
