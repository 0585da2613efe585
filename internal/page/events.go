package page

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/jr-runner/jr/bidi"
)

// LogLine is a console message or an uncaught error, ready to print.
type LogLine struct {
	Error bool
	// Method is the console's, such as "warn".
	Method string
	// Text is the line as the console and errors steps print it, and Message that without its method or place.
	Text, Message string
	// Stack has an error's calls, the innermost first.
	Stack []string
}

func (s *Session) listenToPage() {
	on(s, bidi.UserPromptOpened, func(e bidi.UserPrompt) {
		accept, text := s.config.Dialog(e.Type, e.Message)
		if e.Type != "prompt" {
			text = nil
		} else if text == nil {
			text = &e.DefaultValue
		}
		go func() { _ = s.client.HandleUserPrompt(s.ctx, e.Context, accept, text) }()
	})
	on(s, bidi.LogEntryAdded, func(e bidi.LogEntry) {
		if e.Source.Context != "" && s.frames[e.Source.Context] == nil {
			return
		}
		switch e.Type {
		case "console":
			message := consoleText(e)
			s.config.Log(LogLine{Method: e.Method, Text: "[" + e.Method + "] " + message, Message: message})
		case "javascript":
			if strings.HasPrefix(e.Text, "Cross-Origin Request Blocked: ") {
				// Firefox's own note on a failed request, which the page may well have handled.
				return
			}
			message := strings.TrimPrefix(e.Text, "uncaught exception: ")
			text := message
			if frames := e.StackTrace.CallFrames; len(frames) > 0 && frames[0].URL != "" {
				text += " (" + placeOf(frames[0]) + ")"
			}
			s.config.Log(LogLine{Error: true, Text: text, Message: message, Stack: stackOf(e.StackTrace.CallFrames)})
		}
	})
}

func placeOf(f bidi.StackFrame) string {
	return fmt.Sprintf("%s:%d:%d", f.URL, f.LineNumber+1, f.ColumnNumber+1)
}

const maxStack = 10

// stackOf leaves out the browser's own code, and the throw where it is given a second time without its function.
func stackOf(frames []bidi.StackFrame) (calls []string) {
	for i, f := range frames {
		repeated := i > 0 && f.FunctionName == "" && f.URL == frames[0].URL && f.LineNumber == frames[0].LineNumber && f.ColumnNumber == frames[0].ColumnNumber
		switch {
		case !strings.Contains(f.URL, ":") || repeated || len(calls) == maxStack:
		case f.FunctionName == "" || f.FunctionName == "global code" || f.FunctionName == "module code":
			calls = append(calls, placeOf(f))
		default:
			calls = append(calls, f.FunctionName+" ("+placeOf(f)+")")
		}
	}
	return calls
}

// consoleText words the arguments itself, because each engine has its own way.
func consoleText(e bidi.LogEntry) string {
	if len(e.Args) == 0 {
		return e.Text
	}
	words := make([]string, len(e.Args))
	for i, argument := range e.Args {
		words[i] = showValue(argument, false)
	}
	if e.Args[0].Type == "string" {
		words = substitute(words[0], words[1:])
	}
	return strings.Join(words, " ")
}

// substitute fills in the console's %s, %d and the like, and drops the styles of %c.
func substitute(format string, rest []string) []string {
	var text strings.Builder
	for i := 0; i < len(format); i++ {
		if format[i] != '%' || i+1 == len(format) || len(rest) == 0 || !strings.ContainsAny(format[i+1:i+2], "sdifoOc") {
			text.WriteByte(format[i])
			continue
		}
		if i++; format[i] != 'c' {
			text.WriteString(rest[0])
		}
		rest = rest[1:]
	}
	return append([]string{text.String()}, rest...)
}

const (
	// shownMembers is as much as WebKit shows of an object.
	shownMembers = 5
	shownString  = 90
	// Chromium and WebKit cut a member's string to this many UTF-16 units, and half a secret could not be redacted.
	previewUnits = 100
)

func showValue(v bidi.Value, nested bool) string {
	switch v.Type {
	case "string":
		if !nested {
			return v.Text()
		}
		if text := []rune(v.Text()); len(text) > shownString || len(utf16.Encode(text)) >= previewUnits {
			return `"…"`
		}
		return strconv.Quote(v.Text())
	case "number", "boolean":
		return strings.Trim(string(v.Value), `"`)
	case "null", "undefined":
		return v.Type
	case "array", "object":
		if !nested {
			return showMembers(v)
		}
	}
	return "<" + v.Type + ">"
}

func showMembers(v bidi.Value) string {
	var members []json.RawMessage
	_ = json.Unmarshal(v.Value, &members)
	var shown []string
	for i, raw := range members {
		if i == shownMembers || string(raw) == "null" {
			shown = append(shown, "…")
			break
		}
		var name string
		var member bidi.Value
		if json.Unmarshal(raw, &member) != nil && json.Unmarshal(raw, &[]any{&name, &member}) == nil {
			name += ": "
		}
		shown = append(shown, name+showValue(member, true))
	}
	if v.Type == "array" {
		return "[" + strings.Join(shown, ", ") + "]"
	}
	return "{" + strings.Join(shown, ", ") + "}"
}
