// Package host keeps one browser open behind a fixed policy, and serves it to clients one step at a time.
//
// [Host] is the browser and its rules. [Serve] puts it on a [Listener], where a [Client] reaches it with
// the JSON lines that docs/host.md describes.
package host

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// The protocol's version, and the longest lines in bytes.
const (
	Version     = 1
	MaxRequest  = 1 << 20
	MaxResponse = 32 << 20
)

// Request is one line from a client.
type Request struct {
	V       int    `json:"v"`
	Command string `json:"command"`

	URL      string        `json:"url,omitempty"`
	Args     []string      `json:"args,omitempty"`
	Selector string        `json:"selector,omitempty"`
	Full     bool          `json:"full,omitempty"`
	Annotate bool          `json:"annotate,omitempty"`
	NoReads  bool          `json:"noReads,omitempty"`
	ID       string        `json:"id,omitempty"`
	Always   bool          `json:"always,omitempty"`
	Wait     bool          `json:"wait,omitempty"`
	Digest   *ConfigDigest `json:"terms,omitempty"`
}

// fieldsOf lists what each command takes besides v and command.
var fieldsOf = map[string][]string{
	"ping": nil, "capabilities": nil, "start": {"terms"}, "stop": nil,
	"visit": {"url"}, "do": {"args"}, "screenshot": {"selector", "full", "annotate"}, "save": {"noReads"}, "blocked": nil,
	"pending": {"wait"}, "approve": {"id", "always"}, "deny": {"id"},
}

func commandNames() []string { return slices.Sorted(maps.Keys(fieldsOf)) }

// Response is one line from the host. It has either a Result or an Error.
type Response struct {
	V      int             `json:"v,omitempty"`
	OK     bool            `json:"ok"`
	Result json.RawMessage `json:"result,omitempty"`
	Error  *Error          `json:"error,omitempty"`
}

// Respond words the outcome of a command.
func Respond(result any, err error) Response {
	var encoded []byte
	if err == nil {
		encoded, err = encode(result)
	}
	if err == nil && len(encoded) > MaxResponse-1024 {
		err = failf(CodeTooLarge, "read a part of the page, or start the host with a lower --max-output",
			"the answer is larger than the limit of %d MiB", MaxResponse>>20)
	}
	if err != nil {
		return Response{V: Version, Error: AsError(err)}
	}
	return Response{V: Version, OK: true, Result: encoded}
}

// ParseRequest reads one line. Whatever it does not know is an error (D5).
func ParseRequest(line []byte) (Request, error) {
	const example = `send one JSON object on a line, such as {"v":1,"command":"ping"}`
	if len(line) > MaxRequest {
		return Request{}, errRequestSize()
	}
	// A struct alone would take "URL" for "url", and would put U+FFFD in the place of bad UTF-8.
	var fields map[string]json.RawMessage
	if !utf8.Valid(line) || json.Unmarshal(line, &fields) != nil || fields == nil {
		return Request{}, failf(CodeInvalidRequest, example, "the request is not a JSON object in UTF-8")
	}
	var r Request
	if json.Unmarshal(fields["v"], &r.V) != nil || r.V != Version {
		return Request{}, failf(CodeVersion, `send "v":1, or use the jr that started the host`, "the host speaks version %d of the protocol", Version)
	}
	if json.Unmarshal(fields["command"], &r.Command) != nil {
		return Request{}, failf(CodeInvalidRequest, example, "the request names no command")
	}
	known, ok := fieldsOf[r.Command]
	if !ok {
		return Request{}, errUnknownCommand(r.Command)
	}
	known = append([]string{"v", "command"}, known...)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, name) {
			return Request{}, failf(CodeInvalidRequest, "its fields are "+strings.Join(known, ", "), "%s has no field %.40q", r.Command, name)
		}
	}
	command := r.Command
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		return Request{}, failf(CodeInvalidRequest, "see the protocol in docs/host.md", "%s: %.200s", command, err)
	}
	return r, nil
}

func errUnknownCommand(name string) error {
	return failf(CodeInvalidRequest, "the commands are "+strings.Join(commandNames(), ", "), "unknown command %.40q", name)
}

func errRequestSize() error {
	return failf(CodeTooLarge, "send less at a time", "the request is larger than the limit of %d MiB", MaxRequest>>20)
}

// encode leaves < and & as they are, which would otherwise grow sixfold.
func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// WriteResponse writes one line.
func WriteResponse(out io.Writer, r Response) error {
	line, err := encode(r)
	if err == nil {
		_, err = out.Write(append(line, '\n'))
	}
	return err
}

// ReadResponse reads one line into result, which may be nil. A refusal is an [*Error].
func ReadResponse(lines *bufio.Scanner, result any) error {
	var r Response
	switch {
	case !lines.Scan() && errors.Is(lines.Err(), bufio.ErrTooLong):
		return failf(CodeTooLarge, "read a part of the page", "the answer is larger than the limit of %d MiB", MaxResponse>>20)
	case json.Unmarshal(lines.Bytes(), &r) != nil:
		return failf(CodeUnavailable, startHint, "the host ended before it answered")
	case r.Error != nil:
		return r.Error
	case r.V != Version || !r.OK:
		return failf(CodeVersion, "use the jr that started the host", "the host speaks version %d of the protocol, not %d", r.V, Version)
	case result == nil:
		return nil
	}
	return json.Unmarshal(r.Result, result)
}

// Lines splits a stream into lines of at most limit bytes.
func Lines(in io.Reader, limit int) *bufio.Scanner {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, limit+len("\n"))
	return lines
}
