package journeyfmt

// MatchDownload holds if a download has been saved that meets all that is given.
type MatchDownload struct {
	// Glob is matched with the file's name.
	Glob string `json:"glob"`
	// Contains is a text that the file must hold, or nil.
	Contains *Text `json:"contains,omitempty"`
	// LargerThan is the size in bytes that the file must exceed, or nil.
	LargerThan *int64 `json:"largerThan,omitempty"`
}

func (MatchDownload) matcherKind() string { return "download" }

func parseMatchDownload(p *parser) Matcher {
	m := MatchDownload{Glob: p.filledIn(p.next("a pattern for the file's name"), "a pattern for the file's name", globText)}
	// For the other matchers this flag has no value, so the text is the next argument.
	if p.has("--contains") {
		m.Contains = new(p.text(p.next("the text that the file contains")))
	}
	if t, ok := p.option("--larger-than"); ok {
		m.LargerThan = new(p.size(t))
	}
	return m
}
