package result

// The kinds of Event.
const (
	KindRefusal       = "refused"
	KindError         = "error"
	KindFailedRequest = "failed request"
	KindConsoleError  = "console.error"
	// KindCandidate is an element that comes near a locator which matched nothing.
	KindCandidate = "nearest"
	// KindHidden is an element that the locator would match if it were in the accessibility tree.
	KindHidden = "hidden"

	// Only traces have these.
	KindRequest  = "request"
	KindConsole  = "console"
	KindDialog   = "dialog"
	KindDecision = "allowed"

	// The host tells these of a step.
	KindURL      = "new url"
	KindStatus   = "status"
	KindTab      = "new tab"
	KindDownload = "download"
	KindInvalid  = "invalid field"
	KindState    = "state"
)

// Event is something that the page or the policy did, with its repeats.
type Event struct {
	Kind string `json:"kind" redact:"-"`
	// Line is that of the step in which it last happened. Only evidence has it.
	Line  int `json:"line,omitempty"`
	Count int `json:"count,omitempty"`
	// Status is that of a request's response.
	Status int       `json:"status,omitempty"`
	Page   PageEvent `json:"page"`
}

// PageEvent words an event.
type PageEvent struct {
	Text string `json:"text"`
	// Stack has an error's calls, the innermost first.
	Stack []string `json:"stack,omitempty"`
}

// IsProblem tells what went wrong from what merely happened.
func (e Event) IsProblem() bool {
	return e.Kind == KindRefusal || e.Kind == KindError || e.Kind == KindFailedRequest || e.Kind == KindConsoleError
}

// TraceStep is one step of a traced attempt.
type TraceStep struct {
	Line     int     `json:"line"`
	Included []Place `json:"included,omitempty"`
	Command  string  `json:"command"`
	Failed   bool    `json:"failed,omitempty"`
	// StartMS counts from the start of the first step.
	StartMS    int64    `json:"startMs"`
	DurationMS int64    `json:"durationMs"`
	Picture    *Picture `json:"picture,omitempty"`
	Events     []Event  `json:"events,omitempty"`
	// Omitted counts the events past the limit.
	Omitted int `json:"omitted,omitempty"`
	// PathDigest and OutputDigest are equal between engines that reached the same page and read the same from it.
	PathDigest   string  `json:"pathDigest,omitempty" redact:"-"`
	OutputDigest string  `json:"outputDigest,omitempty" redact:"-"`
	Page         PageURL `json:"page"`
}

// PageURL is where a step ended.
type PageURL struct {
	URL string `json:"url"`
}

// Picture is a file that shows the viewport.
type Picture struct {
	Path string `json:"path"`
	// Target is the step's element, if it has one that was found.
	Target *Box `json:"target,omitempty"`
}

// Box is a part of a picture, in its pixels.
type Box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}
