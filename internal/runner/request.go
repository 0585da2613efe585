package runner

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/tokens"
	"github.com/jr-runner/jr/journeyfmt"
)

const (
	shownBody   = 4000
	shownHeader = 300
	// A body that was cut may end in half a secret. From this size on, that lies far past what is shown.
	safelyCutBody = 512 << 10
)

// showRequest prints the response first, since it says most about what went wrong.
func showRequest(ctx context.Context, s *Session, c journeyfmt.LatestRequest) (output, error) {
	wanted, err := urlMatcher(c.URL)
	if err == nil {
		err = awaitRequests(ctx, s)
	}
	if err != nil {
		return output{}, err
	}
	for _, e := range slices.Backward(s.guard.RequestsAfter(s.requestsFrom)) {
		if wanted(e.URL) && passes(c.Filter, e) {
			return output{text: s.describeRequest(e)}, nil
		}
	}
	return output{}, fmt.Errorf("no request matches %s; network requests lists them", quote(s, c.URL))
}

func (s *Session) describeRequest(e gate.Entry) string {
	response, whole := e.ResponseText()
	var out strings.Builder
	out.WriteString(tokens.MaskRequest(s.clean(requestLine(e))))
	for _, section := range [][2]string{
		{"response body", s.bodyText(response, whole && e.Finished, e.ResponseSize, tokens.MaskResponse)},
		{"request body", s.bodyText(e.RequestBody, int64(len(e.RequestBody)) == e.RequestSize, e.RequestSize, tokens.MaskRequest)},
		{"response headers", s.headerText(e.ResponseHeader)},
		{"request headers", s.headerText(e.RequestHeader)},
	} {
		if section[1] != "" {
			out.WriteString("\n" + section[0] + ":\n" + section[1])
		}
	}
	return out.String()
}

func (s *Session) bodyText(body string, whole bool, size int64, mask func(string) string) string {
	switch {
	case size == 0:
		return ""
	case !whole && len(body) < safelyCutBody:
		return fmt.Sprintf("(%d bytes, not kept whole)", size)
	case whole && !utf8.ValidString(body) || strings.ContainsRune(body, 0):
		return fmt.Sprintf("(%d bytes, not text)", size)
	}
	text, _ := report.Truncate(strings.TrimSpace(mask(s.clean(body))), shownBody)
	return text
}

// isPlumbing picks the headers that are the browser's own, or that are about the transfer of a body that is shown decoded.
func isPlumbing(header string) bool {
	return strings.HasPrefix(header, "Sec-") || slices.Contains([]string{"Accept-Encoding", "Connection", "Content-Length", "Keep-Alive"}, header)
}

// headerText masks the operator's headers too.
func (s *Session) headerText(header http.Header) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(header)) {
		isIt := func(other string) bool { return strings.EqualFold(name, other) }
		for _, value := range header[name] {
			if tokens.IsCredentialHeader(name) || slices.ContainsFunc(slices.Collect(maps.Keys(s.setup.HeaderValues)), isIt) {
				value = tokens.Masked
			}
			if value, _ = report.Truncate(tokens.MaskRequest(s.clean(value)), shownHeader); !isPlumbing(name) {
				lines = append(lines, strings.ToLower(name)+": "+value)
			}
		}
	}
	return strings.Join(lines, "\n")
}
