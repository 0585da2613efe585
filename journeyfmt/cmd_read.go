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
	// Diff prints only what has changed since the last snapshot. It comes only from [ParseArgs] and [ParseLine].
	Diff bool `json:"diff,omitempty"`
	Part Part `json:"part,omitzero"`
}

// Part picks a part of a long output.
type Part struct {
	// Grep keeps each place that holds this text, in any case, with a little context.
	Grep string `json:"grep,omitempty"`
	// Offset skips so many characters of what is left.
	Offset int `json:"offset,omitempty"`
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
	// Part is only for [PropertyText].
	Part Part `json:"part,omitzero"`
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
	// Stack adds each error's calls.
	Stack bool `json:"stack,omitempty"`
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
	if c.Diff = p.hostOnly("--diff"); c.Diff {
		p.refuseFlag("--as", "cannot be combined with --diff")
	}
	c.Part = p.part()
	return c
}

const (
	partFlags = "--grep= --offset="
	partUsage = "[--grep TEXT] [--offset N]"
)

func (p *parser) part() (part Part) {
	if t, ok := p.option("--grep"); ok {
		part.Grep = p.filledIn(t, "a text", plainText)
	}
	if t, ok := p.option("--offset"); ok {
		part.Offset = p.integer(t, "the offset", 0, maxInteger)
	}
	if part != (Part{}) {
		// A captured text keeps its secrets, and a cut could leave half of one.
		p.refuseFlag("--as", "captures a whole text, and cannot be combined with --grep or --offset")
	}
	return part
}

// hostOnly takes a flag that rests on the host's earlier snapshots.
func (p *parser) hostOnly(name string) bool {
	if !p.acceptRefs {
		p.refuseFlag(name, "works only in the host")
	}
	return p.has(name)
}

func parseGet(p *parser) Command {
	return p.get(Property(strings.TrimPrefix(p.name, "get ")), p.selector())
}

func (p *parser) get(property Property, target Target) Command {
	c := Get{Property: property, Target: target}
	if c.Property == PropertyAttr {
		c.Attr = p.word("an attribute's name")
	}
	if c.Property == PropertyText {
		c.Part = p.part()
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
		p.refuseFlag("--stack", "cannot be combined with --clear")
		return PageErrors{Clear: true}
	}
	return PageErrors{Strict: p.has("--strict"), Stack: p.has("--stack")}
}
