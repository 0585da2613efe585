package chromium

import (
	"time"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/chromium/internal/devtools"
)

// inputState is where a tab's mouse is, and what is held down.
type inputState struct {
	x, y      float64
	buttons   int
	modifiers int
}

type action struct {
	Type     string
	X, Y     float64
	Button   int
	Value    string
	Duration int
}

// performActions takes its sources one after another, as jr sends them.
func (f *frame) performActions(params struct {
	Actions []struct{ Actions []action }
},
) (any, error) {
	for _, source := range params.Actions {
		if err := f.tab().perform(source.Actions); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (f *frame) perform(actions []action) error {
	var sent []*devtools.Call
	// clicks counts the presses in one place. Those of separate commands are never a double click.
	var clicks int
	for i, a := range actions {
		switch a.Type {
		case "pointerMove":
			f.input.x, f.input.y, clicks = a.X, a.Y, 0
			sent = append(sent, f.sendMouse("mouseMoved", f.input.heldButton(), 0))
		case "pointerDown":
			f.input.buttons |= buttonOf(a).mask
			clicks++
			sent = append(sent, f.sendMouse("mousePressed", buttonOf(a).name, clicks))
		case "pointerUp":
			f.input.buttons &^= buttonOf(a).mask
			sent = append(sent, f.sendMouse("mouseReleased", buttonOf(a).name, max(1, clicks)))
		case "keyDown", "keyUp":
			sent = append(sent, f.send("Input.dispatchKeyEvent", f.input.keyEvent(a.Type == "keyDown", a.Value)))
		case "pause":
			f.mu.Unlock()
			time.Sleep(time.Duration(a.Duration) * time.Millisecond)
			f.mu.Lock()
		default:
			return &bidi.Error{Code: bidi.CodeUnsupported, Message: "the Chromium adapter has no action " + a.Type}
		}
		if i+1 < len(actions) && isOneClick(a, actions[i+1]) {
			continue
		}
		for _, call := range sent {
			if err := f.wait(call, nil); err != nil {
				return withCode(bidi.CodeUnknownError, err)
			}
		}
		sent = nil
	}
	return nil
}

// isOneClick says that the next action may be sent before the page has taken this one. A move by itself waits
// for the next frame, and a press hurries it on. Moves sent together would be merged, and keys need their gaps.
func isOneClick(this, next action) bool {
	return this.Type == "pointerMove" && next.Type == "pointerDown" || this.Type == "pointerDown" && next.Type == "pointerUp"
}

type button struct {
	name string
	mask int
}

// buttons are in WebDriver's order.
var buttons = []button{{"left", 1}, {"middle", 4}, {"right", 2}, {"back", 8}, {"forward", 16}}

func buttonOf(a action) button { return buttons[min(max(a.Button, 0), len(buttons)-1)] }

func (s inputState) heldButton() string {
	for _, b := range buttons {
		if s.buttons&b.mask != 0 {
			return b.name
		}
	}
	return "none"
}

func (f *frame) sendMouse(kind, button string, clicks int) *devtools.Call {
	event := object{
		"type": kind, "x": f.input.x, "y": f.input.y, "button": button, "buttons": f.input.buttons,
		"clickCount": clicks, "modifiers": f.input.modifiers,
	}
	if f.input.buttons != 0 {
		// This is the pressure of a real mouse.
		event["force"] = 0.5
	}
	return f.send("Input.dispatchMouseEvent", event)
}
