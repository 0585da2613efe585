package journeyfmt

import "slices"

// findActions gives each action of find the command that does the same for a selector.
var findActions = [...]struct{ action, command string }{
	{"click", "click"}, {"fill", "fill"}, {"check", "check"}, {"hover", "hover"}, {"text", "get text"},
	{"dblclick", "dblclick"}, {"uncheck", "uncheck"}, {"focus", "focus"}, {"scrollintoview", "scrollintoview"},
	{"type", "type"}, {"select", "select"}, {"upload", "upload"}, {"drag", "drag"},
	{"html", "get html"}, {"value", "get value"}, {"attr", "get attr"}, {"count", "get count"}, {"box", "get box"}, {"styles", "get styles"},
}

// findAction returns the action of find that does what a command does, or "".
func findAction(command string) string {
	for _, a := range findActions {
		// A drag has two targets, and only the first could move into the find.
		if a.command == command && command != "drag" {
			return a.action
		}
	}
	return ""
}

func findActionNames() []string {
	names := make([]string, len(findActions))
	for i, a := range findActions {
		names[i] = a.action
	}
	return names
}

func parseFind(p *parser) Command {
	target := p.locator()
	action := "click"
	if p.more() {
		action = choice(p, p.next("an action"), "find action", findActionNames()...)
	}
	switch action {
	case "fill":
		return Fill{Target: target, Text: p.text(p.next("a text to fill in"))}
	case "type":
		return Type{Target: target, Text: p.text(p.next("a text to type"))}
	case "select":
		return p.selectIn(target)
	case "upload":
		return Upload{Target: target, Files: p.words("a file")}
	case "drag":
		return Drag{From: target, To: p.selectorAt(p.next("a selector to drop on"))}
	}
	if property := Property(action); slices.Contains([]Property{"text", "html", "value", "attr", "count", "box", "styles"}, property) {
		return p.get(property, target)
	}
	return p.act(Action(action), target)
}
