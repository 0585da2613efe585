package journeyfmt

// Open navigates: `open`, `goto` and `navigate`.
type Open struct {
	// URL is as written. It may be relative, and its scheme is not judged.
	URL string `json:"url"`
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

func parseOpen(p *parser) Command { return Open{URL: p.word("a URL")} }
