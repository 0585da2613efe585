package webkit

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tebeka/selenium"

	"github.com/jr-runner/jr/bidi"
)

func (t *tab) performActions(params struct{ Actions json.RawMessage }) (any, error) {
	err := t.driveAndSettle(func() error { return t.driver.post(t.ctx, "/actions", object{"actions": params.Actions}) })
	if hasCode(err, "no such window") {
		return nil, errNoSuchFrame
	}
	if err != nil {
		return nil, err
	}
	return nil, t.discoverTabs()
}

func (t *tab) setFiles(params struct {
	Context string
	Element bidi.Value
	Files   []string
},
) (any, error) {
	// From the input outwards: each element with the context that it is in.
	type step struct {
		context string
		element bidi.Value
	}
	path := []step{{params.Context, params.Element}}
	for context := params.Context; context != t.id; {
		holder, err := t.frameElement(context)
		if err != nil {
			return nil, err
		}
		t.mu.Lock()
		context = t.frame(t.frameOf(context)).parent
		t.mu.Unlock()
		path = append(path, step{context, holder})
	}
	return nil, t.driveAndSettle(func() error {
		defer func() { _ = t.driver.SwitchFrame(nil) }()
		for i := len(path) - 1; i > 0; i-- {
			holder, err := t.toDriverElement(path[i].context, path[i].element)
			if err != nil {
				return err
			}
			if err := t.driver.SwitchFrame(holder); err != nil {
				return err
			}
		}
		// WebDriver adds to the files of a multiple input, and BiDi replaces them.
		if _, err := t.callIn(params.Context, `(input) => { input.value = ""; }`, []bidi.Value{params.Element}); err != nil {
			return err
		}
		input, err := t.toDriverElement(params.Context, params.Element)
		if err != nil {
			return err
		}
		return input.SendKeys(strings.Join(params.Files, "\n"))
	})
}

// toDriverElement passes an element from the inspector to WebDriver, whose current frame must be the element's.
func (t *tab) toDriverElement(context string, element bidi.Value) (selenium.WebElement, error) {
	slot := fmt.Sprintf("window[Symbol.for(%q)]", t.id)
	if _, err := t.callIn(context, "(element) => { "+slot+" = element; }", []bidi.Value{element}); err != nil {
		return nil, err
	}
	raw, err := t.driver.ExecuteScriptRaw("const element = "+slot+"; delete "+slot+"; return element;", []any{})
	if err != nil {
		return nil, err
	}
	return t.driver.DecodeElement(raw)
}
