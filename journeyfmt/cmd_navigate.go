package journeyfmt

// Open navigates: `open`, `goto` and `navigate`.
type Open struct {
	// URL is as written. It may be relative, and its scheme is not judged.
	URL string `json:"url"`
	// Captured says that some of the URL came from a page, and Link that this may have chosen its host.
	Captured bool `json:"-"`
	Link     bool `json:"-"`
}

// Back goes one page back in the history.
type Back struct{}

// Forward goes one page forward in the history.
type Forward struct{}

// Reload loads the page again.
type Reload struct{}

func (Open) kind() string    { return "open" }
func (Back) kind() string    { return "back" }
func (Forward) kind() string { return "forward" }
func (Reload) kind() string  { return "reload" }

func parseOpen(p *parser) Command {
	t := p.next("a URL")
	c := Open{URL: p.filledIn(t, "a URL", urlText), Captured: p.expand(t, urlText).Captured}
	c.Link = c.Captured && !namesItsHost(p.valueOf(t, 0, false))
	return c
}
