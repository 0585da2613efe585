package journeyfmt

import (
	"strconv"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
)

// RequestFilter narrows `network requests` and `expect request`. Its zero value lets every request through.
type RequestFilter struct {
	// Types are alternatives, in lower case: document, stylesheet, image, media, font, script, texttrack, xhr, fetch,
	// prefetch, eventsource, websocket, manifest, signedexchange, ping, cspviolationreport, preflight or other.
	Types []string `json:"types,omitempty"`
	// Method is in upper case.
	Method string      `json:"method,omitempty"`
	Status StatusRange `json:"status,omitzero"`
	// Failed keeps only the requests with a 4xx or 5xx answer, or none.
	Failed bool `json:"failed,omitempty"`
}

// StatusRange is a status filter such as 200, 2xx or 400-499. Both ends are included.
type StatusRange struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// Matches reports whether status is in the range. The zero range matches every status, 0 for no answer included.
func (r StatusRange) Matches(status int) bool {
	return r == StatusRange{} || r.Min <= status && status <= r.Max
}

var (
	resourceTypes = []string{
		"document", "stylesheet", "image", "media", "font", "script", "texttrack", "xhr", "fetch", "prefetch",
		"eventsource", "websocket", "manifest", "signedexchange", "ping", "cspviolationreport", "preflight", "other",
	}
	methodPattern = lazy.Regexp(`^[A-Za-z][A-Za-z-]*$`)
	statusPattern = lazy.Regexp(`^([1-5]xx|[1-5]\d\d(-[1-5]\d\d)?)$`)
)

func (p *parser) requestFilter() RequestFilter {
	f := RequestFilter{Failed: p.has("--failed")}
	if t, ok := p.option("--type"); ok {
		for _, name := range p.list(t, "types") {
			if p.problem == nil {
				f.Types = append(f.Types, choice(p, token{strings.ToLower(name), t.start, t.end}, "resource type", resourceTypes...))
			}
		}
	}
	f.Method = p.method()
	if t, ok := p.option("--status"); ok {
		f.Status = p.statusRange(t)
	}
	return f
}

// method reads --method, in upper case.
func (p *parser) method() string {
	t, ok := p.option("--method")
	if !ok {
		return ""
	}
	method := p.literal(t)
	if !methodPattern().MatchString(method) {
		p.fail(t, "%s is not a method; write one such as GET or POST", quoted(t.text))
	}
	return strings.ToUpper(method)
}

func (p *parser) statusRange(t token) StatusRange {
	text := strings.ToLower(p.literal(t))
	low, high, isRange := strings.Cut(text, "-")
	if !isRange {
		low, high = strings.ReplaceAll(text, "x", "0"), strings.ReplaceAll(text, "x", "9")
	}
	from, errFrom := strconv.Atoi(low)
	to, errTo := strconv.Atoi(high)
	if !statusPattern().MatchString(text) || errFrom != nil || errTo != nil || from > to {
		p.fail(t, "%s is not a status from 100 to 599; write one such as 200, 2xx or 400-499", quoted(t.text))
	}
	return StatusRange{Min: from, Max: to}
}
