package webkit

import (
	"errors"
	"slices"

	"github.com/jr-runner/jr/bidi"
)

type domNode struct {
	NodeID          int
	FrameID         string
	Children        []domNode
	ShadowRoots     []domNode
	ContentDocument *domNode
}

var errFrameNotFound = errors.New("WebKit does not let jr see into a frame")

// lookup is a search among the inspector's nodes. Asked for one, the inspector first sends every node on the way to it.
type lookup struct {
	*tab
	root int
	// holders has the element of each frame seen, and shadowRoots those that have not been searched.
	// The tab's lock guards both.
	holders     map[string]domNode
	shadowRoots []int
}

func (t *tab) lookUp(search func(*lookup) (objectID string, err error)) (string, error) {
	t.lookingUp.Lock()
	defer t.lookingUp.Unlock()
	var top struct{ Root domNode }
	if err := t.call("DOM.getDocument", nil, &top); err != nil {
		return "", err
	}
	l := &lookup{tab: t, root: top.Root.NodeID, holders: map[string]domNode{}}
	l.note([]domNode{top.Root})
	defer bidi.Event[struct{ Nodes []domNode }]("DOM.setChildNodes").On(t.inspector, func(e struct{ Nodes []domNode }) {
		t.mu.Lock()
		defer t.mu.Unlock()
		l.note(e.Nodes)
	})()
	return search(l)
}

func (l *lookup) note(nodes []domNode) {
	for _, node := range nodes {
		for _, root := range node.ShadowRoots {
			l.shadowRoots = append(l.shadowRoots, root.NodeID)
		}
		if node.ContentDocument != nil {
			l.holders[l.contextOf(node.ContentDocument.FrameID)] = node
			l.note([]domNode{*node.ContentDocument})
		}
		l.note(slices.Concat(node.Children, node.ShadowRoots))
	}
}

// holderOf finds the element that holds a frame, by the cheapest request that shows it.
func (l *lookup) holderOf(context string) (holder domNode, err error) {
	shows := func(method string, params object) bool {
		if err = l.call(method, params, nil); err == nil {
			err = l.inspector.Drain(l.ctx)
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		holder = l.holders[context]
		return err != nil || holder.NodeID != 0
	}
	if _, page := l.documentOf(context); page != nil {
		document, evaluateErr := l.evaluate(page, "document")
		if evaluateErr != nil {
			return holder, evaluateErr
		}
		if shows("DOM.requestNode", object{"objectId": document.ObjectID}) {
			return holder, err
		}
	}
	parent, err := l.documentNode(l.parentOf(context))
	if err != nil || shows("DOM.querySelectorAll", object{"nodeId": parent, "selector": "iframe, frame, object, embed"}) {
		return holder, err
	}
	for next := parent; next != 0; next = l.nextShadowRoot() {
		if shows("DOM.requestChildNodes", object{"nodeId": next, "depth": -1}) {
			return holder, err
		}
	}
	return holder, errFrameNotFound
}

func (l *lookup) nextShadowRoot() (id int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.shadowRoots) > 0 {
		id, l.shadowRoots = l.shadowRoots[0], l.shadowRoots[1:]
	}
	return id
}

func (l *lookup) documentNode(context string) (int, error) {
	switch context {
	case "":
		return 0, errNoSuchFrame
	case l.id:
		return l.root, nil
	}
	holder, err := l.holderOf(context)
	if err != nil {
		return 0, err
	}
	return holder.ContentDocument.NodeID, nil
}

// resolve returns a node's object in the page's own realm.
func (l *lookup) resolve(node int) (string, error) {
	var reply struct{ Object remoteObject }
	err := l.call("DOM.resolveNode", object{"nodeId": node}, &reply)
	return reply.Object.ObjectID, err
}

func (t *tab) documentObject(context string) (string, error) {
	return t.lookUp(func(l *lookup) (string, error) {
		node, err := l.documentNode(context)
		if err != nil {
			return "", err
		}
		return l.resolve(node)
	})
}

// nodeIn returns a node's object in a realm, given its object in any.
func (t *tab) nodeIn(r *realm, objectID string) (string, error) {
	if realmIDOf(objectID) == r.id {
		return objectID, nil
	}
	return t.lookUp(func(*lookup) (string, error) {
		var found struct{ NodeID int }
		if err := t.call("DOM.requestNode", object{"objectId": objectID}, &found); err != nil {
			return "", err
		}
		if err := t.call("DOM.setInspectedNode", object{"nodeId": found.NodeID}, nil); err != nil {
			return "", err
		}
		// $0 is the inspected node, unless the page has given that name to something else.
		var inspected evaluation
		err := t.inspector.Call(r.ctx, "Runtime.evaluate",
			object{"expression": `"$0" in window ? null : $0`, "contextId": r.id, "includeCommandLineAPI": true}, &inspected)
		if err == nil && inspected.Result.Subtype != "node" {
			err = errors.New("WebKit does not let jr reach the element")
		}
		return inspected.Result.ObjectID, err
	})
}

// frameElement returns the element that holds a frame.
func (t *tab) frameElement(context string) (bidi.Value, error) {
	id, err := t.lookUp(func(l *lookup) (string, error) {
		holder, err := l.holderOf(context)
		if err != nil {
			return "", err
		}
		return l.resolve(holder.NodeID)
	})
	return bidi.Value{Type: "node", SharedID: id}, err
}

func (t *tab) locateFrameElement(params struct {
	Locator struct{ Value bidi.Target }
},
) (any, error) {
	element, err := t.frameElement(params.Locator.Value.Context)
	return object{"nodes": []bidi.Value{element}}, err
}
