package chromium

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/jr-runner/jr/bidi"
)

// devtools sends commands to a tab through the DevTools tunnel of the BiDi endpoint, and decodes the last result.
func devtools(ctx context.Context, client *bidi.Client, tab string, result any, methods ...string) error {
	var tunnel struct{ Session string }
	if err := client.Call(ctx, "goog:cdp.getSession", map[string]string{"context": tab}, &tunnel); err != nil {
		return err
	}
	for _, method := range methods {
		command := map[string]any{"method": method, "params": struct{}{}, "session": tunnel.Session}
		if err := client.Call(ctx, "goog:cdp.sendCommand", command, &struct{ Result any }{result}); err != nil {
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
		var reply struct {
			Metrics []struct {
				Name  string
				Value float64
			}
		}
		err := devtools(ctx, client, tab.Context, &reply, "Performance.enable", "Performance.getMetrics")
		values := map[string]float64{}
		for _, metric := range reply.Metrics {
			values[metric.Name] = metric.Value
		}
		return values, err
	}
}

// failOnCrash ends the connection when a page's process dies. BiDi has no event for that, and calls would wait for ever.
func failOnCrash(ctx context.Context, client *bidi.Client) error {
	const crashed bidi.Event[struct{}] = "goog:cdp.Inspector.targetCrashed"
	crashed.On(client, func(struct{}) { client.Fail(errors.New("the page's process ended")) })
	return client.Subscribe(ctx, string(crashed))
}
