package main

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
)

const (
	manualParts = 400
	tableRows   = 200
	// The fact, the reason and the row are what the agent's tasks are after.
	fact      = "55 degrees"
	reason    = "is already taken"
	wantedRow = 137
)

// office serves the pages of the agent's tasks: a long manual, a form whose API refuses it, and a table.
type office struct {
	// edited is the number of the last row that was saved.
	edited atomic.Value
}

func (o *office) handle(mux *http.ServeMux) {
	mux.HandleFunc("/manual", serveManual)
	mux.HandleFunc("/new-tea", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><title>New tea</title><h1>New tea</h1>
			<form onsubmit="event.preventDefault(); fetch('/api/teas', {method: 'POST', body: JSON.stringify({name: tea.value})})">
			<label>Name <input id=tea></label><button>Add</button></form>`)
	})
	mux.HandleFunc("POST /api/teas", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusUnprocessableEntity)
		fmt.Fprintf(w, `{"errors": {"name": %q}}`, reason)
	})
	mux.HandleFunc("/teas", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<!doctype html><title>Teas</title><h1>Teas</h1><table><tr><th>Name<th>Stock<th>Action")
		for n := range tableRows {
			fmt.Fprintf(w, "<tr><td>Blend %d<td>%d<td><a href=/teas/%[1]d>Edit</a>", n, n%9)
		}
	})
	mux.HandleFunc("/teas/{row}", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			o.edited.Store(r.PathValue("row"))
		}
		fmt.Fprint(w, "<!doctype html><title>Edit</title><form method=post><label>Stock <input name=stock></label><button>Save</button></form>")
	})
}

// serveManual has parts of about 1,500 characters, 600,000 in all.
func serveManual(w http.ResponseWriter, _ *http.Request) {
	paragraph := "<p>" + strings.Repeat("Warm the pot before the leaves go in, and pour slowly. ", 7)
	fmt.Fprint(w, "<!doctype html><title>Manual</title><main>")
	for n := range manualParts {
		fmt.Fprintf(w, "<h2>Part %d</h2>%s", n, strings.Repeat(paragraph, 2))
		if n == manualParts*9/10 {
			fmt.Fprintf(w, "<p>Gyokuro is brewed at %s.", fact)
		}
		fmt.Fprint(w, strings.Repeat(paragraph, 2))
	}
}
