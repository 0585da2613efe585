package journeyfmt

import "strings"

// Snapshot prints the accessibility tree.
type Snapshot struct {
	Interactive bool `json:"interactive,omitempty"`
	Compact     bool `json:"compact,omitempty"`
	URLs        bool `json:"urls,omitempty"`
	// Depth is the deepest level to print, from 0, or nil for all.
	Depth *int `json:"depth,omitempty"`
	// Within is nil for the whole page.
	Within *Target `json:"within,omitempty"`
}

// Property is what a [Get] reads.
type Property string

// The properties of an element.
const (
	PropertyText   Property = "text"
	PropertyHTML   Property = "html"
	PropertyValue  Property = "value"
	PropertyCount  Property = "count"
	PropertyBox    Property = "box"
	PropertyStyles Property = "styles"
	PropertyAttr   Property = "attr"
)

// Get reads a property of an element: `get PROPERTY SEL` and `find … text`.
type Get struct {
	Property Property `json:"property"`
	Target   Target   `json:"target"`
	// Attr is the attribute's name, for [PropertyAttr].
	Attr string `json:"attr,omitempty"`
}

// GetTitle reads the page's title.
type GetTitle struct{}

// GetURL reads the page's URL.
type GetURL struct{}

// Is reads whether an element is visible, enabled or checked, without waiting.
type Is struct {
	State  State  `json:"state"`
	Target Target `json:"target"`
}

// Console prints the console's messages, or with Clear forgets them.
type Console struct {
	Clear bool `json:"clear,omitempty"`
}

// PageErrors is `errors`: it prints the page's uncaught errors, or with Clear forgets them.
type PageErrors struct {
	Clear bool `json:"clear,omitempty"`
	// Strict makes any error fail the step.
	Strict bool `json:"strict,omitempty"`
}

func (Snapshot) kind() string   { return "snapshot" }
func (Get) kind() string        { return "get" }
func (GetTitle) kind() string   { return "getTitle" }
func (GetURL) kind() string     { return "getUrl" }
func (Is) kind() string         { return "is" }
func (Console) kind() string    { return "console" }
func (PageErrors) kind() string { return "errors" }

func (Snapshot) checkpoint()   {}
func (Get) checkpoint()        {}
func (GetTitle) checkpoint()   {}
func (GetURL) checkpoint()     {}
func (Is) checkpoint()         {}
func (Console) checkpoint()    {}
func (PageErrors) checkpoint() {}

func parseSnapshot(p *parser) Command {
	c := Snapshot{Interactive: p.has("--interactive"), Compact: p.has("--compact"), URLs: p.has("--urls"), Within: p.within()}
	if t, ok := p.option("--depth"); ok {
		c.Depth = new(p.integer(t, "the depth", 0, maxInteger))
	}
	return c
}

func parseGet(p *parser) Command {
	return p.get(Property(strings.TrimPrefix(p.name, "get ")), p.selector())
}

func (p *parser) get(property Property, target Target) Command {
	c := Get{Property: property, Target: target}
	if c.Property == PropertyAttr {
		c.Attr = p.word("an attribute's name")
	}
	return c
}

func parseIs(p *parser) Command {
	return Is{State: State(strings.TrimPrefix(p.name, "is ")), Target: p.selector()}
}

func parseConsole(p *parser) Command { return Console{Clear: p.has("--clear")} }

func parsePageErrors(p *parser) Command {
	if p.has("--clear") {
		p.refuseFlag("--strict", "cannot be combined with --clear")
		return PageErrors{Clear: true}
	}
	return PageErrors{Strict: p.has("--strict")}
}
