package journeyfmt

import (
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
)

// ConditionKind says what a [Condition] is judged against.
type ConditionKind string

// The kinds of condition.
const (
	ConditionFlag      ConditionKind = "flag"
	ConditionBuildType ConditionKind = "build-type"
	ConditionEnv       ConditionKind = "env"
)

// Condition is one word of a `# @requires` or `feature` line.
type Condition struct {
	Kind ConditionKind `json:"kind"`
	// Values are alternatives. A flag has one: its name.
	Values []string `json:"values"`
	Not    bool     `json:"not,omitempty"`
}

// String returns the condition as a journey spells it.
func (c Condition) String() string {
	text := strings.Join(c.Values, ",")
	if c.Kind != ConditionFlag {
		text = string(c.Kind) + ":" + text
	}
	if c.Not {
		text = "!" + text
	}
	return text
}

// Conditions describes the site under test. What is left empty matches nothing, so its negation holds.
type Conditions struct {
	Features  []string
	BuildType string
	Env       string
}

// Unmet returns the text of the first required condition that does not hold, or "" if all do.
func (c Conditions) Unmet(required []Condition) string {
	for _, r := range required {
		if c.matches(r) == r.Not {
			return r.String()
		}
	}
	return ""
}

func (c Conditions) matches(r Condition) bool {
	given := c.Features
	switch r.Kind {
	case ConditionBuildType:
		given = []string{c.BuildType}
	case ConditionEnv:
		given = []string{c.Env}
	case ConditionFlag:
	}
	return slices.ContainsFunc(r.Values, func(v string) bool { return slices.Contains(given, v) })
}

var conditionValue = lazy.Regexp(`^[\pL\pN_][\pL\pM\pN_./-]*$`)

func (p *parser) conditions() []Condition {
	return oneOrMore(p, func() Condition { return p.condition(p.next("a condition")) })
}

func (p *parser) condition(t token) Condition {
	text, not := strings.CutPrefix(p.literal(t), "!")
	c := Condition{Kind: ConditionFlag, Values: []string{text}, Not: not}
	if kind, values, ok := strings.Cut(text, ":"); ok {
		c.Kind = choice(p, token{kind, t.start, t.end}, "kind of condition", ConditionBuildType, ConditionEnv)
		c.Values = strings.Split(values, ",")
	}
	if slices.ContainsFunc(c.Values, func(v string) bool { return !conditionValue().MatchString(v) }) {
		p.fail(t, "%s is not a condition; write FLAG, build-type:a,b or env:a,b, with ! directly in front to negate it", quoted(t.text))
	}
	return c
}

// A Skipper is shown a journey's steps in order, and knows which of them feature blocks leave out.
type Skipper struct {
	// include is the last one that was left out, and unmet the reason.
	include *Inclusion
	unmet   string
}

// Unmet returns the condition that leaves out the step, or the include that led to it, or "" if the step runs.
func (s *Skipper) Unmet(site Conditions, step Step) string {
	if s.Inside(step) {
		return s.unmet
	}
	if step.Block == nil {
		return ""
	}
	unmet := site.Unmet(step.Block.Conditions)
	if include, ok := step.Command.(Include); ok && unmet != "" {
		s.include, s.unmet = include.Loaded, unmet
	}
	return unmet
}

// Inside reports whether the step belongs to an include that was left out.
func (s *Skipper) Inside(step Step) bool { return step.From.within(s.include) }
