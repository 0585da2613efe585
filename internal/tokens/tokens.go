// Package tokens masks the values that usually hold credentials, by the names of their fields. It is a courtesy for
// what a site issues: a secret that jr knows is redacted wherever it stands.
package tokens

import (
	"regexp"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
)

// Masked stands in the place of a value.
const Masked = "[redacted]"

const (
	words = `(?:token|secret|passw(?:or)?d|passphrase|pwd|csrf|xsrf|jwt|api[_-]?key|access[_-]?key|private[_-]?key|` +
		`authorization|credential|session[_-]?(?:id|key)|sessid|signature|assertion|code[_-]?verifier|samlresponse)`
	// name is one that holds one of the words, or is one of those that are too common to count as a part.
	name = `(?:[\w.%\[\]-]*` + words + `[\w.%\[\]-]*|auth|session|sid|sig|otp|pass|pin|cvc|cvv)`
)

var (
	wholeName = lazy.Regexp(`(?i)^` + name + `$`)
	// In each of these, the first group is kept and the second is the value.
	jsonField      = lazy.Regexp(`(?i)("` + name + `"\s*:\s*")((?:[^"\\]|\\.)+)`)
	formField      = lazy.Regexp(`(?i)((?:^|[?&#;])` + name + `=)([^&\s"'<>]+)`)
	multipartField = lazy.Regexp(`(?i)(; name="` + name + `"\r\n(?:[^\r\n]+\r\n)*\r\n)([^\r\n]+)`)
	htmlValue      = lazy.Regexp(`(?i)(\s(?:value|content)=["']?)([^"'\s>]+)`)

	htmlField = lazy.Regexp(`(?i)<(?:input|meta)\b[^<>]*\sname=["']?` + name + `["'\s>][^<>]*`)
	scheme    = lazy.Regexp(`(?i)^(bearer|basic|token) \S+$`)
)

// IsName reports whether a field of that name usually holds a credential.
func IsName(field string) bool { return wholeName().MatchString(field) }

// IsCredentialHeader is IsName for a header.
func IsCredentialHeader(header string) bool {
	lower := strings.ToLower(header)
	return lower == "cookie" || lower == "set-cookie" || strings.HasSuffix(lower, "-auth") ||
		IsName(header) && !strings.HasPrefix(lower, "access-control-")
}

// MaskRequest masks the fields of a URL, or of a body in JSON, form, multipart or HTML.
func MaskRequest(text string) string { return mask(text, func(string) bool { return false }) }

// MaskResponse is MaskRequest that leaves a sentence, since {"password": "is too short"} is an explanation.
func MaskResponse(text string) string {
	return mask(text, func(value string) bool { return strings.Contains(value, " ") && !scheme().MatchString(value) })
}

func mask(text string, spared func(value string) bool) string {
	replace := func(field *regexp.Regexp, text string) string {
		return field.ReplaceAllStringFunc(text, func(match string) string {
			if parts := field.FindStringSubmatch(match); !spared(parts[2]) && !isReference(parts[2]) {
				return parts[1] + Masked
			}
			return match
		})
	}
	for _, field := range []*regexp.Regexp{jsonField(), formField(), multipartField()} {
		text = replace(field, text)
	}
	return htmlField().ReplaceAllStringFunc(text, func(tag string) string { return replace(htmlValue(), tag) })
}

var reference = lazy.Regexp(`^\$env:\w+$`)

// isReference picks a value that redaction has replaced, and that says which secret was sent.
func isReference(value string) bool { return reference().MatchString(value) }

// MaskField masks one field's value, by its name or by the fields inside it.
func MaskField(field, value string) string {
	if IsName(field) && value != "" && !isReference(value) {
		return Masked
	}
	return MaskRequest(value)
}
