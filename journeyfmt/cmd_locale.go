package journeyfmt

import (
	"strings"
	"time"

	"golang.org/x/text/language"
)

// SetLocale sets the language that pages and servers are told, and the default of Intl.
type SetLocale struct {
	// Locale is a well-formed BCP 47 tag, in its usual case.
	Locale string `json:"locale"`
}

// SetTimezone sets the pages' time zone.
type SetTimezone struct {
	// Timezone has the form of an IANA name. The browser knows whether there is such a zone.
	Timezone string `json:"timezone"`
}

// SetClock sets the pages' clock, which runs on from there.
type SetClock struct {
	Time time.Time `json:"time"`
}

func (SetLocale) kind() string   { return "setLocale" }
func (SetTimezone) kind() string { return "setTimezone" }
func (SetClock) kind() string    { return "setClock" }

func parseSetLocale(p *parser) Command {
	t := p.next("a locale")
	text := p.literal(t)
	tag, err := language.Raw.Parse(text)
	if base, _, _ := tag.Raw(); err != nil || len(text) > 64 || base.String() == "und" {
		p.fail(t, "%s is not a locale; write one such as de or en-GB", quoted(t.text))
	}
	return SetLocale{Locale: tag.String()}
}

func parseSetTimezone(p *parser) Command {
	t := p.next("a time zone")
	name := p.literal(t)
	outsideNames := func(r rune) bool { return !isName("_"+string(r)) && r != '/' && r != '+' }
	if len(name) > 64 || nameLength(name) == 0 || strings.ContainsFunc(name, outsideNames) {
		p.fail(t, "%s is not a time zone; write one such as Europe/Amsterdam or UTC", quoted(t.text))
	}
	return SetTimezone{Timezone: name}
}

func parseSetClock(p *parser) Command {
	t := p.next("a time")
	at, err := time.Parse(time.RFC3339, p.literal(t))
	if err != nil || at.UTC().Year() < 1 || at.UTC().Year() > 9999 {
		p.fail(t, "%s is not a time with its offset; write one such as 2030-01-31T09:00:00Z or 2030-01-31T09:00:00+01:00", quoted(t.text))
	}
	return SetClock{Time: at.UTC()}
}
