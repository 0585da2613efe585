package firefox

import (
	"context"
	"encoding/json"

	"github.com/jr-runner/jr/bidi"
)

// provideContextLocator supplies the one locator that jr uses, which finds a frame's element, to a Firefox that lacks it.
func provideContextLocator(client *bidi.Client) {
	client.Provide("browsingContext.locateNodes", func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params struct {
			Context string
			Locator struct{ Value bidi.Target }
		}
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		parent, frame := bidi.Target{Context: params.Context, Sandbox: "jr-frames"}, params.Locator.Value.Context
		nodes, err := elementsHolding(ctx, client, parent, frame, nil)
		if err == nil && nodes == nil {
			// Only a copy of the whole document shows closed shadow roots, so it is the last resort.
			var document struct{ Result remoteNode }
			err = client.Call(ctx, "script.evaluate", map[string]any{
				"target": parent, "expression": "document", "awaitPromise": false,
				"serializationOptions": map[string]any{"maxDomDepth": nil, "includeShadowTree": "all"},
			}, &document)
			if err == nil {
				nodes, err = elementsHolding(ctx, client, parent, frame, document.Result.closedRoots())
			}
		}
		return map[string]any{"nodes": nodes}, err
	})
}

func elementsHolding(ctx context.Context, client *bidi.Client, parent bidi.Target, frame string, closedRoots []bidi.Value) ([]bidi.Value, error) {
	list, err := client.CallFunction(ctx, bidi.Call{Target: parent, Declaration: declaration("frames.js"), Arguments: closedRoots})
	if err != nil {
		return nil, err
	}
	var pairs []struct{ Value [2]remoteNode }
	err = json.Unmarshal(list.Value, &pairs)
	for _, pair := range pairs {
		if element, window := pair.Value[0], pair.Value[1]; window.Value.Context == frame {
			return []bidi.Value{{SharedID: element.SharedID}}, err
		}
	}
	return nil, err
}

// remoteNode is a node or a window, as BiDi describes it.
type remoteNode struct {
	SharedID string
	Value    struct {
		Context, Mode string
		Children      []remoteNode
		ShadowRoot    *remoteNode
	}
}

func (n remoteNode) closedRoots() []bidi.Value {
	var roots []bidi.Value
	if n.Value.Mode == "closed" {
		roots = append(roots, bidi.Value{SharedID: n.SharedID})
	}
	if n.Value.ShadowRoot != nil {
		roots = append(roots, n.Value.ShadowRoot.closedRoots()...)
	}
	for _, child := range n.Value.Children {
		roots = append(roots, child.closedRoots()...)
	}
	return roots
}
