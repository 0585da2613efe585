package chromium

import (
	"strconv"
	"strings"

	"github.com/jr-runner/jr/bidi"
)

// node makes a reference to a node. DevTools' own number means another node in another process, so the document is named too.
func (f *frame) node(backendID int) bidi.Value {
	return bidi.Value{Type: "node", SharedID: f.document + ":" + strconv.Itoa(backendID)}
}

func (f *frame) backendID(sharedID string) (int, error) {
	number, ours := strings.CutPrefix(sharedID, f.document+":")
	if id, err := strconv.Atoi(number); ours && err == nil {
		return id, nil
	}
	return 0, &bidi.Error{Code: bidi.CodeNoSuchNode, Message: "the node is not of this document"}
}

func (f *frame) describeNode(r *realm, value remoteObject) (bidi.Value, error) {
	var described struct{ Node struct{ BackendNodeID int } }
	err := r.call("DOM.describeNode", object{"objectId": value.ObjectID, "depth": 0}, &described)
	return f.node(described.Node.BackendNodeID), err
}

func (f *frame) resolveNode(r *realm, sharedID string) (remoteObject, error) {
	var resolved struct{ Object remoteObject }
	id, err := f.backendID(sharedID)
	if err == nil {
		err = r.call("DOM.resolveNode", object{"backendNodeId": id, "executionContextId": r.id}, &resolved)
	}
	return resolved.Object, withCode(bidi.CodeNoSuchNode, err)
}

// locateFrameElement is browsingContext.locateNodes for the one kind of locator that jr uses.
func (f *frame) locateFrameElement(params struct {
	Locator struct{ Value bidi.Target }
},
) (any, error) {
	var owner struct{ BackendNodeID int }
	err := f.call("DOM.getFrameOwner", object{"frameId": params.Locator.Value.Context}, &owner)
	return object{"nodes": []bidi.Value{f.node(owner.BackendNodeID)}}, withCode(bidi.CodeNoSuchFrame, err)
}

// fileChooserOpened leaves the page waiting for files: one that hears "cancel" may no longer take any.
func (t *target) fileChooserOpened(e struct {
	FrameID, Mode string
	BackendNodeID int
},
) {
	f := t.frames[e.FrameID]
	if f == nil {
		return
	}
	dialog := bidi.FileDialog{Context: f.id, Multiple: e.Mode == "selectMultiple"}
	if e.BackendNodeID != 0 {
		dialog.Element = new(f.node(e.BackendNodeID))
	}
	emit(f.userContext, bidi.FileDialogOpened, dialog)
}

func (f *frame) setFiles(params struct {
	Element bidi.Value
	Files   []string
},
) (any, error) {
	id, err := f.backendID(params.Element.SharedID)
	if err != nil {
		return nil, err
	}
	return nil, f.call("DOM.setFileInputFiles", object{"backendNodeId": id, "files": params.Files}, nil)
}
