package chromium

import "time"

// A paused request is an "XHR" whichever of fetch, XMLHttpRequest and EventSource made it.
// Only the Network domain tells them apart, and that is all it is on for.

const (
	// longestTypeLag bounds the wait for a page that is too busy to send its events.
	longestTypeLag = 500 * time.Millisecond
	// keptRequests is how many requests the browser, or the adapter, may hold a record of.
	keptRequests = 500
)

// watchRequests keeps no bodies. Sent again, it drops the records of earlier requests.
func watchRequests() setting {
	return setting{documents | workers, "Network.enable", object{"maxTotalBufferSize": 1, "maxResourceBufferSize": 1, "maxPostDataSize": 1}}
}

// requestTypes joins the two domains' events by the request's id. Either may come first, and a worker's come from two targets.
type requestTypes struct {
	known, older map[string]string
	waiting      map[string]func(string)
}

func (t *target) requestWillBeSent(e struct{ RequestID, Type string }) {
	if t.requests++; t.requests%keptRequests == 0 {
		again := watchRequests()
		t.send(again.method, again.params)
	}
	types := &t.userContext.requestTypes
	if announce := types.waiting[e.RequestID]; announce != nil {
		announce(e.Type)
	}
	if e.Type == "XHR" || e.Type == "Fetch" || e.Type == "EventSource" || e.Type == "Preflight" || e.Type == "Other" {
		if types.known == nil || len(types.known) == keptRequests {
			types.known, types.older = map[string]string{}, types.known
		}
		types.known[e.RequestID] = e.Type
	}
}

// withRequestType calls announce once, as soon as the request's type is known.
func (t *target) withRequestType(e pausedRequest, announce func(resourceType string)) {
	types := &t.userContext.requestTypes
	if e.ResourceType != "XHR" || e.NetworkID == "" || types.waiting[e.NetworkID] != nil {
		announce(e.ResourceType)
		return
	}
	for _, known := range []map[string]string{types.known, types.older} {
		if resourceType, ok := known[e.NetworkID]; ok {
			announce(resourceType)
			return
		}
	}
	if types.waiting == nil {
		types.waiting = map[string]func(string){}
	}
	var timer *time.Timer
	var announced bool
	once := func(resourceType string) {
		if !announced {
			announced = true
			timer.Stop()
			delete(types.waiting, e.NetworkID)
			announce(resourceType)
		}
	}
	types.waiting[e.NetworkID] = once
	timer = time.AfterFunc(longestTypeLag, func() { t.update(func() { once(e.ResourceType) }) })
}
