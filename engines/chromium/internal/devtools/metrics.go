package devtools

// Metrics is the answer to Performance.getMetrics.
type Metrics struct {
	Metrics []struct {
		Name  string
		Value float64
	}
}

// ByName is the answer to bidi.MetricsMethod.
func (m Metrics) ByName() map[string]float64 {
	values := map[string]float64{}
	for _, metric := range m.Metrics {
		values[metric.Name] = metric.Value
	}
	return values
}
