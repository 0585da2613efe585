package webkit

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/jr-runner/jr/bidi"
)

//go:embed locale.js
var localeModule string

type preloadParams struct{ FunctionDeclaration, Sandbox string }

// addPreloadScript takes only scripts for the page's own realm.
func (a *adapter) addPreloadScript(params preloadParams) (any, error) {
	b := a.current()
	if params.Sandbox != "" || b == nil {
		return nil, &bidi.Error{Code: bidi.CodeUnknownCommand, Message: "WebKit preloads scripts only into the pages of a user context"}
	}
	return b.update(func(s *settings) { s.preloads = append(slices.Clip(s.preloads), params.FunctionDeclaration) }, (*tab).applySettings)
}

func (b *browser) setLocale(params struct{ Locale string }) (any, error) {
	return b.update(func(s *settings) { s.locale = params.Locale }, (*tab).applySettings)
}

// preloadSource is what follows the bootstrap script in each new document.
func (s settings) preloadSource() string {
	var source strings.Builder
	if s.locale != "" {
		fmt.Fprintf(&source, ";(() => { %s\noverrideLocale(%q); })()", strings.Replace(localeModule, "export ", "", 1), s.locale)
	}
	for _, declaration := range s.preloads {
		source.WriteString(";(" + declaration + ")()")
	}
	return source.String()
}
