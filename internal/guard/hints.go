package guard

import (
	"strings"
	"sync"
	"time"

	"github.com/jr-runner/jr/policy"
)

const (
	// A request that a cache answers leaves a hint that the gate never takes.
	maxHints = 4096
	// dedupeWindow is how long after one layer's report the other layer's is taken for the same request.
	dedupeWindow = time.Second
)

// hints carries what the browser said of a request to the gate, which sees only its headers.
type hints struct {
	mu        sync.Mutex
	requests  map[string]*hint
	downloads map[string]time.Time
}

type hint struct {
	PausedRequest
	waiting int
	refused time.Time
	// failedStep says that the refusal did.
	failedStep bool
}

func hintKey(method, url string) string {
	url, _, _ = strings.Cut(url, "#")
	return method + " " + url[:min(len(url), maxURL)]
}

func (h *hints) put(r PausedRequest, d policy.Decision) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.requests == nil || len(h.requests) >= maxHints {
		h.requests = map[string]*hint{}
	}
	key := hintKey(r.Method, r.URL)
	if h.requests[key] == nil {
		h.requests[key] = &hint{}
	}
	entry := h.requests[key]
	if entry.PausedRequest, entry.URL = r, ""; d.Verdict == policy.Refuse {
		entry.refused, entry.failedStep = time.Now(), d.FailsStep
	} else {
		entry.waiting++
	}
}

func (h *hints) take(method, url string) (PausedRequest, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	entry := h.requests[hintKey(method, url)]
	if entry == nil || entry.waiting == 0 && time.Since(entry.refused) > dedupeWindow {
		return PausedRequest{}, false
	}
	entry.waiting = max(0, entry.waiting-1)
	return entry.PausedRequest, true
}

// isRefused reports whether the browser layer has just refused the request.
func (h *hints) isRefused(method, url string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	entry := h.requests[hintKey(method, url)]
	return entry != nil && time.Since(entry.refused) <= dedupeWindow
}

// takeRefusal reports, once, that the browser layer has just refused a request that went on all the same, and has
// done all that the gate's refusal would.
func (h *hints) takeRefusal(method, url string, d policy.Decision) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	entry := h.requests[hintKey(method, url)]
	if entry == nil || time.Since(entry.refused) > dedupeWindow || d.FailsStep && !entry.failedStep {
		return false
	}
	entry.refused = time.Time{}
	return true
}

// repeatsDownload reports whether the other layer has just reported the download, and otherwise notes that this one has.
func (h *hints) repeatsDownload(url, layer string) bool {
	if h.takeDownload(url, map[string]string{layerGate: layerBrowser, layerBrowser: layerGate}[layer]) {
		return true
	}
	h.putDownload(url, layer)
	return false
}

// takeDownload reports, once, that the layer has just reported the download.
func (h *hints) takeDownload(url, layer string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	key := hintKey(layer, url)
	defer delete(h.downloads, key)
	return time.Since(h.downloads[key]) < dedupeWindow
}

func (h *hints) putDownload(url, layer string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.downloads == nil || len(h.downloads) >= maxHints {
		h.downloads = map[string]time.Time{}
	}
	h.downloads[hintKey(layer, url)] = time.Now()
}
