package journeyfmt

import "slices"

// Expect retries its matcher until it holds, or with Not until it does not. It records nothing.
type Expect struct {
	Not bool
	// Timeout is 0 for the run's own.
	Timeout Millis
	Matcher Matcher
}

func (Expect) kind() string { return "expect" }

// Matcher is what an [Expect] looks for. Its dynamic type is one of the Match structs, never a pointer to one.
type Matcher interface {
	// matcherKind is the matcher's "type" in JSON.
	matcherKind() string
}

// State is something that an element is or is not.
type State string

// The states. [Is] reads only visible, enabled and checked.
const (
	StateVisible   State = "visible"
	StateHidden    State = "hidden"
	StateEnabled   State = "enabled"
	StateDisabled  State = "disabled"
	StateChecked   State = "checked"
	StateUnchecked State = "unchecked"
	StateFocused   State = "focused"
	StateEditable  State = "editable"
	StateAttached  State = "attached"
	StateEmpty     State = "empty"
)

// MatchState holds if the element is in the state.
type MatchState struct {
	// State stands in JSON as the matcher's type.
	State  State  `json:"-"`
	Target Target `json:"target"`
}

// MatchText compares the element's textContent, or with InnerText what is rendered.
type MatchText struct {
	Target    Target     `json:"target"`
	Want      Comparison `json:"want"`
	InnerText bool       `json:"innerText,omitempty"`
}

// MatchValue compares a field's value.
type MatchValue struct {
	Target Target     `json:"target"`
	Want   Comparison `json:"want"`
}

// MatchClass compares the class attribute. With Want.Contains it wants each of the listed classes.
type MatchClass struct {
	Target Target     `json:"target"`
	Want   Comparison `json:"want"`
}

// MatchAttr compares an attribute. If Want is nil, the attribute need only be there.
type MatchAttr struct {
	Target Target      `json:"target"`
	Name   string      `json:"name"`
	Want   *Comparison `json:"want,omitempty"`
}

// MatchCount holds if the target has exactly Count matches.
type MatchCount struct {
	Target Target `json:"target"`
	Count  int    `json:"count"`
}

// MatchTitle compares the page's title.
type MatchTitle struct {
	Want Comparison `json:"want"`
}

// MatchURL compares the page's URL. The value is a glob, unless Want.Contains or Want.Regex is set.
type MatchURL struct {
	Want Comparison `json:"want"`
}

// MatchSameDocument holds if no new document has loaded since the last action began.
type MatchSameDocument struct{}

// MatchDialog holds if a dialog with that message has opened since the last action began. If Want is nil, any will do.
type MatchDialog struct {
	Want *Comparison `json:"want,omitempty"`
}

// MatchRequest holds if a finished request meets all that is given.
type MatchRequest struct {
	Glob   string        `json:"glob"`
	Filter RequestFilter `json:"filter,omitzero"`
	// LargerThan is the size in bytes that the request's body must exceed, or nil.
	LargerThan *int64 `json:"largerThan,omitempty"`
	// Body is compared with the request's body, and has either Contains or Regex set. It may be nil.
	Body *Comparison `json:"body,omitempty"`
	// Response is a text that the response's body must hold, or nil.
	Response *Text `json:"responseContains,omitempty"`
}

func (m MatchState) matcherKind() string      { return string(m.State) }
func (MatchText) matcherKind() string         { return "text" }
func (MatchValue) matcherKind() string        { return "value" }
func (MatchClass) matcherKind() string        { return "class" }
func (MatchAttr) matcherKind() string         { return "attr" }
func (MatchCount) matcherKind() string        { return "count" }
func (MatchTitle) matcherKind() string        { return "title" }
func (MatchURL) matcherKind() string          { return "url" }
func (MatchSameDocument) matcherKind() string { return "sameDocument" }
func (MatchDialog) matcherKind() string       { return "dialog" }
func (MatchRequest) matcherKind() string      { return "request" }

const (
	expectFlags = "--not --timeout= --contains --regex --ignore-case --inner-text " + findFlags + " " + filterFlags +
		" --larger-than= --body-contains= --body-regex= --response-contains="
	compareUsage = " [--contains|--regex] [--ignore-case]"
)

type matcherSyntax struct {
	name, usage string
	parse       func(*parser) Matcher
}

var matchers = []matcherSyntax{
	stateMatcher(StateVisible),
	stateMatcher(StateHidden),
	stateMatcher(StateEnabled),
	stateMatcher(StateDisabled),
	stateMatcher(StateChecked),
	stateMatcher(StateUnchecked),
	stateMatcher(StateFocused),
	stateMatcher(StateEditable),
	stateMatcher(StateAttached),
	stateMatcher(StateEmpty),
	{"text", "TARGET VALUE" + compareUsage + " [--inner-text]", func(p *parser) Matcher {
		return MatchText{Target: p.target(), Want: p.comparison(), InnerText: p.has("--inner-text")}
	}},
	{"value", "TARGET VALUE" + compareUsage, func(p *parser) Matcher { return MatchValue{Target: p.target(), Want: p.comparison()} }},
	{"class", "TARGET VALUE" + compareUsage, func(p *parser) Matcher { return MatchClass{Target: p.target(), Want: p.comparison()} }},
	{"attr", "TARGET NAME [VALUE" + compareUsage + "]", parseMatchAttr},
	{"count", "TARGET N", func(p *parser) Matcher {
		return MatchCount{Target: p.target(), Count: p.integer(p.next("a count"), "the count", 0, maxInteger)}
	}},
	{"title", "VALUE" + compareUsage, func(p *parser) Matcher { return MatchTitle{Want: p.comparison()} }},
	{"url", "GLOB" + compareUsage, func(p *parser) Matcher { return MatchURL{Want: p.urlComparison()} }},
	{"same-document", "", func(*parser) Matcher { return MatchSameDocument{} }},
	{"dialog", "[MESSAGE" + compareUsage + "]", parseMatchDialog},
	{
		"request", "GLOB [--method M] [--type a,b] [--status S] [--failed] [--larger-than SIZE] [--body-contains T|--body-regex R] [--response-contains T]",
		parseMatchRequest,
	},
	{"download", "GLOB [--contains TEXT] [--larger-than SIZE]", parseMatchDownload},
	{"screenshot", screenshotUsage, parseMatchScreenshot},
}

func stateMatcher(state State) matcherSyntax {
	return matcherSyntax{string(state), "TARGET", func(p *parser) Matcher { return MatchState{State: state, Target: p.target()} }}
}

func parseExpect(p *parser) Command {
	if p.nextIs("screenshot") {
		p.refuseFlag("--not", "does not apply to a screenshot")
	}
	c := Expect{Not: p.has("--not")}
	if t, ok := p.option("--timeout"); ok {
		c.Timeout = p.millis(t, "the timeout", 1)
	}
	names := make([]string, len(matchers))
	for i, m := range matchers {
		names[i] = m.name
	}
	if i := slices.Index(names, choice(p, p.next("a matcher such as visible or text"), "matcher", names...)); i >= 0 {
		p.describe("expect "+matchers[i].name, matchers[i].usage)
		c.Matcher = matchers[i].parse(p)
	}
	return c
}

func parseMatchAttr(p *parser) Matcher {
	m := MatchAttr{Target: p.target(), Name: p.word("an attribute's name")}
	if p.more() {
		m.Want = new(p.comparison())
	}
	return m
}

func parseMatchDialog(p *parser) Matcher {
	if !p.more() {
		return MatchDialog{}
	}
	return MatchDialog{Want: new(p.comparison())}
}

func parseMatchRequest(p *parser) Matcher {
	m := MatchRequest{Glob: p.filledIn(p.next("a URL pattern"), "a URL pattern", globText), Filter: p.requestFilter()}
	if t, ok := p.option("--larger-than"); ok {
		m.LargerThan = new(p.size(t))
	}
	if t, ok := p.option("--response-contains"); ok {
		m.Response = new(p.text(t))
	}
	if t, ok := p.option("--body-contains"); ok {
		p.refuseFlag("--body-regex", "cannot be combined with --body-contains")
		m.Body = new(p.compareWith(t, Comparison{Contains: true}, typedText))
	} else if t, ok := p.option("--body-regex"); ok {
		m.Body = new(p.compareWith(t, Comparison{Regex: true}, typedText))
	}
	return m
}
