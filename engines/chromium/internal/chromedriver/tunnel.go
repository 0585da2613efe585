package chromedriver

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines/chromium/internal/devtools"
)

type object = map[string]any

// A tunnel leads through the BiDi endpoint to one DevTools target. The zero tunnel leads to the browser.
type tunnel struct{ Session string }

func tunnelTo(ctx context.Context, client *bidi.Client, id string) (t tunnel, err error) {
	err = client.Call(ctx, "goog:cdp.getSession", map[string]string{"context": id}, &t)
	return t, err
}

func (t tunnel) send(ctx context.Context, client *bidi.Client, method string, params object, result any) error {
	command := object{"method": method}
	if params != nil {
		command["params"] = params
	}
	if t.Session != "" {
		command["session"] = t.Session
	}
	return client.Call(ctx, "goog:cdp.sendCommand", command, &struct{ Result any }{result})
}

// sendToTab sends commands to a tab, and decodes the last result.
func sendToTab(ctx context.Context, client *bidi.Client, tab string, result any, methods ...string) error {
	t, err := tunnelTo(ctx, client, tab)
	if err != nil {
		return err
	}
	for _, method := range methods {
		if err := t.send(ctx, client, method, nil, result); err != nil {
			return err
		}
	}
	return nil
}

func metrics(client *bidi.Client) bidi.Handler {
	return func(ctx context.Context, params json.RawMessage) (any, error) {
		var tab bidi.Target
		if err := json.Unmarshal(params, &tab); err != nil {
			return nil, err
		}
		var reply devtools.Metrics
		err := sendToTab(ctx, client, tab.Context, &reply, "Performance.enable", "Performance.getMetrics")
		return reply.ByName(), err
	}
}

// failOnCrash ends the connection when a page's process dies. BiDi has no event for that, and calls would wait for ever.
func failOnCrash(ctx context.Context, client *bidi.Client) error {
	const crashed bidi.Event[tunnel] = "goog:cdp.Inspector.targetCrashed"
	crashed.On(client, func(t tunnel) {
		go func() {
			// A worker that ends as it should is announced in the same way.
			var target struct{ TargetInfo struct{ Type string } }
			_ = t.send(context.WithoutCancel(ctx), client, "Target.getTargetInfo", nil, &target)
			if kind := target.TargetInfo.Type; kind == "page" || kind == "iframe" {
				client.Fail(errors.New("the page's process ended"))
			}
		}()
	})
	return client.Subscribe(ctx, string(crashed))
}
