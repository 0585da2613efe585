package page

import (
	"encoding/json"
	"strings"
)

const (
	maxLabel        = 80
	maxLabelClasses = 2
)

// labelParts is an element as describe in js/read/dom.js encodes it.
type labelParts struct{ Tag, ID, Class, Attribute, Value string }

// expandLabels replaces each element in a message from the page script with a short label, such as div#banner.cookie.
func (s *Session) expandLabels(message string) string {
	pieces := strings.Split(message, "\x00")
	for i := 1; i < len(pieces); i += 2 {
		var parts labelParts
		if json.Unmarshal([]byte(pieces[i]), &parts) == nil {
			pieces[i] = parts.label(s.config.Redact)
		}
	}
	return strings.Join(pieces, "")
}

// label redacts each part before it splits or cuts it, since a piece of a secret could not be found afterwards.
func (p labelParts) label(redact func(string) string) string {
	label := redact(p.Tag)
	if p.Attribute != "" {
		return label + "[" + p.Attribute + "=" + quoteJSON(shorten(redact(p.Value))) + "]"
	}
	if p.ID != "" {
		label += "#" + redact(p.ID)
	}
	if p.Class != "" {
		classes := strings.SplitN(redact(p.Class), " ", maxLabelClasses+1)
		label += "." + strings.Join(classes[:min(len(classes), maxLabelClasses)], ".")
	}
	return shorten(label)
}

func shorten(text string) string {
	if characters := []rune(text); len(characters) > maxLabel {
		return string(characters[:maxLabel-1]) + "…"
	}
	return text
}

func quoteJSON(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}
