package gate

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jr-runner/jr/internal/tokens"
	"github.com/jr-runner/jr/policy"
)

var credentialHeaders = []string{"Authorization", "Proxy-Authorization", "Cookie", "Set-Cookie"}

// HAR turns entries into an archive without credentials, cookie values or response bodies (F5). The caller redacts
// secrets from its strings, and sets the creator's version. Only URLs and cookies are redacted here, since splitting
// them could cut a secret into pieces that redaction would not know.
func HAR(entries []Entry, secrets *policy.Secrets) *HARFile {
	archive := &HARFile{HARLog{Version: "1.2", Creator: HARCreator{Name: "jr"}, Entries: []HAREntry{}}}
	for _, e := range entries {
		e.URL = secrets.Redact(e.URL)
		e.RequestHeader, e.ResponseHeader = redactValues(e.RequestHeader, "Cookie", secrets), redactValues(e.ResponseHeader, "Set-Cookie", secrets)
		waited := max(e.Waited, e.Held)
		total := max(e.Duration, waited)
		archive.Log.Entries = append(archive.Log.Entries, HAREntry{
			StartedDateTime: e.Started.UTC().Format("2006-01-02T15:04:05.000Z"),
			Time:            milliseconds(total),
			Request:         harRequest(e),
			Response:        harResponse(e),
			Timings:         HARTimings{Blocked: milliseconds(e.Held), Wait: milliseconds(waited - e.Held), Receive: milliseconds(total - waited)},
			ResourceType:    strings.ToLower(e.Type),
			Mocked:          e.Mocked,
			Refused:         e.Refused,
		})
	}
	return archive
}

func redactValues(header http.Header, name string, secrets *policy.Secrets) http.Header {
	header = header.Clone()
	for i, value := range header[name] {
		header[name][i] = secrets.Redact(value)
	}
	return header
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func harRequest(e Entry) HARRequest {
	var cookies []string
	for _, line := range e.RequestHeader.Values("Cookie") {
		cookies = append(cookies, strings.Split(line, ";")...)
	}
	return HARRequest{
		Method: e.Method, URL: e.URL, HTTPVersion: cmp.Or(e.Protocol, "HTTP/1.1"),
		Cookies: harCookies(cookies), Headers: harHeaders(e.RequestHeader), QueryString: harQuery(e.URL),
		PostData: harPostData(e), HeadersSize: -1, BodySize: e.RequestSize,
	}
}

func harPostData(e Entry) *HARPostData {
	if e.RequestSize == 0 {
		return nil
	}
	data := &HARPostData{MimeType: e.RequestHeader.Get("Content-Type")}
	switch {
	case int64(len(e.RequestBody)) < e.RequestSize:
		// The cut could fall inside a secret, whose first half redaction would not know.
		data.Comment = "left out: the body was not kept whole"
	case !utf8.ValidString(e.RequestBody):
		data.Comment = "left out: the body is not text"
	default:
		data.Text = e.RequestBody
	}
	return data
}

func harResponse(e Entry) HARResponse {
	header := e.ResponseHeader
	return HARResponse{
		Status: e.Status, StatusText: e.StatusText, HTTPVersion: e.Protocol,
		Cookies: harCookies(header.Values("Set-Cookie")), Headers: harHeaders(header),
		Content:     harContent(e),
		RedirectURL: header.Get("Location"), HeadersSize: -1, BodySize: e.ResponseSize, Error: e.Error,
	}
}

func harContent(e Entry) HARContent {
	content := HARContent{Size: e.ContentSize, MimeType: cmp.Or(e.ResponseHeader.Get("Content-Type"), "x-unknown")}
	if e.ContentSize < 0 || !e.Finished {
		content.Size, content.Comment = e.ResponseSize, "the size is as transferred: the body could not be decoded, or had not ended"
	}
	content.Compression = content.Size - e.ResponseSize
	return content
}

func harHeaders(header http.Header) []HARPair {
	pairs := []HARPair{}
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			if slices.Contains(credentialHeaders, name) {
				value = tokens.Masked
			}
			pairs = append(pairs, HARPair{strings.ToLower(name), value})
		}
	}
	return pairs
}

func harCookies(cookies []string) []HARPair {
	pairs := []HARPair{}
	for _, cookie := range cookies {
		pair, _, _ := strings.Cut(cookie, ";")
		name, _, named := strings.Cut(pair, "=")
		if !named {
			name = "" // what stands there is the value
		}
		pairs = append(pairs, HARPair{strings.TrimSpace(name), tokens.Masked})
	}
	return pairs
}

func harQuery(url string) []HARPair {
	pairs := []HARPair{}
	_, query, _ := strings.Cut(url, "?")
	for field := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(field, "="); field != "" {
			pairs = append(pairs, HARPair{unescapeQuery(name), unescapeQuery(value)})
		}
	}
	return pairs
}
