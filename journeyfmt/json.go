package journeyfmt

import "encoding/json"

const jsonVersion = 1

// MarshalJSON writes {version, source, allow, metadata?, blocks?, steps, setup?}. The version is 1.
func (j Journey) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Version  int      `json:"version"`
		Source   string   `json:"source"`
		Allow    []string `json:"allow"`
		Metadata Metadata `json:"metadata,omitzero"`
		Blocks   []*Block `json:"blocks,omitempty"`
		Steps    []Step   `json:"steps"`
		Setup    *Journey `json:"setup,omitempty"`
	}{jsonVersion, j.Source, append([]string{}, j.Allow...), j.Metadata, j.Blocks, append([]Step{}, j.Steps...), j.Setup})
}

// MarshalJSON writes {line, args, command: {type, …}, as?, uses?, finally?, from?}. A step is in the block whose lines
// enclose its own. An included step has its block's conditions, as requires.
func (s Step) MarshalJSON() ([]byte, error) {
	var command *typed
	if s.Command != nil {
		command = &typed{s.Command.kind(), s.Command}
	}
	var requires []Condition
	if s.From != nil && s.Block != nil {
		requires = s.Block.Conditions
	}
	return json.Marshal(struct {
		Line     int         `json:"line"`
		Args     []string    `json:"args"`
		Command  *typed      `json:"command"`
		As       string      `json:"as,omitempty"`
		Uses     []Use       `json:"uses,omitempty"`
		Finally  bool        `json:"finally,omitempty"`
		From     *Inclusion  `json:"from,omitempty"`
		Requires []Condition `json:"requires,omitempty"`
	}{s.Line, s.Args, command, s.As, s.Uses, s.Finally, s.From, requires})
}

// MarshalJSON writes {not?, timeoutMs?, matcher: {type, …}}.
func (c Expect) MarshalJSON() ([]byte, error) {
	var matcher *typed
	if c.Matcher != nil {
		matcher = &typed{c.Matcher.matcherKind(), c.Matcher}
	}
	return json.Marshal(struct {
		Not     bool   `json:"not,omitempty"`
		Timeout Millis `json:"timeoutMs,omitempty"`
		Matcher *typed `json:"matcher"`
	}{c.Not, c.Timeout, matcher})
}

// typed is a struct's JSON object with a "type" in front of its fields.
type typed struct {
	kind   string
	fields any
}

func (t typed) MarshalJSON() ([]byte, error) {
	head, err := json.Marshal(map[string]string{"type": t.kind})
	if err != nil {
		return nil, err
	}
	fields, err := json.Marshal(t.fields)
	if err != nil || string(fields) == "{}" {
		return head, err
	}
	head[len(head)-1] = ','
	return append(head, fields[1:]...), nil
}
