package gate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"
)

const maxFields = 100

// A Field is one of a request's body. It is page text.
type Field struct{ Name, Value string }

// A Form is what can be told of a request's body.
type Form struct {
	// Type is the media type.
	Type string
	// Fields are in order, each with its first value.
	Fields []Field
	// Complete says that the body has no other field.
	Complete bool
}

// Form reads the first MiB of a form, multipart or JSON body, as far as it has arrived when ctx ends. The body is still
// sent whole. Only a hook may call it, before it returns.
func (r *Request) Form(ctx context.Context) Form {
	body := r.body.peekUntil(ctx, maxBodyBytes)
	kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	whole := errors.Is(r.body.err, io.EOF)
	form := Form{Type: kind, Complete: whole}
	switch kind {
	case "application/x-www-form-urlencoded":
		// A secret that the page did not escape would be split like fields.
		form.readURLEncoded(r.secrets.Redact(string(body)), whole)
	case "multipart/form-data":
		form.readMultipart(body, params["boundary"])
	default:
		// Beacons send JSON as text/plain.
		form.readJSON(body)
	}
	return form
}

// cutValue stands for one that has not arrived whole, and so may end in half a secret.
const cutValue = "(not read to its end)"

func (f *Form) add(name, value string) {
	switch {
	case slices.ContainsFunc(f.Fields, func(known Field) bool { return known.Name == name }):
	case len(f.Fields) == maxFields:
		f.Complete = false
	default:
		f.Fields = append(f.Fields, Field{name, value})
	}
}

func (f *Form) readURLEncoded(body string, whole bool) {
	for body != "" {
		field, rest, ended := strings.Cut(body, "&")
		name, value, isPair := strings.Cut(field, "=")
		if !ended && !whole {
			value = cutValue
		}
		if isPair {
			f.add(unescapeQuery(name), unescapeQuery(value))
		} else if field != "" {
			// Without an equals sign it could as well be a value, whose name would have had it masked.
			f.Complete = false
		}
		body = rest
	}
}

func (f *Form) readMultipart(body []byte, boundary string) {
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := parts.NextRawPart()
		if err != nil {
			f.Complete = f.Complete && err == io.EOF // a wrapped EOF means that the body was cut
			return
		}
		switch value, err := io.ReadAll(part); {
		case err != nil:
			f.add(part.FormName(), cutValue)
		case part.FileName() != "":
			f.add(part.FormName(), fmt.Sprintf("(a file of %d bytes: %s)", len(value), part.FileName()))
		default:
			f.add(part.FormName(), string(value))
		}
	}
}

func (f *Form) readJSON(body []byte) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return
	}
	f.Complete = f.Complete && json.Valid(body)
	for {
		key, _ := decoder.Token()
		name, ok := key.(string)
		if !ok {
			return
		}
		var raw json.RawMessage
		if decoder.Decode(&raw) != nil || int(decoder.InputOffset()) == len(body) {
			f.add(name, cutValue)
			return
		}
		value := string(raw)
		// A string is shown without its quotes, and anything else as it stands.
		_ = json.Unmarshal(raw, &value)
		f.add(name, value)
	}
}

func unescapeQuery(text string) string {
	if decoded, err := url.QueryUnescape(text); err == nil {
		return decoded
	}
	return text
}
