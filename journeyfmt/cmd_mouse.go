package journeyfmt

import (
	"slices"
	"strings"
)

// Mouse is an [Act] that clicks or hovers with --button, --modifiers or --at.
type Mouse struct {
	// Action stands in JSON as the command's type.
	Action Action `json:"-"`
	Target Target `json:"target"`
	// Button is "left", "middle" or "right".
	Button string `json:"button"`
	// Modifiers are as in [Press].
	Modifiers []string `json:"modifiers,omitempty"`
	// At is nil to leave the spot to jr.
	At *Offset `json:"at,omitempty"`
}

// Offset is a distance in CSS pixels from the top left corner of an element's border.
type Offset struct {
	X int `json:"x"`
	Y int `json:"y"`
}

func (c Mouse) kind() string { return string(c.Action) }

// act reads the flags of an action that needs only an element.
func (p *parser) act(action Action, target Target) Command {
	flags := len(p.flags)
	c := Mouse{Action: action, Target: target, Button: "left"}
	if action == ActionClick || action == ActionDoubleClick {
		if t, ok := p.option("--button"); ok {
			c.Button = choice(p, t, "button", "left", "middle", "right")
		}
	}
	if action == ActionClick || action == ActionDoubleClick || action == ActionHover {
		c.Modifiers, c.At = p.modifiers(), p.offset()
	}
	if len(p.flags) == flags {
		return Act{Action: action, Target: target}
	}
	return c
}

func (p *parser) modifiers() (held []string) {
	t, ok := p.option("--modifiers")
	if !ok {
		return nil
	}
	for name := range strings.SplitSeq(strings.ReplaceAll(p.literal(t), "+", ","), ",") {
		switch modifier := canonicalKey(strings.TrimSpace(name)); {
		case !slices.Contains(modifierNames, modifier):
			p.fail(t, "%s", unknown("modifier", name, modifierNames))
			return nil
		case slices.Contains(held, modifier):
			p.fail(t, "%s is held twice; keep one", modifier)
			return nil
		default:
			held = append(held, modifier)
		}
	}
	return held
}

func (p *parser) offset() *Offset {
	t, ok := p.option("--at")
	if !ok {
		return nil
	}
	x, y, ok := strings.Cut(p.literal(t), ",")
	if !ok {
		p.fail(t, "--at takes X,Y in pixels from the element's top left corner, such as 10,20")
	}
	return &Offset{p.integer(token{x, t.start, t.end}, "X", 0, maxInteger), p.integer(token{strings.TrimSpace(y), t.start, t.end}, "Y", 0, maxInteger)}
}
