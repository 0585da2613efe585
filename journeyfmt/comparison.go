package journeyfmt

import (
	"errors"
	"fmt"

	"github.com/dlclark/regexp2/v2"
	resyntax "github.com/dlclark/regexp2/v2/syntax"
)

// Comparison is an expected value and how to compare it. Contains and Regex are never both set.
type Comparison struct {
	Value    Text `json:"value"`
	Contains bool `json:"contains,omitempty"`
	// Regex makes Value a pattern for [CompileRegexp]. A literal one is known to compile.
	Regex      bool `json:"regex,omitempty"`
	IgnoreCase bool `json:"ignoreCase,omitempty"`
}

// CompileRegexp compiles a journey's regular expression: ECMAScript syntax, with lookaround. A match that takes longer
// than [RegexpTimeout] ends in an error. A compile error does not repeat the pattern, which may be a secret.
func CompileRegexp(pattern string, ignoreCase bool) (*regexp2.Regexp, error) {
	if len(pattern) > MaxRegexpSize {
		return nil, fmt.Errorf("the regular expression is longer than the limit of %d bytes; shorten it", MaxRegexpSize)
	}
	options := regexp2.ECMAScript
	if ignoreCase {
		options |= regexp2.IgnoreCase
	}
	re, err := regexp2.Compile(pattern, options)
	if err != nil {
		reason := "it cannot be compiled"
		if e, ok := errors.AsType[*resyntax.Error](err); ok {
			reason = fmt.Sprintf(e.Code.String(), e.Args...)
		}
		return nil, fmt.Errorf("bad regular expression: %s; write it as in JavaScript, without the slashes", reason)
	}
	re.MatchTimeout = RegexpTimeout
	return re, nil
}

func (p *parser) comparison() Comparison { return p.comparisonIn(typedText) }

func (p *parser) urlComparison() Comparison {
	kind := globText
	kind.references = true
	return p.comparisonIn(kind)
}

// comparisonIn takes the kind of place that the value is when it is compared whole.
func (p *parser) comparisonIn(whole place) Comparison {
	c := Comparison{Contains: p.has("--contains"), IgnoreCase: p.has("--ignore-case")}
	if c.Contains {
		p.refuseFlag("--regex", "cannot be combined with --contains")
	}
	c.Regex = p.has("--regex")
	return p.compareWith(p.next("an expected value"), c, whole)
}

func (p *parser) compareWith(t token, c Comparison, kind place) Comparison {
	if c.Regex {
		kind = regexpText
	} else if c.Contains {
		kind = typedText
	}
	c.Value = p.textIn(t, kind)
	if c.Regex && !c.Value.IsReference() {
		if _, err := CompileRegexp(c.Value.Literal, c.IgnoreCase); err != nil {
			p.fail(t, "%v", err)
		}
	}
	return c
}
