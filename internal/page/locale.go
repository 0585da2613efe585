package page

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"time"

	"github.com/jr-runner/jr/bidi"
)

//go:embed preload/clock.js
var clockModule string

// maxClocks bounds the scripts that each new document runs.
const maxClocks = 100

// SetLocale sets navigator.language and the default of Intl, from the next document on at the latest.
func (s *Session) SetLocale(ctx context.Context, locale string) error {
	return s.client.SetLocale(ctx, s.userContext, locale)
}

// SetTimezone sets the time zone, from the next document on at the latest.
func (s *Session) SetTimezone(ctx context.Context, name string) error {
	// Engines word this differently, and one would keep the bad name for later tabs.
	const known = `async (timeZone) => { try { return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone; } catch { return ""; } }`
	zone, err := s.callOnTop(ctx, known, bidi.String(name))
	if err != nil {
		return err
	} else if zone == "" {
		return fmt.Errorf("there is no time zone %s; write one such as Europe/Amsterdam or UTC", name)
	}
	if strings.EqualFold(zone, name) {
		name = zone
	}
	return s.client.SetTimezone(ctx, s.userContext, name)
}

// SetClock makes it the given time now, for the documents that load from here on.
func (s *Session) SetClock(ctx context.Context, now time.Time) error {
	if s.emulated.clocks++; s.emulated.clocks > maxClocks {
		return fmt.Errorf("the clock has been set %d times, which is the limit", maxClocks)
	}
	call := fmt.Sprintf("moveClock(%d)", now.UnixMilli()-time.Now().UnixMilli())
	return s.client.AddPageScript(ctx, s.userContext, moduleCall(clockModule, call))
}
