package journeyfmt

import (
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
)

// MatchScreenshot holds if the viewport, the Full page or one element looks like the engine's baseline of that name.
type MatchScreenshot struct {
	// Name has only ASCII letters, digits, "-" and "_".
	Name string `json:"name"`
	// Within is nil for the page.
	Within *Target `json:"within,omitempty"`
	Full   bool    `json:"full,omitempty"`
	// Masks are painted over, each with all its matches.
	Masks []Target `json:"masks,omitempty"`
	// TolerancePixels and TolerancePercent say how much may differ. At most one is set.
	TolerancePixels  int     `json:"tolerancePixels,omitempty"`
	TolerancePercent float64 `json:"tolerancePercent,omitempty"`
}

func (MatchScreenshot) matcherKind() string { return "screenshot" }

const (
	screenshotUsage = "NAME [-s SEL] [--full] [--mask SEL]… [--tolerance PIXELS|PERCENT%]"
	screenshotFlags = "--selector= --full --mask* --tolerance="
)

var baselineName = lazy.Regexp(`^[A-Za-z0-9_][A-Za-z0-9_-]{0,99}$`)

func parseMatchScreenshot(p *parser) Matcher {
	t := p.next("a name for the picture")
	m := MatchScreenshot{Name: p.literal(t), Within: p.within()}
	if !baselineName().MatchString(m.Name) {
		p.fail(t, `a picture's name has up to 100 letters, digits, "-" and "_", and %s does not; write one such as cart-empty`, quoted(t.text))
	}
	if m.Within != nil {
		p.refuseFlag("--full", "cannot be combined with -s")
	}
	m.Full = p.has("--full")
	for t, ok := p.option("--mask"); ok; t, ok = p.option("--mask") {
		m.Masks = append(m.Masks, Target{By: ByCSS, Value: p.filledIn(t, "a selector", selectorText)})
	}
	if t, ok := p.option("--tolerance"); ok {
		if number, percent := strings.CutSuffix(t.text, "%"); percent {
			t.text = number
			m.TolerancePercent = p.decimal(t, "the tolerance in percent", 0, 99)
		} else {
			m.TolerancePixels = p.integer(t, "the tolerance in pixels", 0, maxInteger)
		}
	}
	return m
}
