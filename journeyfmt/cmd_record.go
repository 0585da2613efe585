package journeyfmt

import (
	"path"
	"strings"
)

// Screenshot writes a PNG of the viewport, the Full page or one element.
type Screenshot struct {
	// Target is nil for the page.
	Target *Target `json:"target,omitempty"`
	// Path is as written, and ends in ".png". Keeping it inside the artifacts folder is up to the caller.
	Path string `json:"path"`
	Full bool   `json:"full,omitempty"`
	// Annotate draws the elements' refs. It comes only from [ParseArgs] and [ParseLine].
	Annotate bool `json:"annotate,omitempty"`
}

// StartHAR is `network har start`.
type StartHAR struct{}

// StopHAR is `network har stop`.
type StopHAR struct {
	// Path is as written. Keeping it inside the artifacts folder is up to the caller.
	Path string `json:"path"`
}

func (Screenshot) kind() string { return "screenshot" }
func (StartHAR) kind() string   { return "startHar" }
func (StopHAR) kind() string    { return "stopHar" }

func parseScreenshot(p *parser) Command {
	c := Screenshot{Full: p.has("--full"), Annotate: p.hostOnly("--annotate")}
	if len(p.rest) > 1 {
		c.Target = new(p.selector())
	}
	t := p.next("a path")
	if c.Path = p.literal(t); !strings.EqualFold(path.Ext(c.Path), ".png") {
		p.fail(t, "a screenshot's path must end in .png, and %s does not; write: %s", quoted(c.Path), p.usage)
	}
	return c
}

func parseStopHAR(p *parser) Command { return StopHAR{Path: p.word("a path")} }
