package webkit

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"sync"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/tebeka/selenium"

	"github.com/jr-runner/jr/engines"
)

// fakePage is an open page of a fakeBrowser. Its window is named after its number.
type fakePage struct {
	// busyFor is how many inspector connections get no answer.
	busyFor int
	// navigations is how many marks it loses before WebDriver reads them.
	navigations int
	// onConnect runs, with the browser locked, once the page has greeted an inspector.
	onConnect func()
	mark      any
	socket    *websocket.Conn
}

// fakeBrowser serves as much of WebDriver and the inspector as the discovery of tabs needs.
type fakeBrowser struct {
	mu      sync.Mutex
	pages   map[int]*fakePage
	current int
	// onCommand hears of each of the inspector's methods that is called.
	onCommand func(method string)
}

func windowName(number int) string { return fmt.Sprint("window-", number) }

func (f *fakeBrowser) open(pages map[int]*fakePage) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for number, page := range pages {
		f.pages[number] = page
	}
}

// startFake returns a browser whose first page is already a tab.
func startFake(t *testing.T) (*fakeBrowser, *browser) {
	f := &fakeBrowser{pages: map[int]*fakePage{1: {}}}
	mux := http.NewServeMux()
	mux.HandleFunc("/socket/1/{number}/WebPage", f.serveInspector)
	mux.HandleFunc("/", f.serveDriver)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	session, err := selenium.NewRemote(nil, server.URL)
	if err != nil {
		t.Fatal(err)
	}
	b := &browser{
		adapter: newAdapter(engines.Installation{}, nil), id: "tab", nextPage: 1,
		dialer: &net.Dialer{}, inspectorPort: server.Listener.Addr().(*net.TCPAddr).Port, driver: newDriver(session, server.URL),
	}
	b.ctx, b.cancel = context.WithCancel(t.Context())
	if err := b.discoverTabs(); err != nil {
		t.Fatal(err)
	}
	return f, b
}

func (f *fakeBrowser) serveDriver(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var params struct{ Handle string }
	_ = json.NewDecoder(r.Body).Decode(&params)
	var value any
	switch r.URL.Path {
	case "/session":
		value = object{"sessionId": "s", "capabilities": object{}}
	case "/session/s/window/handles":
		windows := []string{}
		for number := range f.pages {
			windows = append(windows, windowName(number))
		}
		value = windows
	case "/session/s/window":
		_, _ = fmt.Sscanf(params.Handle, "window-%d", &f.current)
	case "/session/s/execute/sync":
		if page := f.pages[f.current]; page != nil {
			value, page.mark = page.mark, nil
		}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(object{"value": value})
}

func (f *fakeBrowser) serveInspector(w http.ResponseWriter, r *http.Request) {
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer socket.Close()
	number, _ := strconv.Atoi(r.PathValue("number"))
	f.greet(socket, number)
	for {
		var outer struct{ Params struct{ Message string } }
		if socket.ReadJSON(&outer) != nil {
			return
		}
		if reply := f.answer(number, outer.Params.Message); reply != nil {
			f.send(socket, string(reply))
		}
	}
}

func (f *fakeBrowser) send(socket *websocket.Conn, message string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	_ = socket.WriteJSON(object{"method": "Target.dispatchMessageFromTarget", "params": object{"message": message}})
}

func (f *fakeBrowser) greet(socket *websocket.Conn, number int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	page := f.pages[number]
	if page == nil {
		return
	}
	if page.busyFor--; page.busyFor >= 0 {
		return
	}
	_ = socket.WriteJSON(object{"method": "Target.targetCreated", "params": object{"targetInfo": object{"targetId": "page"}}})
	page.socket = socket
	if page.onConnect != nil {
		page.onConnect()
	}
}

var assignment = regexp.MustCompile(`^window\[.*\] = (\w+)$`)

// answer returns nil for a page that has closed, which says nothing.
func (f *fakeBrowser) answer(number int, message string) []byte {
	f.mu.Lock()
	defer f.mu.Unlock()
	page := f.pages[number]
	var command struct {
		ID     int
		Method string
		Params struct{ Expression string }
	}
	if page == nil || json.Unmarshal([]byte(message), &command) != nil {
		return nil
	}
	if f.onCommand != nil {
		f.onCommand(command.Method)
	}
	if match := assignment.FindStringSubmatch(command.Params.Expression); match != nil {
		if page.navigations--; page.navigations < 0 {
			page.mark = json.RawMessage(match[1])
		}
	}
	reply, _ := json.Marshal(object{"id": command.ID, "result": object{"frameTree": object{"frame": object{"id": "main", "url": "about:blank"}}}})
	return reply
}
