package webkit

// maxKeptResponses bounds what the inspector keeps of a page that is never left: a record and the body of each response.
const maxKeptResponses = 2000

// limitKeptResponses makes the inspector forget them now and then. A request that begins in the instant
// which that takes goes unannounced, as a worker's does, so it waits until no frame is navigating.
func (t *tab) limitKeptResponses() {
	kept := 0
	on(t, "Page.frameNavigated", func(e struct{ Frame frameInfo }) {
		if e.Frame.ID == t.mainFrame {
			kept = 0
		}
	})
	on(t, "Network.loadingFinished", func(struct{}) {
		if kept++; kept < maxKeptResponses {
			return
		}
		for _, f := range t.frames {
			if f.navigation != "" && !f.committed {
				return
			}
		}
		kept = 0
		go func() { _ = t.call("Network.enable", nil, nil) }()
	})
}
