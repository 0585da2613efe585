package journeyfmt

import (
	"slices"
	"strings"
	"unicode"

	"github.com/jr-runner/jr/internal/lazy"
)

// Press presses one key, with modifiers held: `press` and `key`. All names are W3C KeyboardEvent.key values.
type Press struct {
	// Modifiers are among Alt, Control, Meta and Shift, in the order written.
	Modifiers []string `json:"modifiers,omitempty"`
	// Key is one of [KeyNames], or a single character as written. The space bar is " ".
	Key string `json:"key"`
}

func (Press) kind() string { return "press" }

// KeyNames lists every value of [Press.Key] that is not a single character.
func KeyNames() []string { return slices.Clone(keyNames) }

var (
	modifierNames = []string{"Alt", "Control", "Meta", "Shift"}
	// keyNames are the keys that WebDriver has a code point for, so that every engine can press them.
	keyNames = append([]string{
		"Enter", "Tab", "Escape", "Backspace", "Delete", "Insert", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight",
		"Home", "End", "PageUp", "PageDown", "Pause", "Cancel", "Clear", "Help",
		"F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
	}, modifierNames...)
	keyAliases = map[string]string{
		"space": " ", "return": "Enter", "esc": "Escape", "del": "Delete",
		"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
		"ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt",
	}
	keyCode = lazy.Regexp(`^(key[a-z]|digit\d)$`)
)

func parsePress(p *parser) Command {
	t := p.next("a key")
	var c Press
	rest := p.filled(t, "a key")
	for {
		// A "+" with nothing before it is the key itself, as in Control++.
		name, after, ok := strings.Cut(rest, "+")
		if !ok || name == "" {
			break
		}
		switch modifier := canonicalKey(name); {
		case !slices.Contains(modifierNames, modifier):
			p.fail(t, "%s", unknown("modifier", name, modifierNames))
			return c
		case slices.Contains(c.Modifiers, modifier):
			p.fail(t, "%s is held twice; keep one", modifier)
			return c
		default:
			c.Modifiers, rest = append(c.Modifiers, modifier), after
		}
	}
	if rest == "" {
		p.fail(t, `a key must follow the "+", as in Control+a`)
	}
	if c.Key = canonicalKey(rest); c.Key == "" {
		hint := "press takes one character or a name such as Enter, Tab or ArrowDown, and keyboard type takes text"
		if near := closest(rest, append(KeyNames(), "Space")); near != "" {
			hint = "did you mean " + quoted(near) + "?"
		}
		p.fail(t, "unknown key %s; %s", quoted(rest), hint)
	}
	return c
}

// canonicalKey returns the KeyboardEvent.key value for a name in any case, or "".
func canonicalKey(name string) string {
	if runes := []rune(name); len(runes) == 1 && unicode.IsGraphic(runes[0]) {
		return name
	}
	if i := slices.IndexFunc(keyNames, func(k string) bool { return strings.EqualFold(k, name) }); i >= 0 {
		return keyNames[i]
	}
	name = strings.ToLower(name)
	if keyCode().MatchString(name) {
		return name[len(name)-1:]
	}
	return keyAliases[name]
}
