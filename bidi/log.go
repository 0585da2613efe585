package bidi

// LogEntryAdded reports console calls and uncaught errors.
const LogEntryAdded Event[LogEntry] = "log.entryAdded"

// LogEntry is a console call (Type "console") or an uncaught error ("javascript").
type LogEntry struct {
	Type       string     `json:"type"`
	Method     string     `json:"method,omitempty"`
	Text       string     `json:"text"`
	Args       []Value    `json:"args,omitempty"`
	Source     Target     `json:"source"`
	StackTrace StackTrace `json:"stackTrace"`
}

// StackTrace lists the calls that led to a log entry, innermost first.
type StackTrace struct {
	CallFrames []StackFrame `json:"callFrames"`
}

// StackFrame is a place in a script. Lines and columns count from 0.
type StackFrame struct {
	FunctionName string `json:"functionName,omitempty"`
	URL          string `json:"url"`
	LineNumber   int    `json:"lineNumber"`
	ColumnNumber int    `json:"columnNumber"`
}
