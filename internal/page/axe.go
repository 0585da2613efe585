package page

import (
	"context"
	"errors"
	"fmt"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/internal/axtree"
)

// axe-core takes a module object if it finds one, and sets window.axe in any case. In jr's sandbox no page sees that.
const (
	axeHead = `function () { const module = { exports: {} }, define = undefined;` + "\n"
	axeTail = "\n" + `globalThis[Symbol.for("jr.axe")] = module.exports; return typeof module.exports.run; }`
)

// AuditWithAxe is Audit by the rules of the given source of axe-core.
func (s *Session) AuditWithAxe(ctx context.Context, within *Target, source string) (findings []axtree.Finding, err error) {
	err = s.Retry(ctx, 0, func(attempt context.Context) error {
		root, err := s.first(attempt, within)
		if err != nil {
			return err
		}
		// It takes seconds on a large page.
		running, cancel := s.config.Clock.WithTimeout(ctx, s.LoadTimeout())
		defer cancel()
		if err := s.installAxe(running, root.frame, source); err != nil {
			return err
		}
		return s.run(running, root.frame, operation{name: "axe", args: args{"id": root.id}}, &findings)
	})
	return s.labelled(findings), err
}

func (s *Session) installAxe(ctx context.Context, f *frame, source string) error {
	kind, err := s.function(ctx, f, bidi.Call{Declaration: `() => typeof globalThis[Symbol.for("jr.axe")]?.run`})
	if err != nil || kind.Text() == "function" {
		return err
	}
	switch kind, err = s.function(ctx, f, bidi.Call{Declaration: axeHead + source + axeTail}); {
	case err != nil:
		return fmt.Errorf("running the file of --axe: %w", err)
	case kind.Text() != "function":
		return errors.New("the file of --axe is not axe-core; name its axe.min.js")
	}
	return nil
}
