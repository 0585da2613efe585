package journeyfmt

// WaitElement is `wait SEL`: it waits until the element is visible.
type WaitElement struct {
	Target Target `json:"target"`
}

// WaitTime is `wait MS`.
type WaitTime struct {
	Time Millis `json:"ms"`
}

// WaitText is `wait --text`: it waits until the page shows the text.
type WaitText struct {
	Text string `json:"text"`
}

// WaitURL is `wait --url`: it waits until the page's URL matches.
type WaitURL struct {
	Glob string `json:"glob"`
}

// LoadState is a stage in the loading of a page.
type LoadState string

// The stages that can be waited for.
const (
	LoadStateLoad             LoadState = "load"
	LoadStateDOMContentLoaded LoadState = "domcontentloaded"
	LoadStateNetworkIdle      LoadState = "networkidle"
)

// WaitLoad is `wait --load`.
type WaitLoad struct {
	State LoadState `json:"state"`
}

func (WaitElement) kind() string { return "waitElement" }
func (WaitTime) kind() string    { return "waitTime" }
func (WaitText) kind() string    { return "waitText" }
func (WaitURL) kind() string     { return "waitUrl" }
func (WaitLoad) kind() string    { return "waitLoad" }

func parseWait(p *parser) Command {
	if t, ok := p.option("--text"); ok {
		return WaitText{Text: p.filledIn(t, "a text", plainText)}
	}
	if t, ok := p.option("--url"); ok {
		return WaitURL{Glob: p.filledIn(t, "a URL pattern", globText)}
	}
	if t, ok := p.option("--load"); ok {
		return WaitLoad{State: choice(p, t, "load state", LoadStateLoad, LoadStateDOMContentLoaded, LoadStateNetworkIdle)}
	}
	t := p.next("something to wait for")
	if startsLikeNumber(t.text) {
		return WaitTime{Time: p.millis(t, "the time", 0)}
	}
	return WaitElement{Target: p.selectorAt(t)}
}
