package policy

// A Verdict says whether a request may be sent.
type Verdict int

// The verdicts. The zero value refuses, so a Decision that nobody filled in lets nothing through.
const (
	Refuse Verdict = iota
	Allow
	// Confirm holds the request until a person answers (W5). Without a yes it is a refusal.
	Confirm
)

// String returns "allow", "confirm" or "refuse".
func (v Verdict) String() string {
	switch v {
	case Allow:
		return "allow"
	case Confirm:
		return "confirm"
	default:
		return "refuse"
	}
}

// The codes of refusals.
const (
	CodeNavigation   = "UNSAFE_NAVIGATION"    // the page may not go there
	CodeRequest      = "UNSAFE_REQUEST"       // a subresource, frame or socket may not go there
	CodeResourceType = "UNSAFE_RESOURCE_TYPE" // an executable or installer
	CodeWrite        = "UNSAFE_WRITE"         // a write, or a WebSocket that could carry one
	CodeFile         = "UNSAFE_FILE"          // a file outside its folder
	CodeDownload     = "UNSAFE_DOWNLOAD"      // a response that a browser would save
	CodeMock         = "UNSAFE_MOCK"          // a mock that the operator has not permitted
	CodeSecret       = "UNSAFE_SECRET"        // a secret away from its hosts
)

// A Request is what a browser is about to send.
type Request struct {
	Method     string // empty means GET
	URL        string // absolute
	Navigation bool   // loads the document of a page or a popup
	Frame      bool   // loads the document of a frame
	WebSocket  bool   // implied by a ws: or wss: URL
}

// A Decision is a verdict and its reasons. Message and Suggestion can quote a URL that a page chose, so they are page
// text, to be redacted and fenced.
type Decision struct {
	Verdict    Verdict
	Rule       string // the id of the rule that decided, such as "H3"
	Code       string // empty when allowed
	Message    string
	Suggestion string // what would permit the request; empty when nothing would
	FailsStep  bool   // a refusal fails the step; otherwise it is only listed
}

// Allowed reports whether the request may be sent without asking anyone.
func (d Decision) Allowed() bool { return d.Verdict == Allow }

func allow(rule, message string) Decision {
	return Decision{Verdict: Allow, Rule: rule, Message: message}
}

// refuse fails the step for a navigation and lists anything else (H3, H4).
func (r Request) refuse(rule, message, suggestion string) Decision {
	d := Decision{Rule: rule, Code: CodeRequest, Message: message, Suggestion: suggestion, FailsStep: r.Navigation}
	if r.Navigation {
		d.Code = CodeNavigation
	}
	return d
}

func (d Decision) withCode(code string) Decision {
	d.Code = code
	return d
}
