package journeyfmt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// agentBrowserDevices are those of ours that agent-browser knows by name.
var agentBrowserDevices = []string{"iPhone 12", "iPhone 14", "iPhone 15", "Pixel 5", "Pixel 7"}

// translate spells a step for agent-browser, whose parser wants fixed positions and fills in fewer defaults.
// A command that is not named here is left out, so a new one cannot reach agent-browser by accident.
func (b *batcher) translate(step Step) (args []string, reason string) {
	switch c := step.Command.(type) {
	case Back, Forward, Reload, Type, Select, Drag, Keyboard, WaitElement, WaitText, WaitURL, WaitLoad,
		SetViewport, SetMedia, SetGeo, SetOffline, SetHeaders, SetCredentials,
		GetTitle, GetURL, Is, Console, ClearRequests, StartHAR, ListTabs:
		return step.Args, ""
	case WaitTime:
		return []string{"wait", strconv.Itoa(int(c.Time))}, ""
	case Snapshot:
		if c.Part != (Part{}) {
			return nil, lacksIf(true, "--grep or --offset")
		}
		return step.Args, ""
	case PageErrors:
		args = slices.DeleteFunc(slices.Clone(step.Args), func(arg string) bool { return arg == "--strict" || arg == "--stack" })
		return args, cmp.Or(lacksIf(c.Strict, "--strict"), lacksIf(c.Stack, "--stack"))
	case Act:
		return located(c, c.Target, []string{string(c.Action), c.Target.Value})
	case Fill:
		return located(c, c.Target, step.Args)
	case Get:
		if c.Part != (Part{}) {
			return nil, lacksIf(true, "--grep or --offset")
		}
		return located(c, c.Target, step.Args)
	case Scroll:
		return withScope([]string{"scroll", string(c.Direction), strconv.Itoa(c.Pixels)}, c.Within), ""
	case Press:
		return pressArgs(c), ""
	case SetDevice:
		return deviceArgs(c.Device)
	case A11y:
		return withScope([]string{"a11y"}, c.Within), lacksIf(c.Strict, "--strict")
	case Requests:
		return requestsArgs(c)
	case Measure:
		if c.What == MeasurementVitals {
			return []string{"vitals"}, lacksIf(c.Budgets != nil, "--budget")
		}
	case Dialog:
		return nil, "agent-browser answers a dialog that is open, not the next one"
	case SwitchTab:
		if b.closedTab {
			return nil, "agent-browser names tabs by id, which a closed tab makes unknown"
		}
		return []string{"tab", "t" + strconv.Itoa(c.Index+1)}, ""
	case NewTab:
		return step.Args, ""
	case CloseTab:
		b.closedTab = true
		return step.Args, ""
	}
	p, _ := step.reparse(nil)
	return nil, lacksIf(true, p.name)
}

func lacksIf(used bool, what string) string {
	if !used {
		return ""
	}
	return "agent-browser has no " + what
}

// located returns a command's find form if its target needs one, and plain otherwise.
func located(c Command, target Target, plain []string) (args []string, reason string) {
	switch {
	case !target.needsFind():
		return plain, ""
	case target.Nth != nil && *target.Nth < -1:
		return nil, "agent-browser's find nth does not count from the end"
	default:
		return findArgs(c), ""
	}
}

func withScope(args []string, within *Target) []string {
	if within != nil {
		return append(args, "-s", within.Value)
	}
	return args
}

func pressArgs(c Press) []string {
	key := c.Key
	if key == " " {
		key = "Space"
	}
	return []string{"press", strings.Join(append(slices.Clone(c.Modifiers), key), "+")}
}

func deviceArgs(d Device) (args []string, reason string) {
	if slices.Contains(agentBrowserDevices, d.Name) {
		return []string{"set", "device", d.Name}, ""
	}
	return []string{"set", "viewport", strconv.Itoa(d.Width), strconv.Itoa(d.Height), formatDecimal(d.Scale)},
		lacksIf(true, d.Name) + ", so only its viewport is set"
}

func requestsArgs(c Requests) (args []string, reason string) {
	if c.Filter.Failed {
		return nil, lacksIf(true, "--failed")
	}
	status := ""
	if s := c.Filter.Status; s != (StatusRange{}) {
		status = strconv.Itoa(s.Min) + "-" + strconv.Itoa(s.Max)
	}
	args = []string{"network", "requests"}
	for _, flag := range [][]string{
		{"--filter", c.URL}, {"--type", strings.Join(c.Filter.Types, ",")}, {"--method", c.Filter.Method}, {"--status", status},
	} {
		if flag[1] != "" {
			args = append(args, flag...)
		}
	}
	return args, lacksIf(c.Strict, "--strict")
}

func screenshotArgs(c Screenshot) []string {
	args := []string{"screenshot"}
	if c.Target != nil {
		args = append(args, c.Target.Value)
	}
	args = append(args, c.Path)
	if c.Full {
		args = append(args, "--full")
	}
	return args
}
