package chromium

import (
	"context"
	"encoding/json"

	"github.com/jr-runner/jr/bidi"
)

// metrics reads Chromium's counters through the DevTools tunnel of its BiDi endpoint.
func metrics(client *bidi.Client) bidi.Handler {
	return func(ctx context.Context, params json.RawMessage) (any, error) {
		var devtools struct{ Session string }
		if err := client.Call(ctx, "goog:cdp.getSession", params, &devtools); err != nil {
			return nil, err
		}
		var reply struct {
			Result struct {
				Metrics []struct {
					Name  string
					Value float64
				}
			}
		}
		for _, method := range []string{"Performance.enable", "Performance.getMetrics"} {
			command := map[string]any{"method": method, "params": struct{}{}, "session": devtools.Session}
			if err := client.Call(ctx, "goog:cdp.sendCommand", command, &reply); err != nil {
				return nil, err
			}
		}
		values := map[string]float64{}
		for _, metric := range reply.Result.Metrics {
			values[metric.Name] = metric.Value
		}
		return values, nil
	}
}
