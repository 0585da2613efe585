package gate

import "sync"

// maxWorkerOrigins bounds the set against a site that makes up names. Later ones are not kept.
const maxWorkerOrigins = 1024

// workerOrigins are those from which the browser has asked for a service worker's script.
type workerOrigins struct {
	mu      sync.Mutex
	origins map[origin]bool
}

func (w *workerOrigins) note(r *Request, from origin) {
	if r.Header.Get("Service-Worker") != "script" {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.origins == nil {
		w.origins = map[origin]bool{}
	}
	if len(w.origins) < maxWorkerOrigins {
		w.origins[from] = true
	}
}

func (w *workerOrigins) has(o origin) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.origins[o]
}
