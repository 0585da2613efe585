package journeyfmt

import (
	"encoding/json"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
)

// Text is a literal or a `$env:NAME` reference. Quotes make no difference, so no literal starts with "$env:".
type Text struct {
	Literal string
	// Env is the variable's name, or "" for a literal.
	Env string
	// Captured says that some of the literal came from a page. It may hold a secret, or even begin with "$env:".
	Captured bool
}

// IsReference reports whether the text is to be read from a variable.
func (t Text) IsReference() bool { return t.Env != "" }

// String returns the literal, or the reference as it is written.
func (t Text) String() string {
	if t.IsReference() {
		return referencePrefix + t.Env
	}
	return t.Literal
}

// MarshalJSON writes a literal as a string and a reference as {"env": NAME}.
func (t Text) MarshalJSON() ([]byte, error) {
	if t.IsReference() {
		return json.Marshal(map[string]string{"env": t.Env})
	}
	return json.Marshal(t.Literal)
}

const referencePrefix = "$env:"

var referencePattern = lazy.Regexp(`^\$env:[A-Za-z_][A-Za-z0-9_]*$`)

func looksLikeReference(arg string) bool { return strings.HasPrefix(arg, referencePrefix) }

func misplacedReference(t token) *problem {
	return problemAt(t, "a $env: reference cannot stand here; it works as the text of fill, type, select and keyboard, "+
		"as an expected value or body filter, and in set credentials")
}

func (p *parser) text(t token) Text { return p.textIn(t, typedText) }

func (p *parser) textIn(t token, kind place) Text {
	if looksLikeReference(t.text) {
		return p.reference(t)
	}
	return p.expand(t, kind)
}

func (p *parser) reference(t token) Text {
	if !referencePattern().MatchString(t.text) {
		p.fail(t, "a reference is a whole argument, $env:NAME, where NAME has letters, digits and _ and starts with no digit")
	}
	return Text{Env: strings.TrimPrefix(t.text, referencePrefix)}
}
