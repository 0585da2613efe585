package chromium

import (
	"cmp"
	"slices"
	"strings"
)

// agentSetting holds the user agent and the language, which DevTools sets together.
func (u *userContext) agentSetting() setting {
	params := object{"userAgent": u.userAgent}
	if u.locale != "" {
		params["acceptLanguage"] = u.locale
	}
	return setting{documents, "Emulation.setUserAgentOverride", params}
}

func (u *userContext) setLocale(params struct{ Locale string }) (any, error) {
	u.locale = params.Locale
	return nil, cmp.Or(u.set(u.agentSetting()), u.setForProcess("Emulation.setLocaleOverride", object{"locale": params.Locale}))
}

func (u *userContext) setTimezone(params struct{ Timezone string }) (any, error) {
	return nil, u.setForProcess("Emulation.setTimezoneOverride", object{"timezoneId": params.Timezone})
}

// setForProcess is set for what belongs to a renderer process. The first of its targets to ask holds it for all.
func (u *userContext) setForProcess(method string, params object) error {
	if err := u.set(setting{documents, method, params}); err != nil && !strings.Contains(err.Error(), "already in effect") {
		return err
	}
	return nil
}

// addPageScript is addPreloadScript for one user context.
func (u *userContext) addPageScript(script setting) error {
	u.settings = append(slices.Clip(u.settings), script)
	return u.sendToTargets(u, script)
}
