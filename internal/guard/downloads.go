package guard

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

// maxPendingDownloads keeps a page from having jr read many files out of it at once.
const maxPendingDownloads = 20

// A Download is one that was saved, or that failed on the way.
type Download struct {
	// Name is the safe form of the page's name for it. The file's has a number too, if that was taken.
	Name, Path string
	Size       int64
	// Err says why there is no file.
	Err error
}

// downloads is the state of rule F3 under --downloads. The browser still denies each one: only jr writes to the folder.
type downloads struct {
	folder  downloadFolder
	running sync.WaitGroup

	mu      sync.Mutex
	list    []Download
	pending int
	closed  bool
}

// A PageDownload is one that the browser has denied.
type PageDownload struct {
	URL, Name string
	// Open has the page fetch it. It gives the Content-Disposition, if there is one, and a function that writes the content.
	Open func() (disposition string, content func(io.Writer) error, err error)
}

// SavesDownloads reports whether the operator has given a folder for them.
func (g *Guard) SavesDownloads() bool { return g.downloads.folder.dir != "" }

// Downloads returns those that have ended, and counts the rest. It fails if none can be saved.
func (g *Guard) Downloads() (ended []Download, pending int, err error) {
	if d := g.config.Policy.JudgeDownload(""); !d.Allowed() {
		return nil, 0, Refusal{Decision: d}
	}
	g.downloads.mu.Lock()
	defer g.downloads.mu.Unlock()
	return slices.Clone(g.downloads.list), g.downloads.pending, nil
}

// DownloadDenied hears of a download that the browser has denied. It saves it in the background, or else lists it (F3).
func (g *Guard) DownloadDenied(download PageDownload) {
	url := g.files.Display(download.URL)
	// What the gate has saved or refused is done with. With a folder, the gate can tell which downloads those are.
	if g.SavesDownloads() && g.hints.takeDownload(url, layerGate) || !g.SavesDownloads() && g.hints.repeatsDownload(url, layerBrowser) {
		return
	}
	list := func(d policy.Decision) { _ = g.record(layerBrowser, request(http.MethodGet, url, "Download"), d) }
	if !g.SavesDownloads() {
		list(g.config.Policy.JudgeDownload(""))
		return
	}
	if err := g.downloads.begin(); err != nil {
		list(downloadRefusal(err))
		return
	}
	go func() {
		disposition, content, err := download.Open()
		if err != nil {
			content = func(io.Writer) error { return err }
		}
		name := cmp.Or(gate.AttachmentName(disposition), download.Name)
		if strings.HasPrefix(download.URL, "http") {
			name = cmp.Or(name, gate.URLName(url))
		}
		saved := g.saveDownload(layerBrowser, name, content)
		if saved.Err != nil {
			list(downloadRefusal(saved.Err))
		}
		g.downloads.end(saved)
	}()
}

// saveAtGate saves a response that a browser would.
func (g *Guard) saveAtGate(r *gate.Request, name string, content func(io.Writer) error) error {
	defer g.hints.putDownload(r.URL, layerGate)
	err := g.downloads.begin()
	if err == nil {
		saved := g.saveDownload(layerGate, name, content)
		g.downloads.end(saved)
		err = saved.Err
	}
	if _, refused := errors.AsType[Refusal](err); refused {
		return &gate.RefusedError{Decision: downloadRefusal(err)}
	}
	return err
}

func (g *Guard) saveDownload(layer, name string, content func(io.Writer) error) Download {
	// A name is written to the disk, so it may hold no secret (S2).
	saved := Download{Name: safeName(g.clean(name))}
	d := g.config.Policy.JudgeDownload(saved.Name)
	if saved.Err = (Refusal{Decision: d}); !d.Allowed() {
		return saved
	}
	if saved.Err = g.audit(layer, subject{method: "SAVE", url: saved.Name}, d); saved.Err != nil {
		return saved
	}
	saved.Path, saved.Size, saved.Err = g.downloads.folder.save(saved.Name, content)
	if limit, ok := errors.AsType[limitError](saved.Err); ok {
		saved.Err = Refusal{Decision: downloadRefusal(limit)}
	}
	return saved
}

// downloadRefusal gives the reason as the suggestion too, since that is all that the list of refusals shows.
func downloadRefusal(why error) policy.Decision {
	return policy.Decision{Rule: rule.Download, Code: policy.CodeDownload, Message: why.Error(), Suggestion: "none, since " + why.Error()}
}

func (d *downloads) begin() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed || d.pending == maxPendingDownloads {
		return Refusal{Decision: downloadRefusal(errors.New("too many downloads are under way"))}
	}
	d.pending++
	d.running.Add(1)
	return nil
}

func (d *downloads) end(saved Download) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.pending--; len(d.list) < maxDownloads {
		d.list = append(d.list, saved)
	}
	d.running.Done()
}

// AwaitDownloads waits until none is under way, and begins no more. After the page has been left, each ends at once.
func (g *Guard) AwaitDownloads() {
	g.downloads.mu.Lock()
	g.downloads.closed = true
	g.downloads.mu.Unlock()
	g.downloads.running.Wait()
}
