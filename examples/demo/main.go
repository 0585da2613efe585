// Command demo serves the example shop on loopback, runs a journey on the three engines, and shows a refusal.
// Run it from the top of the repository, with the path of jr as its argument.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"

	"github.com/jr-runner/jr/examples"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./examples/demo PATH-OF-JR")
	}
	if err := demo(os.Args[1]); err != nil {
		log.Fatal("demo: ", err)
	}
}

func demo(jr string) error {
	var connections atomic.Int64
	outsider := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintln(w, "You have left the shop.")
	}))
	outsider.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	outsider.Start()
	defer outsider.Close()
	shop := httptest.NewServer(shopHandler(outsider.URL))
	defer shop.Close()
	// To the policy, localhost and 127.0.0.1 are different hosts.
	base := strings.Replace(shop.URL, "127.0.0.1", "localhost", 1)

	fmt.Println("1. One journey on Chromium, Firefox and WebKit.")
	if _, err := show(jr, "--engine", "all", "run", "examples/journeys/order.journey", "-b", base); err != nil {
		return err
	}

	fmt.Printf("\n2. A page leads to %s, which is not allowed. jr should refuse, and exit 1.\n", outsider.URL)
	refused := []string{"run", "examples/demo/refused.journey", "-b", base}
	output, err := show(jr, refused...)
	if err == nil || !strings.Contains(output, "UNSAFE_NAVIGATION") {
		return errors.Join(errors.New("the navigation was not refused"), err)
	}
	if fmt.Println("Connections to that server:", connections.Load()); connections.Load() > 0 {
		return errors.New("the refused server was reached")
	}

	fmt.Println("\n3. The same journey, with that host allowed.")
	if _, err := show(jr, append(refused, "--allow", "127.0.0.1")...); err != nil {
		return err
	}
	if fmt.Println("Connections to that server:", connections.Load()); connections.Load() == 0 {
		return errors.New("the allowed server was not reached")
	}
	return nil
}

func shopHandler(elsewhere string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServerFS(examples.Site))
	mux.HandleFunc("/elsewhere/{path...}", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere+"/"+r.PathValue("path"), http.StatusFound)
	})
	return mux
}

// show runs jr in view, and returns what it printed.
func show(jr string, args ...string) (string, error) {
	fmt.Printf("\n$ jr %s\n", strings.Join(args, " "))
	var output bytes.Buffer
	cmd := exec.Command(jr, args...)
	cmd.Stdout, cmd.Stderr = io.MultiWriter(os.Stdout, &output), os.Stderr
	err := cmd.Run()
	return output.String(), err
}
