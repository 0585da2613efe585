package chromium

import (
	"errors"
	"slices"

	"github.com/jr-runner/jr/engines/chromium/internal/devtools"
	"github.com/jr-runner/jr/engines/internal/endpoint"
)

// setting is a command that each target of some kinds gets before it runs.
type setting struct {
	kinds  targetKind
	method string
	params object
}

type settings []setting

// put replaces the earlier setting with the same method.
func (s *settings) put(next setting) {
	*s = append(slices.DeleteFunc(*s, func(old setting) bool { return old.method == next.method }), next)
}

// set changes settings of the user context, in its present targets too.
func (u *userContext) set(changes ...setting) error {
	for _, change := range changes {
		u.settings.put(change)
	}
	return u.sendToTargets(u, changes...)
}

// set adds settings for every user context.
func (a *adapter) set(added ...setting) error {
	a.settings = append(a.settings, added...)
	return a.sendToTargets(nil, added...)
}

// sendToTargets sends to the targets of one user context, or of all for nil. It waits for documents only: a worker may be busy for good.
func (a *adapter) sendToTargets(u *userContext, changes ...setting) error {
	var calls []*devtools.Call
	for _, t := range a.targets {
		for _, change := range changes {
			if t.kind&change.kinds == 0 || u != nil && t.userContext != u {
				continue
			}
			if call := t.send(change.method, change.params); t.kind&documents != 0 {
				calls = append(calls, call)
			}
		}
	}
	for _, call := range calls {
		if err := a.wait(call, nil); err != nil && !errors.Is(err, endpoint.ErrNoSuchFrame) {
			return err
		}
	}
	return nil
}
