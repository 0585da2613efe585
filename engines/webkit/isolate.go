package webkit

import (
	_ "embed"
	"fmt"
	"maps"
	"strings"

	"github.com/jr-runner/jr/bidi"
)

//go:embed isolate.js
var isolateModule string

func (b *browser) defineWorldMaker() string {
	return fmt.Sprintf("(%s)(%q);", strings.Replace(isolateModule, "export function", "function", 1), b.id)
}

// isolate returns a realm of a document that the page cannot reach, or failing that the page's own.
// The inspector cannot make a world, but it reports the one that WebKit makes for each media element's controls.
// A world is wiped with its element, so only an element that the inspector holds will do.
func (t *tab) isolate(context string, d *document, page *realm) *realm {
	if id := t.inheritWorld(context, d); id != 0 {
		return newRealm(page.ctx, id)
	}
	const tries = 5
	for range tries {
		// With more than one, the page has made its own meanwhile.
		switch ids := t.realmsMadeBy(page, fmt.Sprintf("%s window[%q]()", t.defineWorldMaker(), t.browser.id))[context]; len(ids) {
		case 0:
			return page
		case 1:
			return newRealm(page.ctx, ids[0])
		}
	}
	return page
}

// inheritWorld brings the parent's world into its frames, which costs far less than a world each.
// It misses a frame in a shadow tree, and one that has been in that world with an earlier document.
func (t *tab) inheritWorld(context string, d *document) int {
	parentContext := t.parentOf(context)
	if parentContext == "" {
		return 0
	}
	if parent, err := t.realmOf(bidi.Target{Context: parentContext, Sandbox: "any"}); err == nil && d.inherited.Load() == 0 {
		for frame, ids := range t.realmsMadeBy(parent, "for (let i = 0; i < window.length; i++) void window[i]") {
			if sibling, _ := t.documentOf(frame); sibling != nil && len(ids) == 1 && t.parentOf(frame) == parentContext {
				sibling.inherited.CompareAndSwap(0, int64(ids[0]))
			}
		}
	}
	return int(d.inherited.Load())
}

// realmsMadeBy evaluates an expression, and lists by context the isolated realms that were announced meanwhile.
// It leaves out a frame that got a new document, which announces the worlds of the old one.
func (t *tab) realmsMadeBy(r *realm, expression string) map[string][]int {
	t.makingRealms.Lock()
	defer t.makingRealms.Unlock()
	if t.barrier(r.ctx) != nil {
		return nil
	}
	made, replaced := map[string][]int{}, map[string]bool{}
	stop := realmCreated.On(t.inspector, func(e realmEvent) {
		t.mu.Lock()
		defer t.mu.Unlock()
		context := t.contextOf(e.Context.FrameID)
		made[context] = append(made[context], e.Context.ID)
		replaced[context] = replaced[context] || e.Context.Type == "normal"
	})
	_, _ = t.evaluate(r, expression)
	_ = t.inspector.Drain(t.ctx)
	stop()
	t.mu.Lock()
	defer t.mu.Unlock()
	kept := maps.Clone(made)
	maps.DeleteFunc(kept, func(context string, _ []int) bool { return replaced[context] })
	return kept
}
