package bidi

import "context"

// MetricsMethod is jr's extension command for the engine's own counters. An engine that has any provides it.
const MetricsMethod = "jr:performance.getMetrics"

// Metrics returns the engine's counters for a tab, by name.
func (c *Client) Metrics(ctx context.Context, id string) (map[string]float64, error) {
	var metrics map[string]float64
	err := c.Call(ctx, MetricsMethod, object{"context": id}, &metrics)
	return metrics, err
}
