package chromedriver

import (
	"context"

	"github.com/jr-runner/jr/bidi"
)

const stopLogging = `{"id": 1, "method": "Runtime.evaluate", "params": {"expression": "document.getElementById('logs').remove(); window.sendDebugMessage = undefined"}}`

// quietMapper stops the tab in which chromedriver translates BiDi from drawing every message that passes,
// which costs as much as the translating. A chromedriver that works differently is only slower.
func quietMapper(ctx context.Context, client *bidi.Client) {
	var browser tunnel
	var all struct {
		TargetInfos []struct{ TargetID, Title string }
	}
	_ = browser.send(ctx, client, "Target.getTargets", nil, &all)
	for _, target := range all.TargetInfos {
		// The mapper would end a flat session with its own tab at once.
		var attached struct{ SessionID string }
		if target.Title == "BiDi-CDP Mapper" && browser.send(ctx, client, "Target.attachToTarget", object{"targetId": target.TargetID}, &attached) == nil {
			_ = browser.send(ctx, client, "Target.sendMessageToTarget", object{"sessionId": attached.SessionID, "message": stopLogging}, nil)
		}
	}
}
