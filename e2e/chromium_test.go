package e2e_test

import (
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
)

func TestChromedriverRunsAJourneyUnderThePolicy(t *testing.T) {
	browsertest.Need(t, "chromium")
	outside := newWitness(t)
	site := serve(t, map[string]string{"/": `<button onclick="textContent = 'Pressed'">Press</button><a href="` + outside.URL + `">Away</a>`})
	dir := folderWith(t, map[string]string{"a.journey": "open /\nclick button\nget text button\nclick a\n"})
	env, run := []string{"JR_CHROMEDRIVER=chromedriver"}, []string{"--engine", "chromium", "run", dir, "-b", site.URL, "--artifacts", dir}

	jr(t, env, "--engine", "chromium", "doctor").want(t, 0, "/chromedriver")
	jr(t, env, run...).want(t, 1, "Pressed", "UNSAFE_NAVIGATION")
	if n := outside.Connections(); n != 0 {
		t.Fatalf("the server off the list got %d connections", n)
	}
	if jr(t, env, append(run, "--allow", "127.0.0.1")...).want(t, 0); outside.Connections() == 0 {
		t.Error("the control run did not reach the server")
	}
}

// Chromium puts a paused request's body in its event twice, and this one would not fit in a message.
func TestChromiumSendsALargeBodyFromMemory(t *testing.T) {
	browsertest.Need(t, "chromium")
	site := serve(t, map[string]string{
		"/": `<script>fetch("/count", {method: "POST", body: "x".repeat(60e6)}).then(r => r.text()).then(n => document.title = n)</script>`,
	})
	site.Handle("/count", func(w http.ResponseWriter, r *http.Request) {
		n, _ := io.Copy(io.Discard, r.Body)
		fmt.Fprint(w, n)
	})
	dir := folderWith(t, map[string]string{"a.journey": "open /\nexpect title 60000000\n"})
	jr(t, nil, "--engine", "chromium", "run", dir, "-b", site.URL, "--timeout", "60").want(t, 0)
}
