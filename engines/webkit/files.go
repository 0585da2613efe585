package webkit

import (
	"fmt"
	"strings"

	"github.com/tebeka/selenium"

	"github.com/jr-runner/jr/bidi"
)

// WebDriver adds to the files of a multiple input, where BiDi replaces them. It also refuses an input
// that is outside the document, but asks the input itself whether it is.
const (
	prepareInput = `(input) => {
		input.value = "";
		if (input.isConnected) return;
		const own = (value) => ({ value, configurable: true });
		Object.defineProperties(input, { isConnected: own(true), getRootNode: own(() => document) });
	}`
	restoreInput = `(input) => { delete input.isConnected; delete input.getRootNode; }`
)

// announceFileDialog takes the input from a message of bootstrap.js. The tab is locked.
func (t *tab) announceFileDialog(input remoteObject, multiple bool) {
	for id, f := range t.frames {
		if page := f.document.page; page != nil && page.id == realmIDOf(input.ObjectID) {
			element := &bidi.Value{Type: "node", SharedID: input.ObjectID}
			emit(t.adapter, bidi.FileDialogOpened, bidi.FileDialog{Context: t.contextOf(id), Element: element, Multiple: multiple})
		}
	}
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
		if context = t.parentOf(context); context == "" {
			return nil, errNoSuchFrame
		}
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
		if _, err := t.callIn(params.Context, prepareInput, params.Element); err != nil {
			return err
		}
		defer func() { _, _ = t.callIn(params.Context, restoreInput, params.Element) }()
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
	if _, err := t.callIn(context, "(element) => { "+slot+" = element; }", element); err != nil {
		return nil, err
	}
	raw, err := t.driver.ExecuteScriptRaw("const element = "+slot+"; delete "+slot+"; return element;", []any{})
	if err != nil {
		return nil, err
	}
	return t.driver.DecodeElement(raw)
}
