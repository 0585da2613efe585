package webkit

import "encoding/json"

func (t *tab) performActions(params struct{ Actions json.RawMessage }) (any, error) {
	err := t.driveAndSettle(func() error { return t.driver.post(t.ctx, "/actions", object{"actions": params.Actions}) })
	if hasCode(err, "no such window") {
		// The input itself may have closed it, which the client must hear first.
		_ = t.inspector.Close()
		<-t.ended
		return nil, errNoSuchFrame
	}
	if err != nil {
		return nil, err
	}
	return nil, t.discoverTabs()
}
