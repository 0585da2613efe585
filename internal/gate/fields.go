package gate

import (
	"bytes"
	"context"
	"encoding/json"
	"iter"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"
)

const maxFieldNames = 100

// FieldNames returns the names of the fields in the first MiB of a form, multipart or JSON body, in order and without
// repeats, as far as they have arrived when ctx ends. The body is still sent whole. The names are page text. Only a hook
// may call it, before it returns.
func (r *Request) FieldNames(ctx context.Context) []string {
	body := r.body.peekUntil(ctx, maxBodyBytes)
	var found iter.Seq[string]
	switch kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind {
	case "application/x-www-form-urlencoded":
		// A secret that the page did not escape would be split like fields.
		found = formNames([]byte(r.secrets.Redact(string(body))))
	case "multipart/form-data":
		found = multipartNames(body, params["boundary"])
	default:
		// Beacons send JSON as text/plain.
		found = jsonNames(body)
	}
	var names []string
	for name := range found {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
		if len(names) == maxFieldNames {
			break
		}
	}
	return names
}

func formNames(body []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		for field := range strings.SplitSeq(string(body), "&") {
			// Without an equals sign it could as well be a value, which is not to be shown.
			if name, _, isPair := strings.Cut(field, "="); isPair && !yield(unescapeQuery(name)) {
				return
			}
		}
	}
}

func multipartNames(body []byte, boundary string) iter.Seq[string] {
	return func(yield func(string) bool) {
		parts := multipart.NewReader(bytes.NewReader(body), boundary)
		for {
			if part, err := parts.NextRawPart(); err != nil || !yield(part.FormName()) {
				return
			}
		}
	}
}

func jsonNames(body []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		decoder := json.NewDecoder(bytes.NewReader(body))
		if open, _ := decoder.Token(); open != json.Delim('{') {
			return
		}
		for {
			key, _ := decoder.Token()
			if name, ok := key.(string); !ok || !yield(name) || decoder.Decode(&json.RawMessage{}) != nil {
				return
			}
		}
	}
}

func unescapeQuery(text string) string {
	if decoded, err := url.QueryUnescape(text); err == nil {
		return decoded
	}
	return text
}
