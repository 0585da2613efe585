package gate

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/net/http2/hpack"
)

const (
	// maxHeadBytes bounds a request's URL, and apart from that its headers.
	maxHeadBytes = 1 << 20
	// maxStandInBytes has room for both, with the URL escaped.
	maxStandInBytes = 8 * maxHeadBytes
)

// standInHeader carries what a stand-in stands for. No page can guess its name.
var standInHeader = "jr-" + strings.ToLower(rand.Text())

// A head is a request up to its body, as the browser sent it.
//
// Browsers send requests that net/http turns away before any handler sees them, such as one for /50%off. Those would
// be neither judged nor listed, so each is replaced by a stand-in that net/http takes, and the handler restores it.
type head struct {
	method, target, host string
	fields               []hpack.HeaderField
	size                 int
	// fault says why the request cannot be sent on, whatever the policy makes of it.
	fault string
}

func (h *head) setTarget(target string) {
	switch h.target = target; {
	case len(target) > maxHeadBytes:
		// Only the origin is kept, since a cut could leave half a secret.
		origin, _ := splitTarget(target)
		h.target, h.fault = origin[:min(len(origin), maxHeadBytes)]+"/", "its URL is longer than 1 MiB"
	case strings.ContainsFunc(target, func(r rune) bool { return r <= ' ' || r == 0x7f }):
		h.fault = "its URL has a space or a control character"
	}
}

func (h *head) addField(name, value string) {
	field := hpack.HeaderField{Name: name, Value: value}
	switch size := h.size + int(field.Size()); {
	case size > maxHeadBytes:
		h.fault = "its headers are larger than 1 MiB"
	case strings.EqualFold(name, "Host") || name == ":authority":
		h.host = value
	case !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value):
		h.fault = "one of its headers has a character that HTTP does not allow"
	default:
		h.fields, h.size = append(h.fields, field), size
	}
}

func (h *head) needsStandIn() bool {
	uri := h.target
	if h.method == http.MethodConnect {
		uri = "http://" + uri
	}
	_, err := url.ParseRequestURI(uri)
	return err != nil || h.fault != "" || !httpguts.ValidHostHeader(h.host)
}

func (h head) standIn() head {
	original := url.Values{"target": {h.target}, "host": {h.host}, "fault": {h.fault}}
	h.fields = append(h.fields, hpack.HeaderField{Name: standInHeader, Value: original.Encode()})
	h.target, h.host = "/", "invalid"
	return h
}

// restore turns a stand-in back into the request that the browser sent, and returns its fault.
func restore(r *http.Request) (fault string) {
	original, _ := url.ParseQuery(r.Header.Get(standInHeader))
	if len(original) == 0 {
		return ""
	}
	r.Header.Del(standInHeader)
	r.RequestURI, r.Host = original.Get("target"), original.Get("host")
	origin, resource := splitTarget(r.RequestURI)
	if r.Method == http.MethodConnect {
		r.Host = r.RequestURI
	} else if origin != "" {
		r.URL.Scheme, r.Host, _ = strings.Cut(origin, "://")
	}
	path, query, _ := strings.Cut(resource, "?")
	r.URL.Path, r.URL.RawQuery = unescapePath(path), query
	return original.Get("fault")
}
