package journeyfmt

import (
	"strconv"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
)

// By is how a [Target] names its element.
type By string

// The ways to name an element. ByRef comes only from [ParseArgs].
const (
	ByCSS         By = "css"
	ByRole        By = "role"
	ByText        By = "text"
	ByLabel       By = "label"
	ByPlaceholder By = "placeholder"
	ByAlt         By = "alt"
	ByTitle       By = "title"
	ByTestID      By = "testid"
	ByRef         By = "ref"
)

// Target names the element that a command works on: a selector, a `find …` form or a snapshot's ref.
type Target struct {
	By By `json:"by"`
	// Value is the selector, role, text or test id. For the ref `@e3` it is "e3".
	Value string `json:"value"`
	// Name narrows a role by its accessible name.
	Name string `json:"name,omitempty"`
	// Exact asks for a whole, case-sensitive match. It is always set for a test id.
	Exact bool `json:"exact,omitempty"`
	// Nth picks one of a selector's matches: 0 for `find first`, -1 for `find last`. It is nil otherwise.
	Nth *int `json:"nth,omitempty"`
	// In is the CSS selector of a container that the element must be inside.
	In string `json:"in,omitempty"`
	// HasText is text that the container must hold or, if In is "", the element itself. The innermost such ones count.
	HasText string `json:"hasText,omitempty"`
}

// String returns the target as an `expect` line spells it: `#id`, or `find role button --name Save`.
func (t Target) String() string {
	locator, flags := t.args()
	return join(append(locator, flags...))
}

func (t Target) needsFind() bool { return t.Nth != nil || t.By != ByCSS && t.By != ByRef }

// args spells the target in two parts, because a find command's action stands between them.
func (t Target) args() (locator, flags []string) {
	value := t.Value
	if t.By == ByRef {
		value = "@" + value
	}
	if t.Name != "" {
		flags = append(flags, "--name", t.Name)
	}
	if t.Exact && t.By != ByTestID {
		flags = append(flags, "--exact")
	}
	if t.In != "" {
		flags = append(flags, "--in", t.In)
	}
	if t.HasText != "" {
		flags = append(flags, "--has-text", t.HasText)
	}
	switch {
	case !t.needsFind():
		return []string{value}, flags
	case t.Nth == nil:
		return []string{"find", string(t.By), value}, flags
	case *t.Nth == 0:
		return []string{"find", "first", value}, flags
	case *t.Nth == -1:
		return []string{"find", "last", value}, flags
	default:
		return []string{"find", "nth", strconv.Itoa(*t.Nth), value}, flags
	}
}

var refPattern = lazy.Regexp(`^@e\d+$`)

func (p *parser) selector() Target { return p.selectorAt(p.next("a selector")) }

func (p *parser) selectorAt(t token) Target {
	if !refPattern().MatchString(t.text) {
		return p.scoped(Target{By: ByCSS, Value: p.filledIn(t, "a selector", selectorText)})
	}
	if !p.acceptRefs {
		p.fail(t, "a ref such as %s lasts only as long as one snapshot; use a CSS selector, or find role ROLE --name NAME", clip(t.text, 20))
	}
	p.refuseFlag("--in", "does not apply to a ref")
	p.refuseFlag("--has-text", "does not apply to a ref")
	p.refs = append(p.refs, t)
	ref := strings.TrimPrefix(t.text, "@")
	if target, ok := p.stable[ref]; ok {
		target.Exact = target.Exact || target.By == ByTestID
		return target
	}
	return Target{By: ByRef, Value: ref}
}

// scoped reads --in and --has-text, which so belong to the line's first target.
func (p *parser) scoped(target Target) Target {
	if t, ok := p.option("--in"); ok {
		if refPattern().MatchString(t.text) {
			p.fail(t, "--in takes a CSS selector, not a ref")
		}
		target.In = p.filledIn(t, "a selector", selectorText)
	}
	if t, ok := p.option("--has-text"); ok {
		target.HasText = p.filledIn(t, "a text", plainText)
	}
	return target
}

// within reads the -s flag.
func (p *parser) within() *Target {
	if t, ok := p.option("--selector"); ok {
		return new(p.selectorAt(t))
	}
	return nil
}

// target reads a selector, or a find form without an action.
func (p *parser) target() Target {
	if !p.nextIs("find") {
		return p.selector()
	}
	p.next("find")
	return p.locator()
}

// locator reads what follows the word find, up to the action.
func (p *parser) locator() Target {
	by := choice(p, p.next("a locator such as role or text"), "locator",
		ByRole, ByText, ByLabel, ByPlaceholder, ByAlt, ByTitle, ByTestID, "first", "last", "nth")
	nth, positional := map[By]int{"first": 0, "last": -1, "nth": 0}[by]
	if by == "nth" {
		nth = p.integer(p.next("an index"), "the index", -maxInteger, maxInteger)
	}
	if positional {
		target := p.selector()
		target.Nth = &nth
		p.refuseFlag("--exact", "does not apply to find "+string(by))
		p.refuseFlag("--name", "works only with find role")
		return target
	}
	what := "the " + string(by) + " to find"
	target := Target{By: by, Value: p.filledIn(p.next(what), what, plainText), Exact: p.has("--exact") || by == ByTestID}
	if by != ByRole {
		p.refuseFlag("--name", "works only with find role")
	} else if t, ok := p.option("--name"); ok {
		target.Name = p.filledIn(t, "a name", plainText)
	}
	return p.scoped(target)
}
