package bidi

import "context"

// Action is one thing that the mouse or the keyboard does.
type Action map[string]any

// PointerMove moves the mouse to a point of the viewport.
func PointerMove(x, y int) Action {
	return Action{"type": "pointerMove", "x": x, "y": y, "duration": 0}
}

// PointerDown presses the main button.
func PointerDown() Action { return Action{"type": "pointerDown", "button": 0} }

// PointerUp releases the main button.
func PointerUp() Action { return Action{"type": "pointerUp", "button": 0} }

// KeyDown presses a key: a character, or one of WebDriver's private-use code points.
func KeyDown(key string) Action { return Action{"type": "keyDown", "value": key} }

// KeyUp releases a key.
func KeyUp(key string) Action { return Action{"type": "keyUp", "value": key} }

// Mouse performs pointer actions in a tab.
func (c *Client) Mouse(ctx context.Context, id string, actions ...Action) error {
	return c.perform(ctx, id, object{"type": "pointer", "id": "mouse", "parameters": object{"pointerType": "mouse"}, "actions": actions})
}

// Keyboard performs key actions in a tab.
func (c *Client) Keyboard(ctx context.Context, id string, actions ...Action) error {
	return c.perform(ctx, id, object{"type": "key", "id": "keyboard", "actions": actions})
}

func (c *Client) perform(ctx context.Context, id string, source object) error {
	return c.Call(ctx, "input.performActions", object{"context": id, "actions": []object{source}}, nil)
}

// FileDialog says that a page has asked for files. Element is the input, unless a script asked without one.
type FileDialog struct {
	Context  string `json:"context"`
	Element  *Value `json:"element,omitempty"`
	Multiple bool   `json:"multiple"`
}

// FileDialogOpened is sent in place of showing a file chooser.
const FileDialogOpened Event[FileDialog] = "input.fileDialogOpened"

// SetFiles sets the files of a file input.
func (c *Client) SetFiles(ctx context.Context, id string, element Value, files []string) error {
	return c.Call(ctx, "input.setFiles", object{"context": id, "element": Value{SharedID: element.SharedID}, "files": files}, nil)
}
