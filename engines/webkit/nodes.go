package webkit

import (
	"slices"

	"github.com/jr-runner/jr/bidi"
)

type domNode struct {
	NodeID          int
	Children        []domNode
	ShadowRoots     []domNode
	ContentDocument *domNode
}

// ownerOf finds the element whose content is the given document.
func ownerOf(nodes []domNode, document int) int {
	for _, node := range nodes {
		inside := slices.Concat(node.Children, node.ShadowRoots)
		if node.ContentDocument != nil {
			if node.ContentDocument.NodeID == document {
				return node.NodeID
			}
			inside = append(inside, *node.ContentDocument)
		}
		if owner := ownerOf(inside, document); owner != 0 {
			return owner
		}
	}
	return 0
}

// frameElement returns the element that holds a frame. Asked for the frame's
// document, the inspector first sends every node on the way to it.
func (t *tab) frameElement(context string) (bidi.Value, error) {
	document, err := t.callIn(context, "() => document", nil)
	if err != nil {
		return bidi.Value{}, err
	}
	t.lookingUp.Lock()
	defer t.lookingUp.Unlock()
	var top struct{ Root domNode }
	if err := t.call("DOM.getDocument", nil, &top); err != nil {
		return bidi.Value{}, err
	}
	var sent []domNode
	stop := bidi.Event[struct{ Nodes []domNode }]("DOM.setChildNodes").On(t.inspector, func(e struct{ Nodes []domNode }) {
		sent = append(sent, e.Nodes...)
	})
	defer stop()
	var found struct{ NodeID int }
	if err := t.call("DOM.requestNode", object{"objectId": document.Result.ObjectID}, &found); err != nil {
		return bidi.Value{}, err
	}
	if err := t.inspector.Drain(t.ctx); err != nil {
		return bidi.Value{}, err
	}
	var element struct{ Object remoteObject }
	err = t.call("DOM.resolveNode", object{"nodeId": ownerOf(append(sent, top.Root), found.NodeID)}, &element)
	return bidi.Value{Type: "node", SharedID: element.Object.ObjectID}, err
}

func (t *tab) locateFrameElement(params struct {
	Locator struct{ Value bidi.Target }
},
) (any, error) {
	element, err := t.frameElement(params.Locator.Value.Context)
	return object{"nodes": []bidi.Value{element}}, err
}
